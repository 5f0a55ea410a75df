#include "drawing/inking.hpp"

#include "drawing/contact.hpp"
#include "drawing/segment_tree.hpp"

namespace sprouts::drawing {
namespace {

constexpr int kCandidatePlaces = 11;  // Along the middle half of the curve.
constexpr double kAmpleRoom = 1.5;    // In gaps.
constexpr double kSameVertex = 1e-3;  // Of the curve's length.

// The part of a curve that may take its new spot, which leaves out the arms of crosses.
struct Stretch {
  std::vector<double> lengths;
  double low;
  double high;

  bool holds(std::size_t vertex) const { return low < lengths[vertex] && lengths[vertex] < high; }
};

double roomiest_place(const Drawing& drawing, const Polyline& points, const Stretch& stretch) {
  const std::vector<Segment> ink = drawing.ink();
  double best = 0, best_score = -1;
  for (int i = 0; i < kCandidatePlaces; ++i) {
    const double share = 0.25 + 0.5 * i / (kCandidatePlaces - 1);
    const double along = stretch.low + share * (stretch.high - stretch.low);
    const Point place = point_along(points, stretch.lengths, along);
    double room = kAmpleRoom * drawing.gap();
    for (const Segment segment : ink) room = std::min(room, segment.distance_to(place));
    for (const Point spot : drawing.spots) room = std::min(room, distance(spot, place));
    if (const double score = room * (1 - std::abs(share - 0.5)); score > best_score) {
      best = along;
      best_score = score;
    }
  }
  return best;
}

double nearest_place(const Polyline& points, const Stretch& stretch, Point wanted, double gap) {
  const int i = nearest_segment(points, wanted);
  const Point nearest = Segment{points[i], points[i + 1]}.nearest(wanted);
  const double from_ends = std::min(stretch.high - stretch.low, gap) / 4;
  const double along = stretch.lengths[i] + distance(points[i], nearest);
  return std::min(std::max(along, stretch.low + from_ends), stretch.high - from_ends);
}

std::optional<Curve> with_spot(const Drawing& drawing, Polyline points,
                               std::optional<Point> wanted) {
  const int arm = drawing.has_crosses() ? 1 : 0;
  const std::vector<double> lengths = lengths_along(points);
  const Stretch stretch{lengths, lengths[arm], lengths.end()[-1 - arm]};
  for (int i = 0; i < std::ssize(points); ++i) {
    if (points[i] == wanted && stretch.holds(i)) return Curve{std::move(points), i};
  }
  const double along = wanted ? nearest_place(points, stretch, *wanted, drawing.gap())
                              : roomiest_place(drawing, points, stretch);
  if (!(stretch.low < along && along < stretch.high)) return {};
  const auto next = static_cast<int>(std::ranges::lower_bound(lengths, along) - lengths.begin());
  for (const int i : {next - 1, next}) {
    const bool is_same = std::abs(lengths[i] - along) < kSameVertex * (stretch.high - stretch.low);
    if (is_same && stretch.holds(i)) return Curve{std::move(points), i};
  }
  const Point spot = point_along(points, lengths, along);
  if (spot == points[next - 1] || spot == points[next]) return {};
  points.insert(points.begin() + next, spot);
  return Curve{std::move(points), next};
}

// A third of the way to whatever lies in that direction.
Point arm_tip(const Drawing& drawing, Point direction, double longest) {
  const Point centre = drawing.spots.back(), size = drawing.size;
  const Segment ray{centre, centre + direction * (3 * longest)};
  std::vector<Segment> obstacles = drawing.ink();
  for (const Segment edge : segments_of({{0, 0}, {size.x, 0}, size, {0, size.y}, {0, 0}})) {
    obstacles.push_back(edge);
  }
  double room = 3 * longest;
  for (const Segment obstacle : obstacles) {
    if (!Box::around(obstacle).overlaps(Box::around(ray))) continue;
    if (const auto at = meeting(ray, obstacle)) room = std::min(room, distance(centre, *at));
  }
  return centre + direction * (room / 3);
}

}  // namespace

Refusable<Drawing> inked(Drawing drawing, const Reading& reading, std::optional<Point> wanted) {
  const std::optional<Curve> curve = with_spot(drawing, reading.points, wanted);
  if (!curve) return too_short(reading.points[0]);
  const double arm_length = drawing.arm_length();
  const Result<GameMove> move = drawing.game.play(reading.move);
  if (!move) return Refusal{move.error().message};
  const auto centre = curve->points.begin() + curve->spot_index;
  drawing.spots.push_back(*centre);
  drawing.moves.push_back(*move);
  drawing.curves.push_back(*curve);
  if (!drawing.has_crosses()) return drawing;

  drawing.arms.erase(move->start);
  drawing.arms.erase(move->end);
  const Point left = bisector(centre[1] - *centre, centre[-1] - *centre);
  const Point tips[] = {arm_tip(drawing, left, arm_length), arm_tip(drawing, -left, arm_length)};
  for (const int side : {0, 1}) {
    if (tips[side] == *centre) return Refusal{"the new cross has no room", "touch", *centre};
    drawing.arms[{drawing.spot_count(), side}] = tips[side];
  }
  return drawing;
}

}  // namespace sprouts::drawing
