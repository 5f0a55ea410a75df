// A position as a value: reduced, canonical, and carrying its rules.
#pragma once

#include <cstddef>
#include <vector>

#include "game/moves.hpp"
#include "support/result.hpp"

namespace sprouts {

struct Position {
  Rules rules = Rules::kNormal;
  Code code;

  bool operator==(const Position&) const = default;
  bool is_over() const { return code.empty(); }
};

// `spots` must pass check_spot_count.
Position start_position(int spots, Rules rules);

// The diagram must be planar; it need not be reduced.
Position position_of(const Diagram& diagram, Rules rules);

// Past this many moves, a position's children are sampled and never listed.
inline constexpr double kMaxListedMoves = 4e6;

Failure check_listable(const MoveSpace& moves);

struct Child {
  Code code;
  Move move;            // The first that leads there.
  std::uint32_t index;  // Of that move, for MoveSpace::at.
};

// Whether there is memory for the list below, were every move to lead to another child.
bool children_fit_in_memory(const MoveSpace& moves);

// The moves must be listable.
std::vector<Child> distinct_children(MoveSpace& moves);

// Uniform over the distinct children where they are few, and otherwise over the moves.
Code random_child(MoveSpace& moves, Random& random);

}  // namespace sprouts
