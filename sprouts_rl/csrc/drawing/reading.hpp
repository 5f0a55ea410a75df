// Which move a legal curve makes.
#pragma once

#include "drawing/drawing.hpp"

namespace sprouts::drawing {

struct Reading {
  GameMove move;
  Polyline points;  // From centre to centre. A loop may have been turned round.
};

// The points run between these two nodes, and touch nothing.
Refusable<Reading> read_move(const Drawing& drawing, int start, int end, Polyline points);

// A curve between the tips of two arms takes those arms in.
Polyline between_centres(const Drawing& drawing, const GameMove& move, const Polyline& points);

}  // namespace sprouts::drawing
