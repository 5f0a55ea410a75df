// Opponents that can be beaten. A level takes the first move that it finds no answer to, after a
// few glances at the replies. So, like a person, it errs most where the refutation is hard to spot.
#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "game/position.hpp"
#include "support/budget.hpp"

namespace sprouts {

struct Level {
  std::string_view name;
  int glances;  // Replies looked at, at random, for each move that it considers.
};

inline constexpr std::array<Level, 5> kLevels = {
    {{"beginner", 1}, {"casual", 4}, {"intermediate", 9}, {"advanced", 20}, {"expert", 100}}};

Result<Level> parse_level(std::string_view name);

// A difficulty runs from 0 to 1, with the named levels at even steps. Between two of them the
// glances grow geometrically.
Result<double> glances_for(double difficulty);

// Whether the mover seems to lose a position.
using Judge = std::function<bool(CodeView position)>;

Code glance_at_moves(MoveSpace& moves, int glances, const Judge& seems_lost, Meter& meter,
                     Random& random);

}  // namespace sprouts
