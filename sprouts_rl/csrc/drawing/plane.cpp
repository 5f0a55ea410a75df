#include "drawing/plane.hpp"

#include <array>
#include <numbers>

namespace sprouts::drawing {
namespace {

// A sum of products without rounding, as parts that do not overlap. See Shewchuk, "Adaptive
// precision floating-point arithmetic and fast robust geometric predicates" (1997).
class ExactSum {
 public:
  void add_product(double a, double b) {
    add(std::fma(a, b, -(a * b)));
    add(a * b);
  }

  int sign() const {
    for (int i = size_; i-- > 0;) {
      if (parts_[i] != 0) return parts_[i] > 0 ? 1 : -1;
    }
    return 0;
  }

 private:
  void add(double term) {
    for (double& part : std::span(parts_).first(size_)) {
      const double sum = term + part, taken = sum - term;
      part = (term - (sum - taken)) + (part - taken);
      term = sum;
    }
    parts_[size_++] = term;
  }

  std::array<double, 12> parts_{};
  int size_ = 0;
};

bool is_strictly_on(Point point, Segment segment) {
  return point != segment.tail && point != segment.head && is_on(point, segment);
}

bool straddles(Segment line, Segment other) {
  return side_of(line.tail, line.head, other.tail) * side_of(line.tail, line.head, other.head) < 0;
}

}  // namespace

int side_of(Point a, Point b, Point c) {
  constexpr double kRoundingError = 1e-15;
  const double leftward = (b.y - a.y) * (c.x - a.x), rightward = (b.x - a.x) * (c.y - a.y);
  if (std::abs(leftward - rightward) >
      kRoundingError * (std::abs(leftward) + std::abs(rightward))) {
    return leftward > rightward ? 1 : -1;
  }
  ExactSum sum;
  for (const Segment side : {Segment{a, b}, Segment{b, c}, Segment{c, a}}) {
    sum.add_product(side.tail.y, side.head.x);
    sum.add_product(-side.tail.x, side.head.y);
  }
  return sum.sign();
}

bool is_on(Point point, Segment segment) {
  const auto [a, b] = segment;
  return std::min(a.x, b.x) <= point.x && point.x <= std::max(a.x, b.x) &&
         std::min(a.y, b.y) <= point.y && point.y <= std::max(a.y, b.y) &&
         side_of(a, b, point) == 0;
}

std::optional<Point> meeting(Segment a, Segment b) {
  for (const Point end : {b.tail, b.head}) {
    if (is_strictly_on(end, a)) return end;
  }
  for (const Point end : {a.tail, a.head}) {
    if (is_strictly_on(end, b)) return end;
  }
  const bool shares_tail = a.tail == b.tail || a.tail == b.head;
  const bool shares_head = a.head == b.tail || a.head == b.head;
  if (shares_tail && shares_head) return between(a.tail, a.head, 0.5);
  if (shares_tail || shares_head || !straddles(a, b) || !straddles(b, a)) return {};
  const double before = std::abs(cross(b.head - b.tail, a.tail - b.tail));
  const double after = std::abs(cross(b.head - b.tail, a.head - b.tail));
  return between(a.tail, a.head, before > 0 ? before / (before + after) : 0);
}

bool comes_first(Point centre, Point from, Point a, Point b) {
  const auto is_past_half = [&](Point point) {
    const int side = side_of(centre, from, point);
    return side < 0 || (side == 0 && dot(from - centre, point - centre) < 0);
  };
  return is_past_half(a) != is_past_half(b) ? is_past_half(b) : side_of(centre, a, b) > 0;
}

bool encloses(const Polyline& ring, Point point) {
  bool is_inside = false;
  Point before = ring.back();
  for (const Point here : ring) {
    if ((before.y > point.y) != (here.y > point.y)) {
      is_inside ^= (side_of(before, here, point) > 0) == (here.y > before.y);
    }
    before = here;
  }
  return is_inside;
}

bool is_clockwise(const Polyline& ring) {
  double area = 0;
  for (std::size_t i = 1; i < ring.size(); ++i) {
    area += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  }
  return area > 0;
}

Point bisector(Point first, Point second) {
  double angle = std::atan2(cross(second, first), dot(first, second));
  if (angle < 0) angle += 2 * std::numbers::pi;
  return unit(first) * std::cos(angle / 2) + turned_left(unit(first)) * std::sin(angle / 2);
}

Polyline reversed(Polyline line) {
  std::ranges::reverse(line);
  return line;
}

Polyline without_repeats(Polyline line) {
  line.erase(std::unique(line.begin(), line.end()), line.end());
  return line;
}

Polyline joined(Point first, const Polyline& inner, Point last) {
  Polyline line{first};
  line.insert(line.end(), inner.begin(), inner.end());
  line.push_back(last);
  return line;
}

std::vector<Segment> segments_of(const Polyline& line) {
  std::vector<Segment> segments;
  for (std::size_t i = 1; i < line.size(); ++i) segments.push_back({line[i - 1], line[i]});
  return segments;
}

std::vector<double> lengths_along(const Polyline& line) {
  std::vector<double> lengths(line.size());
  for (std::size_t i = 1; i < line.size(); ++i) {
    lengths[i] = lengths[i - 1] + distance(line[i - 1], line[i]);
  }
  return lengths;
}

Point point_along(const Polyline& line, const std::vector<double>& lengths, double wanted) {
  const auto next = std::upper_bound(lengths.begin() + 1, lengths.end(), wanted) - lengths.begin();
  if (next == std::ssize(line)) return line.back();
  const double share = (wanted - lengths[next - 1]) / (lengths[next] - lengths[next - 1]);
  return between(line[next - 1], line[next], share);
}

Polyline evenly_spaced(const Polyline& line, double spacing) {
  const std::vector<double> lengths = lengths_along(line);
  const double pieces = std::max(2.0, std::ceil(lengths.back() / spacing));
  Polyline spaced;
  for (int i = 0; i < pieces; ++i) {
    spaced.push_back(point_along(line, lengths, lengths.back() * i / pieces));
  }
  spaced.push_back(line.back());
  return spaced;
}

int nearest_of(std::span<const Point> points, Point to) {
  const auto away = [&](Point point) { return distance(point, to); };
  return static_cast<int>(std::ranges::min_element(points, {}, away) - points.begin());
}

int nearest_segment(const Polyline& line, Point to) {
  const std::vector<Segment> segments = segments_of(line);
  const auto away = [&](Segment segment) { return segment.distance_to(to); };
  return static_cast<int>(std::ranges::min_element(segments, {}, away) - segments.begin());
}

}  // namespace sprouts::drawing
