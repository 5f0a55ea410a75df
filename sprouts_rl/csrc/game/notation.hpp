// Positions as text. docs/notation.md describes the marks.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "game/position.hpp"

namespace sprouts {

inline constexpr std::size_t kMaxPositionText = 20000;

// Reads the notations of Glop 1 and 2, SPOTS, Aunt Beast and players, reduced or not. An error
// points at its place.
Result<Position> parse_position(std::string_view text, Rules rules);

// Whether bytes from a file are the code of one reduced land that can be drawn.
bool is_valid_land(CodeView code, Rules rules);

// Glop 2 notation.
std::string format_position(CodeView code);

}  // namespace sprouts
