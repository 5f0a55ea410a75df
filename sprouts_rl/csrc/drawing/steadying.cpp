#include "drawing/steadying.hpp"

namespace sprouts::drawing {
namespace {

// In reaches: how much to cut from each end of a stroke, and the tremor to smooth away.
struct Steadying {
  double cut;
  double tremor;
};
constexpr Steadying kSteadyings[] = {{1, 0.5}, {0.5, 0.4}, {0.3, 0.2}, {0, 0}};
constexpr double kAway = 1.5;  // In radii. Until the pen is so far off, it may still come back.

// A tremor that is smaller than the step is lost, with any tiny loops that it made.
Polyline thinned(const Polyline& points, double step) {
  Polyline kept;
  for (const Point point : points) {
    if (kept.empty() || distance(point, kept.back()) >= step) kept.push_back(point);
  }
  if (!kept.empty() && kept.back() != points.back()) {
    if (kept.size() > 1) kept.pop_back();
    kept.push_back(points.back());
  }
  return kept;
}

// The first and last segments stay, since they tell the sides of the spots.
Polyline smoothed(const Polyline& points) {
  Polyline smooth = points;
  for (std::size_t i = 2; i + 2 < points.size(); ++i) {
    smooth[i] += (points[i - 1] + points[i + 1] - points[i] * 2) / 4;
  }
  return smooth;
}

}  // namespace

Polyline after_leaving(const Polyline& points, Point centre, double radius) {
  const auto away = [&](Point point) { return distance(point, centre); };
  auto first = std::ranges::find_if(points, [&](Point p) { return away(p) > kAway * radius; });
  if (first == points.end()) first = std::ranges::max_element(points, {}, away);
  if (first == points.end() || away(*first) <= radius) return {};
  while (first != points.begin() && away(first[-1]) > radius) --first;
  return Polyline(first, points.end());
}

Polyline between_circles(const Polyline& points, Point start, double start_radius, Point end,
                         double end_radius) {
  const Polyline begun = after_leaving(points, start, start_radius);
  return reversed(after_leaving(reversed(begun), end, end_radius));
}

std::vector<Polyline> steadied_readings(const Polyline& stroke, Point start, Point end,
                                        double reach) {
  const Polyline dense = evenly_spaced(stroke, reach / 12);
  std::vector<Polyline> readings;
  for (const auto [cut, tremor] : kSteadyings) {
    const Polyline inner =
        cut > 0
            ? thinned(between_circles(dense, start, cut * reach, end, cut * reach), tremor * reach)
            : Polyline(stroke.begin() + 1, stroke.end() - 1);
    const auto is_near = [&](Point point) { return distance(point, start) <= reach / 2; };
    if (start == end && (inner.size() < 2 || std::ranges::all_of(inner, is_near))) continue;
    const Polyline points = joined(start, inner, end);
    readings.push_back(without_repeats(tremor > 0 ? smoothed(smoothed(points)) : points));
  }
  return readings;
}

}  // namespace sprouts::drawing
