#include "drawing/reading.hpp"

namespace sprouts::drawing {
namespace {

// A move's loop has the spot's earlier curve on its left.
bool has_curve_on_its_right(const Drawing& drawing, int node, const Polyline& loop) {
  const std::optional<Point> curve = drawing.opening({node + 1, 0}).towards;
  return curve && comes_first(loop[0], loop.end()[-2], *curve, loop[1]);
}

Corner corner_towards(const Drawing& drawing, int node, Point point) {
  if (drawing.has_crosses()) return drawing.arm_at(node);
  const Corner first{node + 1, 0}, second{node + 1, 1};
  if (drawing.game.lives()[node] > 1) return first;
  const Point from = *drawing.opening(first).towards, until = *drawing.opening(second).towards;
  return comes_first(drawing.spots[node], from, point, until) ? first : second;
}

// The two spots must be joined by ink.
void append_way_along_ink(const Drawing& drawing, int origin, int goal, Polyline& way) {
  const std::vector<Strand> strands = drawing.strands();
  std::vector<const Strand*> towards_goal(drawing.nodes().size());
  std::vector<int> reached{goal};
  for (std::size_t i = 0; origin != goal && !towards_goal[origin]; ++i) {
    for (const Strand& strand : strands) {
      if (strand.tail != reached[i] && strand.head != reached[i]) continue;
      const int other = strand.tail + strand.head - reached[i];
      if (other == goal || towards_goal[other]) continue;
      towards_goal[other] = &strand;
      reached.push_back(other);
    }
  }
  for (int node = origin; node != goal;) {
    const Strand& strand = *towards_goal[node];
    const Polyline points = strand.tail == node ? strand.points : reversed(strand.points);
    way.insert(way.end(), points.begin(), points.end());
    node = strand.tail + strand.head - node;
  }
}

// The other boundaries on the right of a curve that closes a cycle, each by its lowest spot.
std::vector<int> on_the_right(const Drawing& drawing, const GameMove& move, Place place,
                              Polyline ring) {
  const Region& region = drawing.game.regions()[place.region];
  if (region.size() == 1) return {};
  // Any way back will do: it stays on its own boundary's ink, which the others do not touch.
  append_way_along_ink(drawing, move.end.spot - 1, move.start.spot - 1, ring);
  const bool is_right_inside = is_clockwise(ring);
  std::vector<int> names;
  for (int b = 0; b < std::ssize(region); ++b) {
    const int name = std::ranges::min(region[b]).spot;
    if (b != place.boundary && encloses(ring, drawing.spots[name - 1]) == is_right_inside) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace

Refusable<Reading> read_move(const Drawing& drawing, int start, int end, Polyline points) {
  if (start == end && has_curve_on_its_right(drawing, start, points)) points = reversed(points);
  GameMove move{corner_towards(drawing, start, points[1]),
                corner_towards(drawing, end, points.end()[-2]),
                {}};
  const Result<Place> first = drawing.game.locate(move.start), last = drawing.game.locate(move.end);
  if (!first || !last || first->region != last->region) {
    return Refusal{"the curve is too close to others to be read", "touch", points[0]};
  }
  points = between_centres(drawing, move, points);
  if (first->boundary == last->boundary)
    move.enclosed = on_the_right(drawing, move, *first, points);
  return Reading{std::move(move), std::move(points)};
}

Polyline between_centres(const Drawing& drawing, const GameMove& move, const Polyline& points) {
  if (!drawing.has_crosses()) return points;
  return joined(drawing.spots[move.start.spot - 1], points, drawing.spots[move.end.spot - 1]);
}

}  // namespace sprouts::drawing
