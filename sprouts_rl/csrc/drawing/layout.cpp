#include "drawing/layout.hpp"

#include <numbers>
#include <utility>

namespace sprouts::drawing {
namespace {

constexpr int kMostOnARing = 7;
constexpr double kSamePlace = 1e-4;  // Of the sheet.

Point direction_at(double angle) { return {std::cos(angle), std::sin(angle)}; }

// These two lie within the square from (-1, -1) to (1, 1).
std::vector<Point> ring(int count) {
  const double radius = count == 1 ? 0 : 0.3 + 0.04 * count;
  std::vector<Point> places;
  for (int i = 0; i < count; ++i) {
    const Point direction = direction_at(2 * std::numbers::pi * i / count);
    places.push_back((count == 2 ? -direction : turned_left(direction)) * radius);
  }
  return places;
}

std::vector<Point> sunflower(int count) {
  const double golden_angle = std::numbers::pi * (3 - std::sqrt(5.0));
  const double across = std::sqrt(count);
  std::vector<Point> seeds;
  for (int i = 0; i < count; ++i) {
    const Point direction = direction_at(golden_angle * i);
    const Point squared{direction.x * direction.x, direction.y * direction.y};
    const double radius = (1 - 1.1 / across) * std::sqrt((i + 0.3) / (count - 0.7));
    seeds.push_back(direction * (radius / std::sqrt(length(squared))));  // Into the corners.
  }
  // They are numbered as a page is read.
  const auto row_and_x = [&](Point seed) {
    return std::pair(std::round(seed.y * across / 2), seed.x);
  };
  std::ranges::sort(seeds, [&](Point a, Point b) { return row_and_x(a) < row_and_x(b); });
  return seeds;
}

Failure check_size(Point size) {
  const double shorter = std::min(size.x, size.y), longer = std::max(size.x, size.y);
  if (size.x >= 1e-3 && size.y >= 1e-3 && longer <= 1e6 && shorter >= longer / 10) return {};
  return Error{
      "a sheet's sides are from 0.001 to 1,000,000, and one is at most 10 times the other"};
}

Result<double> room_around(const Drawing& drawing, int node) {
  const Point place = drawing.spots[node];
  const std::string number = std::to_string(node + 1);
  double room = margin(place, drawing.size);
  if (!(room > 0)) return Error{"spot " + number + " is not inside the sheet"};
  for (int other = 0; other < drawing.spot_count(); ++other) {
    if (other == node) continue;
    const double apart = distance(place, drawing.spots[other]);
    if (apart < kSamePlace * std::min(drawing.size.x, drawing.size.y)) {
      return Error{"spots " + number + " and " + std::to_string(other + 1) +
                   " are in the same place"};
    }
    room = std::min(room, apart);
  }
  return room;
}

}  // namespace

Result<std::vector<Point>> spread_spots(long long count, Point size) {
  if (Failure failure = check_spot_count(count)) return *failure;
  std::vector<Point> places = (count <= kMostOnARing ? ring : sunflower)(static_cast<int>(count));
  for (Point& place : places) place = {(1 + place.x) * size.x / 2, (1 + place.y) * size.y / 2};
  return places;
}

Result<Drawing> start_drawing(const std::vector<Point>& spots, Rules rules, Point size) {
  if (Failure failure = check_size(size)) return *failure;
  if (Failure failure = check_spot_count(std::ssize(spots))) return *failure;
  Drawing drawing{Game(static_cast<int>(spots.size()), rules), size, spots, {}, {}, {}};
  for (int node = 0; node < drawing.spot_count(); ++node) {
    const Result<double> room = room_around(drawing, node);
    if (!room) return room.error();
    Point arm{0, -std::min(drawing.arm_length(), *room / 3)};
    for (int side = 0; drawing.has_crosses() && side < 4; ++side, arm = turned_right(arm)) {
      const Point tip = drawing.arms[{node + 1, side}] = spots[node] + arm;
      if (tip == spots[node]) return Error{"a cross is too near the edge to have arms"};
    }
  }
  return drawing;
}

}  // namespace sprouts::drawing
