// What a curve may not touch.
#pragma once

#include "drawing/drawing.hpp"

namespace sprouts::drawing {

// No value means that there is nothing to refuse.
using Objection = std::optional<Refusal>;

Refusal too_short(Point at);
Objection check_on_sheet(const Drawing& drawing, const Polyline& line);

// Only its two ends may meet what is there, and it may not meet itself.
Objection check_apart(const Drawing& drawing, const Polyline& line);

// How wide things are as a player sees them.
struct Widths {
  double reach;               // So near to its ends, a stroke may touch other ink.
  double pen;                 // A stroke touches a curve that is nearer than this.
  std::vector<double> radii;  // By spot.
};

// `ends` are the spots that it joins, or the arms' tips and their crosses.
Objection check_pen_clear(const Drawing& drawing, const Polyline& stroke, const Polyline& ends,
                          const Widths& widths);

// It must pass outside the discs of all spots but those `excused`.
Objection check_spots_clear(const Drawing& drawing, const std::vector<Segment>& stroke,
                            const Polyline& excused, const std::vector<double>& radii);

}  // namespace sprouts::drawing
