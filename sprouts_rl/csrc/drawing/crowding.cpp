#include "drawing/crowding.hpp"

#include <set>

namespace sprouts::drawing {
namespace {

// These are in gaps.
constexpr double kAroundLiveSpots = 0.88, kAroundDeadSpots = 0.55;
constexpr double kFromTheEdge = 0.7;
constexpr double kHalfALoop = 2.4, kTwoArms = 1;
// Where no move is left to draw there only has to be room to see. So such regions give way, from
// the first of these to the second, as ink and its gaps fill the sheet beyond a share of it.
constexpr double kInDeadRegions = 0.85, kInDeadRegionsWhenFull = 0.55, kFillingUp = 0.6;

// Two places on joined ink should be this share as far apart as the way along it. That rounds
// hairpins, and opens the angles at a spot towards 120 degrees.
constexpr double kStraightness = 0.85;
// Spots that are this many times further apart than they should be cannot crowd within a round.
constexpr double kOutOfRange = 1.4;

bool has_a_move(const Drawing& drawing, const Region& region) {
  std::set<int> spots;
  int lives = 0;
  for (const Boundary& boundary : region) {
    for (const Corner corner : boundary) {
      if (corner.side == kClosedSide) continue;
      if (drawing.has_crosses()) {
        ++lives;
      } else if (spots.insert(corner.spot).second) {
        lives += drawing.game.lives()[corner.spot - 1];
      }
    }
  }
  return lives >= 2;
}

// From node to node, with a region on the left in which a move is left.
std::set<std::pair<int, int>> steps_in_play(const Drawing& drawing) {
  std::set<std::pair<int, int>> steps;
  for (const Region& region : drawing.game.regions()) {
    if (!has_a_move(drawing, region)) continue;
    for (const Boundary& boundary : region) {
      for (std::size_t i = 0; i < boundary.size(); ++i) {
        steps.emplace(boundary[i].spot - 1, boundary[(i + 1) % boundary.size()].spot - 1);
      }
    }
  }
  return steps;
}

double room_in_dead_regions(const Drawing& drawing, double gap) {
  double ink = 0;
  for (const Segment segment : drawing.ink()) ink += distance(segment.tail, segment.head);
  const double filled = ink * gap / (drawing.size.x * drawing.size.y);
  const double fullness = std::clamp((filled - kFillingUp) / (1 - kFillingUp), 0.0, 1.0);
  return std::lerp(kInDeadRegions, kInDeadRegionsWhenFull, fullness);
}

// How far places are from the two ends of their strands.
class InkDistances {
 public:
  InkDistances(const Mesh& mesh, int spot_count) : vertices_(mesh.points.size()) {
    for (int strand = 0; strand < mesh.strand_count(); ++strand) {
      const std::span<const Link> links = mesh.links_of(strand);
      const std::vector<double> along = lengths_along(mesh.polyline(strand));
      const int tail = links.front().tail, head = links.back().head;
      for (std::size_t i = 0; i < links.size(); ++i) {
        const double rest = along.back() - along[i + 1];
        links_.push_back({strand, {tail, head}, {along[i], rest}});
        vertices_[links[i].head] = {strand, {tail, head}, {along[i + 1], rest}};
      }
      lengths.push_back(along.back());
    }
    // A spot is on no one strand: it is both of its own ends.
    for (int spot = 0; spot < spot_count; ++spot) vertices_[spot] = {-1, {spot, spot}, {0, 0}};
  }

  // The way along one strand, or along two that share a spot.
  double way(const Pair& pair) const {
    const Part &vertex = vertices_[pair.vertex], &link = links_[pair.link];
    double shortest = kFar;
    if (vertex.strand == link.strand) {
      shortest = std::max(link.to_end[0] - vertex.to_end[0], link.to_end[1] - vertex.to_end[1]);
    }
    for (const int i : {0, 1}) {
      for (const int j : {0, 1}) {
        if (vertex.ends[i] != link.ends[j]) continue;
        shortest = std::min(shortest, vertex.to_end[i] + link.to_end[j]);
      }
    }
    return shortest;
  }

  std::vector<double> lengths;  // By strand.

 private:
  struct Part {
    int strand = -1;
    int ends[2] = {-1, -1};
    double to_end[2] = {};
  };

  std::vector<Part> vertices_, links_;
};

}  // namespace

Needs needs_of(const Drawing& drawing, double gap) {
  const std::set<std::pair<int, int>> in_play = steps_in_play(drawing);
  const double in_dead_regions = room_in_dead_regions(drawing, gap);
  Needs needs{{}, {}, gap};
  for (const Strand& strand : drawing.strands()) {
    const double left = in_play.contains({strand.tail, strand.head}) ? 1 : in_dead_regions;
    const double right = in_play.contains({strand.head, strand.tail}) ? 1 : in_dead_regions;
    double least_length = 0;
    if (const std::size_t curve = needs.strands.size() / 2; curve < drawing.moves.size()) {
      const GameMove& move = drawing.moves[curve];
      if (move.start.spot == move.end.spot) least_length += kHalfALoop * std::min(left, right);
      if (drawing.has_crosses()) least_length += kTwoArms;
    }
    needs.strands.push_back({gap * left, gap * right, drawing.gap() * least_length});
  }
  for (const int lives : drawing.game.lives()) {
    needs.spots.push_back(gap * (lives > 0 ? kAroundLiveSpots : kAroundDeadSpots));
  }
  return needs;
}

Crowding::Crowding(const Mesh& mesh, const Neighbours& near, const Needs& needs)
    : spot_count(static_cast<int>(needs.spots.size())), from_edge(kFromTheEdge * needs.gap) {
  const InkDistances distances(mesh, spot_count);
  for (int strand = 0; strand < mesh.strand_count(); ++strand) {
    tautness.push_back(
        std::max(-0.5, 1 - needs.strands[strand].length / distances.lengths[strand]));
  }
  from_ink.reserve(near.pairs().size());
  for (const Pair& pair : near.pairs()) {
    const Link& link = mesh.links[pair.link];
    const bool is_right = cross(mesh.points[link.head] - mesh.points[link.tail], pair.offset) > 0;
    const StrandNeeds& sides = needs.strands[link.strand];
    from_ink.push_back(
        std::min(is_right ? sides.right : sides.left, kStraightness * distances.way(pair)));
  }
  for (int first = 0; first < spot_count; ++first) {
    for (int second = 0; second < first; ++second) {
      const double wanted = needs.spots[first] + needs.spots[second];
      if (distance(mesh.points[first], mesh.points[second]) < kOutOfRange * wanted) {
        spots.push_back({first, second, wanted});
      }
    }
  }
}

double Crowding::ease(const Mesh& mesh, const Neighbours& near, Point size) const {
  double squared = 1;
  for (std::size_t i = 0; i < from_ink.size(); ++i) {
    squared = std::min(squared, near.pairs()[i].squared_width / (from_ink[i] * from_ink[i]));
  }
  double least = std::sqrt(squared);
  for (const auto& [first, second, wanted] : spots) {
    least = std::min(least, distance(mesh.points[first], mesh.points[second]) / wanted);
  }
  for (const Point point : mesh.points) least = std::min(least, margin(point, size) / from_edge);
  return least;
}

}  // namespace sprouts::drawing
