#include "drawing/drawing.hpp"

namespace sprouts::drawing {

const Region& Drawing::region_of(Corner corner) const {
  return game.regions()[game.locate(corner)->region];
}

double Drawing::gap() const {
  // How much of the sheet each takes up, beside a live spot.
  constexpr double kDeadSpotShare = 0.6, kCrossShare = 2;
  constexpr double kLeastCrowd = 12, kShareOfCell = 0.4;
  double crowd = 0;
  for (const int lives : game.lives()) crowd += lives > 0 ? 1 : kDeadSpotShare;
  if (has_crosses()) crowd *= kCrossShare;
  return kShareOfCell * std::sqrt(size.x * size.y / std::max(crowd, kLeastCrowd));
}

std::vector<Point> Drawing::nodes() const {
  std::vector<Point> points = spots;
  for (const auto& [arm, tip] : arms) points.push_back(tip);
  return points;
}

std::vector<Strand> Drawing::strands() const {
  std::vector<Strand> all;
  int node = starting_spots();
  for (std::size_t i = 0; i < curves.size(); ++i, ++node) {
    const Polyline& points = curves[i].points;
    const auto middle = points.begin() + curves[i].spot_index;
    all.push_back({moves[i].start.spot - 1, node, Polyline(points.begin(), middle + 1)});
    all.push_back({node, moves[i].end.spot - 1, Polyline(middle, points.end())});
  }
  for (const auto& [arm, tip] : arms) {
    all.push_back({arm.spot - 1, node++, Polyline{spots[arm.spot - 1], tip}});
  }
  return all;
}

std::vector<Segment> Drawing::ink() const {
  std::size_t count = arms.size();
  for (const Curve& curve : curves) count += curve.points.size();
  std::vector<Segment> segments;
  segments.reserve(count);
  for (const Curve& curve : curves) {
    for (std::size_t i = 1; i < curve.points.size(); ++i) {
      segments.push_back({curve.points[i - 1], curve.points[i]});
    }
  }
  for (const auto& [arm, tip] : arms) segments.push_back({spots[arm.spot - 1], tip});
  return segments;
}

std::map<Corner, Point> Drawing::all_arms() const {
  std::map<Corner, Point> all = arms;
  for (std::size_t i = 0; has_crosses() && i < curves.size(); ++i) {
    all[moves[i].start] = curves[i].points[1];
    all[moves[i].end] = curves[i].points.end()[-2];
  }
  return all;
}

Opening Drawing::opening(Corner corner) const {
  const int node = corner.spot - 1;
  if (has_crosses()) {
    const auto arm = static_cast<int>(std::distance(arms.begin(), arms.find(corner)));
    return {spot_count() + arm, spots[node]};
  }
  Polyline sides;  // Side 0 is on the left of the latest strand, and so it comes first.
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const auto& [points, middle] = curves[i];
    if (moves[i].start.spot == corner.spot) sides.insert(sides.begin(), points[1]);
    if (node - starting_spots() == static_cast<int>(i)) {
      sides = {points[middle + 1], points[middle - 1]};
    }
    if (moves[i].end.spot == corner.spot) sides.push_back(points.end()[-2]);
  }
  if (sides.empty()) return {node, {}};
  return {node, sides[corner.side]};
}

Drawing Drawing::after(int count) const {
  Drawing earlier = *this;
  earlier.arms = all_arms();
  while (std::ssize(earlier.curves) > count) {
    earlier.game.undo();
    earlier.spots.pop_back();
    earlier.moves.pop_back();
    earlier.curves.pop_back();
  }
  std::erase_if(earlier.arms, [&](const auto& arm) { return !earlier.game.locate(arm.first); });
  return earlier;
}

Drawing Drawing::moved(std::span<const Point> new_nodes,
                       const std::vector<Strand>& new_strands) const {
  Drawing result{game,  size, {new_nodes.begin(), new_nodes.begin() + spot_count()},
                 moves, {},   arms};
  for (std::size_t i = 0; i < curves.size(); ++i) {
    const Polyline &first = new_strands[2 * i].points, &second = new_strands[2 * i + 1].points;
    Curve curve{first, static_cast<int>(first.size()) - 1};
    curve.points.insert(curve.points.end(), second.begin() + 1, second.end());
    result.curves.push_back(std::move(curve));
  }
  int node = spot_count();
  for (auto& [arm, tip] : result.arms) tip = new_nodes[node++];
  return result;
}

}  // namespace sprouts::drawing
