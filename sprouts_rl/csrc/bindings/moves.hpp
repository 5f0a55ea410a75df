// Moves as Python passes them.
#pragma once

#include "bindings/common.hpp"
#include "game/game.hpp"

namespace sprouts::bindings {

using CornerTuple = std::pair<int, int>;
using MoveTuple = std::tuple<CornerTuple, CornerTuple, std::vector<int>>;

inline CornerTuple tuple_of(Corner corner) { return {corner.spot, corner.side}; }
inline MoveTuple tuple_of(const GameMove& move) {
  return {tuple_of(move.start), tuple_of(move.end), move.enclosed};
}

inline GameMove move_of(CornerTuple start, CornerTuple end, std::vector<int> enclosed) {
  return {{start.first, start.second}, {end.first, end.second}, std::move(enclosed)};
}

}  // namespace sprouts::bindings
