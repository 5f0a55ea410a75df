// Points, segments and polylines. As on a screen, y runs down, and left is as seen there.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace sprouts::drawing {

inline constexpr double kFar = std::numeric_limits<double>::infinity();

struct Point {
  double x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator-() const { return {-x, -y}; }
  Point operator*(double factor) const { return {x * factor, y * factor}; }
  Point operator/(double divisor) const { return {x / divisor, y / divisor}; }
  Point& operator+=(Point other) { return *this = *this + other; }
};

inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
// Positive if b points to the right of a.
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double length(Point a) { return std::sqrt(dot(a, a)); }
inline double distance(Point a, Point b) { return length(a - b); }
inline Point unit(Point a) { return length(a) > 0 ? a / length(a) : Point{}; }
inline Point between(Point a, Point b, double share) { return a + (b - a) * share; }
inline Point turned_left(Point a) { return {a.y, -a.x}; }
inline Point turned_right(Point a) { return {-a.y, a.x}; }

// The distance to the nearest edge of a sheet, which is negative outside it.
inline double margin(Point at, Point size) {
  return std::min({at.x, at.y, size.x - at.x, size.y - at.y});
}

struct Segment {
  Point tail;
  Point head;

  // How far along it the nearest place to a point is, from 0 to 1.
  double share_nearest(Point to) const {
    const Point span = head - tail;
    const double along = dot(to - tail, span), whole = dot(span, span);
    return !(along > 0) ? 0 : along >= whole ? 1 : along / whole;
  }
  Point nearest(Point to) const { return between(tail, head, share_nearest(to)); }
  double distance_to(Point to) const { return distance(to, nearest(to)); }
};

// 1 if c is on the left of the line from a to b, -1 on its right, and 0 on it. This is exact, and
// so are the four functions after it: rounding never decides which move a curve makes.
int side_of(Point a, Point b, Point c);

bool is_on(Point point, Segment segment);

// A point that two segments share, unless they only share an end.
std::optional<Point> meeting(Segment a, Segment b);

// Looking out from `centre` and turning left from the point `from`: whether a comes before b.
bool comes_first(Point centre, Point from, Point a, Point b);

using Polyline = std::vector<Point>;

// By the even-odd rule. The ring is closed by its last point joining its first.
bool encloses(const Polyline& ring, Point point);

bool is_clockwise(const Polyline& ring);

// The direction that is halfway through the left turn from one direction to another.
Point bisector(Point first, Point second);

Polyline reversed(Polyline line);
Polyline without_repeats(Polyline line);
Polyline joined(Point first, const Polyline& inner, Point last);
std::vector<Segment> segments_of(const Polyline& line);

// By point: the length of the line before it.
std::vector<double> lengths_along(const Polyline& line);
Point point_along(const Polyline& line, const std::vector<double>& lengths, double wanted);
Polyline evenly_spaced(const Polyline& line, double spacing);

// The index of the point that is nearest, of some.
int nearest_of(std::span<const Point> points, Point to);
// The index of the line's segment that is nearest.
int nearest_segment(const Polyline& line, Point to);

}  // namespace sprouts::drawing
