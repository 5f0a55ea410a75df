// A first, rough curve for a move, with exactly its topology.
//
// Between two boundaries, any way through the region's triangles will do. A curve that cuts the
// region must also leave each other boundary on a given side. So each is first tethered, by a wall
// that is never drawn, to the stretch of the cut boundary on that side; then again any way will do.
// A loop has no such stretches, and gets a short stub of wall for each.
#pragma once

#include "drawing/drawing.hpp"

namespace sprouts::drawing {

// The indices of the strands that bound the move's region, and perhaps of a few more.
std::vector<int> strands_around(const Drawing& drawing, const GameMove& move);

// From centre to centre. The move must be legal.
Refusable<Polyline> route(const Drawing& drawing, const GameMove& move);

}  // namespace sprouts::drawing
