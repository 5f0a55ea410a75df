// Positions and moves as a network sees them. Checkpoints name this encoding by its version.
#pragma once

#include <cstdint>
#include <vector>

#include "game/moves.hpp"

namespace sprouts {

inline constexpr int kEncodingVersion = 1;
inline constexpr int kNodeFeatures = 64;
inline constexpr int kSideFeatures = 32;

// Any number of positions, laid end to end. A node is a corner, or all the isolated spots of a
// region, which then make a boundary too.
struct GraphBatch {
  using Indices = std::vector<std::int32_t>;

  std::vector<float> features;  // [nodes, kNodeFeatures]
  Indices next;                 // By node: its neighbours on the boundary.
  Indices previous;
  Indices twin;      // By node: its spot's other corner, or itself.
  Indices boundary;  // By node.
  Indices region;    // By boundary.
  Indices land;      // By region.
  Indices position;  // By land.
  int positions = 0;

  // A move has two sides: the parts of the region that it cuts, or the boundaries that it joins.
  Indices move_from;  // By move: a node.
  Indices move_to;
  std::vector<float> side_features;  // [2 * moves, kSideFeatures]
  Indices member_node;               // The corners on each side, side after side.
  Indices member_side;

  int nodes() const { return static_cast<int>(next.size()); }
  int moves() const { return static_cast<int>(move_from.size()); }

  void clear();

  // The diagram must come from a code, where each land's regions stand together.
  void add_position(const Diagram& diagram, const Links& links);
  void add_position(CodeView code);

  // A move of the position added last.
  void add_move(const MoveSpace& moves, const Move& move);

 private:
  int first_corner_node_ = 0;
  Indices isolated_node_;  // By region of the position added last.
};

inline int size_of(const GraphBatch::Indices& indices) { return static_cast<int>(indices.size()); }

}  // namespace sprouts
