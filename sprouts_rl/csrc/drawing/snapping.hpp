// Which spots a stroke joins, or which arms.
#pragma once

#include "drawing/drawing.hpp"

namespace sprouts::drawing {

struct EndNodes {
  int start;
  int end;
};

Refusable<EndNodes> end_nodes(const Drawing& drawing, const Polyline& stroke, double reach);

}  // namespace sprouts::drawing
