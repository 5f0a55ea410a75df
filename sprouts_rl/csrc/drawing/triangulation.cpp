#include "drawing/triangulation.hpp"

#include <bit>
#include <numeric>

#include "support/random.hpp"

namespace sprouts::drawing {

std::optional<Triangulation> Triangulation::of(const std::vector<Point>& points,
                                               const std::vector<Wall>& walls, Point size) {
  const int count = static_cast<int>(points.size());
  Triangulation result;
  result.points_ = points;
  for (const Point corner : {Point{0, 0}, Point{0, size.y}, size, Point{size.x, 0}}) {
    result.points_.push_back(corner * 3 - size);
  }
  result.leaving_.resize(result.points_.size());
  result.tails_.resize(6);
  result.twins_.resize(6);
  result.set_triangle(0, {count, count + 1, count + 2}, {kNone, kNone, 3});
  result.set_triangle(1, {count, count + 2, count + 3}, {2, kNone, kNone});

  // Coarse to fine, since in their order along two curves each point would flip many edges.
  int previous = count;
  for (int stride = std::bit_floor<unsigned>(count); stride > 0; stride /= 2) {
    for (int vertex = stride - 1; vertex < count; vertex += 2 * stride) {
      if (!result.insert_vertex(vertex, result.leaving_[previous] / 3)) return {};
      previous = vertex;
    }
  }
  for (const Wall& wall : walls) {
    if (!result.insert_wall(wall)) return {};
  }
  std::vector<int> darts(result.tails_.size());
  std::iota(darts.begin(), darts.end(), 0);
  result.restore_delaunay(std::move(darts));
  return result;
}

Point Triangulation::centre(int triangle) const {
  const int dart = 3 * triangle;
  return (points_[tail(dart)] + points_[head(dart)] + points_[apex(dart)]) / 3;
}

std::vector<bool> Triangulation::darts_of(const std::vector<Wall>& walls) const {
  std::vector<bool> is_wall(tails_.size());
  for (const auto& [from, to] : walls) {
    const int dart = dart_between(from, to);
    is_wall[dart] = is_wall[twin(dart)] = true;
  }
  return is_wall;
}

// `from` must not be one of the four outer points, round which the darts do not go all the way.
int Triangulation::dart_between(int from, int to) const {
  int dart = leaving_[from];
  do {
    if (head(dart) == to) return dart;
    dart = twin(next(next(dart)));
  } while (dart != kNone && dart != leaving_[from]);
  return kNone;
}

// It walks towards the vertex. The sides are tried in a random order, or it could go in circles.
int Triangulation::triangle_holding(int vertex, int first_guess) const {
  Random random(vertex);
  int triangle = first_guess;
  for (int steps = 0; steps < 10 * dart_count(); ++steps) {
    int dart = 3 * triangle + static_cast<int>(random.below(3)), sides = 0;
    for (; sides < 3 && side(tail(dart), head(dart), vertex) >= 0; ++sides) dart = next(dart);
    if (sides == 3) return triangle;
    if (twin(dart) == kNone) break;
    triangle = twin(dart) / 3;
  }
  return kNone;
}

// In doubt it is, so that rounding cannot flip an edge back and forth.
bool Triangulation::is_delaunay(int dart) const {
  constexpr double kRoundingError = 1e-12, kUnderflow = 1e-200;
  if (twin(dart) == kNone) return true;
  const Point across = points_[apex(twin(dart))];
  double inside = 0, magnitude = 0;
  for (int k = 0; k < 3; ++k, dart = next(dart)) {
    const Point a = points_[tail(dart)] - across, b = points_[head(dart)] - across;
    const Point c = points_[apex(dart)] - across;
    inside += dot(c, c) * cross(b, a);
    magnitude += dot(c, c) * (std::abs(a.x * b.y) + std::abs(a.y * b.x));
  }
  return inside <= kRoundingError * magnitude + kUnderflow;
}

void Triangulation::set_triangle(int triangle, const int (&vertices)[3], const int (&twins)[3]) {
  for (int k = 0; k < 3; ++k) {
    const int dart = 3 * triangle + k;
    tails_[dart] = vertices[k];
    leaving_[vertices[k]] = dart;
    twins_[dart] = twins[k];
    if (twins[k] != kNone) twins_[twins[k]] = dart;
  }
}

// The edge from a to b, between the apexes c and d, becomes the edge from c to d.
void Triangulation::flip(int dart) {
  const int other = twin(dart), first = dart / 3, second = other / 3;
  const int a = tail(dart), b = head(dart), c = apex(dart), d = apex(other);
  const int bc = twin(next(dart)), ca = twin(next(next(dart)));
  const int ad = twin(next(other)), db = twin(next(next(other)));
  set_triangle(first, {c, a, d}, {ca, ad, 3 * second + 2});
  set_triangle(second, {d, b, c}, {db, bc, 3 * first + 2});
}

void Triangulation::restore_delaunay(std::vector<int> suspects) {
  while (!suspects.empty()) {
    const int dart = suspects.back();
    suspects.pop_back();
    if (is_delaunay(dart) || walls_.contains(std::minmax(tails_[dart], tails_[next(dart)])))
      continue;
    for (const int triangle : {dart / 3, twin(dart) / 3}) {
      suspects.insert(suspects.end(), {3 * triangle, 3 * triangle + 1});  // The outer sides to be.
    }
    flip(dart);
  }
}

bool Triangulation::insert_vertex(int vertex, int first_guess) {
  const int old = triangle_holding(vertex, first_guess);
  if (old == kNone) return false;
  const int parts[] = {old, dart_count() / 3, dart_count() / 3 + 1};
  int corners[3], outer[3];
  for (int k = 0; k < 3; ++k) {
    corners[k] = tail(3 * old + k);
    outer[k] = twin(3 * old + k);
    if (points_[corners[k]] == points_[vertex]) return false;
  }
  tails_.resize(tails_.size() + 6);
  twins_.resize(tails_.size());
  for (int k = 0; k < 3; ++k) {
    set_triangle(parts[k], {corners[k], corners[(k + 1) % 3], vertex},
                 {outer[k], 3 * parts[(k + 1) % 3] + 2, 3 * parts[(k + 2) % 3] + 1});
  }
  std::vector<int> suspects{3 * parts[0], 3 * parts[1], 3 * parts[2]};
  for (int k = 0; k < 3; ++k) {
    if (side(corners[k], corners[(k + 1) % 3], vertex) != 0) continue;
    if (outer[k] == kNone) return false;
    flip(3 * parts[k]);  // It lay on that side, which left a flat triangle.
    suspects.insert(suspects.end(), {3 * parts[k] + 1, outer[k] / 3 * 3});
    break;
  }
  restore_delaunay(std::move(suspects));
  return true;
}

std::optional<std::vector<Wall>> Triangulation::edges_across(Wall wall) const {
  const auto [from, to] = wall;
  int dart = leaving_[from];
  while (!(side(from, to, head(dart)) < 0 && side(from, to, apex(dart)) > 0)) {
    dart = twin(next(next(dart)));
    if (dart == leaving_[from]) return {};
  }
  std::vector<Wall> edges;
  for (dart = next(dart);;) {  // Its tail is on the wall's right.
    const Wall edge = std::minmax(tails_[dart], tails_[next(dart)]);
    if (twin(dart) == kNone || walls_.contains(edge) || std::ssize(edges) > dart_count()) return {};
    edges.push_back(edge);
    dart = twin(dart);
    if (apex(dart) == to) return edges;
    const int beside = side(from, to, apex(dart));
    if (beside == 0) return {};
    dart = beside > 0 ? next(dart) : next(next(dart));
  }
}

bool Triangulation::insert_wall(Wall wall) {
  const auto [from, to] = wall;
  if (dart_between(from, to) == kNone) {
    std::optional<std::vector<Wall>> crossing = edges_across(wall);
    if (!crossing) return false;
    // Some edge can always be flipped, unless the arithmetic has underflowed.
    for (int round = 0; !crossing->empty(); ++round) {
      if (round > dart_count()) return false;
      for (const Wall& edge : std::exchange(*crossing, {})) {
        const int dart = dart_between(edge.first, edge.second);
        if (dart == kNone) return false;
        const int c = apex(dart), d = apex(twin(dart));
        if (side(c, d, edge.first) * side(c, d, edge.second) >= 0) {
          crossing->push_back(edge);
          continue;
        }
        flip(dart);
        if (side(from, to, c) * side(from, to, d) < 0) crossing->push_back(std::minmax(c, d));
      }
    }
  }
  walls_.insert(std::minmax(wall.first, wall.second));
  return dart_between(from, to) != kNone;
}

}  // namespace sprouts::drawing
