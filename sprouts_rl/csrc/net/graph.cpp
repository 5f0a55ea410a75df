#include "net/graph.hpp"

#include <algorithm>
#include <cmath>

namespace sprouts {
namespace {

// Fills one row of features, field after field.
class Row {
 public:
  Row(std::vector<float>& table, int width) {
    table.resize(table.size() + width);
    at_ = table.data() + table.size() - width;
  }

  // Values past the last share it. A negative one sets nothing.
  Row& one_hot(int value, int size) {
    if (value >= 0) at_[std::min(value, size - 1)] = 1;
    at_ += size;
    return *this;
  }

  // 7 columns. Sprouts results tend to repeat every six spots.
  Row& count(int value) {
    static const auto logarithms = [] {
      PerCorner<float> table;
      for (std::size_t i = 0; i < table.size(); ++i) {
        table[i] = std::log1p(static_cast<float>(i)) / 2;
      }
      return table;
    }();
    *at_++ = logarithms[std::max(value, 0)];
    return one_hot(value % 6, 6);
  }

 private:
  float* at_;
};

enum Kind { kIsolatedSpots, kTwoLives, kLoneCorner, kTwinOnBoundary, kTwinElsewhere, kKinds };

// Counts that the features of many nodes share.
struct Census {
  PerCorner<int> region_lives;
  PerCorner<int> land_of;  // By region.
  PerCorner<int> land_lives;
  int lands = 0;

  Census(const Diagram& diagram, const Links& links) {
    int reach = -1;  // The furthest region that this land is known to hold.
    for (int region = 0; region < diagram.regions; ++region) {
      if (region > reach) land_lives[lands++] = 0;
      land_of[region] = lands - 1;
      int lives = 3 * diagram.isolated[region];
      int counted_before = 0;
      for (int c = diagram.region_begin(region); c < diagram.region_end(region); ++c) {
        const int twin = links.twin[c];
        if (twin == kNoCorner) {
          lives += 1 + (diagram.mark[c] == kOne);
          continue;
        }
        reach = std::max(reach, links.region_at(twin));
        lives += twin > c || links.leads_out(c);
        counted_before += twin < c && links.leads_out(c);
      }
      region_lives[region] = lives;
      land_lives[lands - 1] += lives - counted_before;
    }
  }
};

struct NodeFacts {
  Kind kind = kIsolatedSpots;
  int length = 0;
  int lives_across = 0;     // In the twin's region.
  int span = 0;             // To a twin on the same boundary.
  int fellow_letters = -1;  // Neighbours that lead to the same region.
};

NodeFacts facts_of(const Diagram& diagram, const Links& links, const Census& census, int corner) {
  const int boundary = links.boundary_of[corner];
  const int twin = links.twin[corner];
  NodeFacts facts{diagram.mark[corner] == kOne ? kTwoLives : kLoneCorner, diagram.length(boundary)};
  if (links.leads_out(corner)) {
    facts.kind = kTwinElsewhere;
    facts.lives_across = census.region_lives[links.region_at(twin)];
    facts.fellow_letters = 0;
    for (const int direction : {-1, 1}) {
      const int beside = diagram.step(boundary, corner, direction);
      facts.fellow_letters += beside != corner && links.leads_out(beside) &&
                              links.region_at(links.twin[beside]) == links.region_at(twin);
    }
  } else if (twin != kNoCorner) {
    facts.kind = kTwinOnBoundary;
    facts.span = std::min(std::abs(twin - corner), facts.length - std::abs(twin - corner));
  }
  return facts;
}

void write_node(const Diagram& diagram, const Census& census, int region, const NodeFacts& facts,
                std::vector<float>& features) {
  Row(features, kNodeFeatures)
      .one_hot(facts.kind, kKinds)
      .one_hot(facts.length - 1, 7)
      .one_hot(facts.lives_across - 2, 6)
      .one_hot(facts.span - 2, 3)
      .one_hot(facts.fellow_letters, 3)
      .one_hot(diagram.isolated[region], 6)
      .count(diagram.isolated[region])
      .one_hot(diagram.first_boundary[region + 1] - diagram.first_boundary[region], 5)
      .one_hot(census.region_lives[region] - 2, 8)
      .count(census.region_lives[region])
      .count(census.land_lives[census.land_of[region]]);
}

}  // namespace

void GraphBatch::clear() {
  features.clear();
  for (Indices* list : {&next, &previous, &twin, &boundary, &region, &land, &position}) {
    list->clear();
  }
  positions = 0;
  side_features.clear();
  for (Indices* list : {&move_from, &move_to, &member_node, &member_side}) list->clear();
}

void GraphBatch::add_position(CodeView code) {
  Diagram diagram;
  Links links;
  decode(code, diagram);
  links.index(diagram);
  add_position(diagram, links);
}

void GraphBatch::add_position(const Diagram& diagram, const Links& links) {
  const Census census(diagram, links);
  const int first_node = first_corner_node_ = nodes();
  const int first_boundary = size_of(region);
  const int first_region = size_of(land);
  for (int c = 0; c < diagram.corners; ++c) {
    const int b = links.boundary_of[c];
    write_node(diagram, census, links.region_of[b], facts_of(diagram, links, census, c), features);
    next.push_back(first_node + diagram.step(b, c, 1));
    previous.push_back(first_node + diagram.step(b, c, -1));
    twin.push_back(first_node + (links.twin[c] == kNoCorner ? c : links.twin[c]));
    boundary.push_back(first_boundary + b);
  }
  for (int b = 0; b < diagram.boundaries; ++b) region.push_back(first_region + links.region_of[b]);
  isolated_node_.resize(diagram.regions);
  for (int r = 0; r < diagram.regions; ++r) {
    land.push_back(size_of(position) + census.land_of[r]);
    if (diagram.isolated[r] == 0) continue;
    write_node(diagram, census, r, {}, features);
    isolated_node_[r] = nodes();
    for (Indices* list : {&next, &previous, &twin}) list->push_back(isolated_node_[r]);
    boundary.push_back(size_of(region));
    region.push_back(first_region + r);
  }
  position.insert(position.end(), census.lands, positions++);
}

void GraphBatch::add_move(const MoveSpace& space, const Move& move) {
  const Diagram& diagram = space.diagram();
  const Links& links = space.links();
  const auto node_of = [&](int corner) {
    return corner == kIsolated ? isolated_node_[move.region] : first_corner_node_ + corner;
  };
  const auto boundary_at = [&](int corner) {
    return corner == kIsolated ? -1 : links.boundary_of[corner];
  };
  const int first_boundary = diagram.first_boundary[move.region];
  const int spare_isolated = diagram.isolated[move.region] - (move.from == kIsolated);

  for (const bool inside : {true, false}) {
    const int start = inside ? move.from : move.to;
    const int stop = inside == move.cuts ? move.to : move.from;
    const int isolated = !move.cuts ? start == kIsolated
                         : inside   ? move.isolated_inside
                                    : spare_isolated - move.isolated_inside;
    int half_lives = 6 * isolated;
    const auto add_member = [&](int corner) {
      member_node.push_back(node_of(corner));
      member_side.push_back(2 * moves() + !inside);
      if (links.twin[corner] == move.from && move.from != kIsolated) return;  // About to die.
      if (links.twin[corner] == move.to && move.to != kIsolated) return;
      const bool twin_here = links.twin[corner] != kNoCorner && !links.leads_out(corner);
      half_lives += diagram.mark[corner] == kOne ? 4 : twin_here ? 1 : 2;
    };
    int walked = 0;
    if (start != kIsolated && !(move.is_loop() && inside)) {
      const int b = boundary_at(start);
      for (int c = diagram.step(b, start, 1); c != stop; c = diagram.step(b, c, 1), ++walked) {
        add_member(c);
      }
    }
    for (int b = first_boundary; move.cuts && b < diagram.first_boundary[move.region + 1]; ++b) {
      if (b == boundary_at(start) || move.inside[b - first_boundary] != inside) continue;
      for (int c = diagram.first_corner[b]; c < diagram.first_corner[b + 1]; ++c) add_member(c);
    }
    const int lives = (half_lives + 1) / 2;
    Row(side_features, kSideFeatures)
        .one_hot(move.cuts + move.is_loop(), 3)
        .one_hot(walked, 5)
        .one_hot(lives, 7)
        .count(lives)
        .one_hot(isolated, 3)
        .count(isolated);
  }
  move_from.push_back(node_of(move.from));
  move_to.push_back(node_of(move.to));
}

}  // namespace sprouts
