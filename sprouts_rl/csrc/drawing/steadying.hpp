// Taking the tremor out of a stroke, and the scrawl at its ends.
#pragma once

#include "drawing/plane.hpp"

namespace sprouts::drawing {

// Less its beginning, where the pen has not yet got away from a circle.
Polyline after_leaving(const Polyline& points, Point centre, double radius);

// Less that at both of its ends.
Polyline between_circles(const Polyline& points, Point start, double start_radius, Point end,
                         double end_radius);

// Ever more literal readings of a stroke, since a tidy one may touch what the hand got round.
std::vector<Polyline> steadied_readings(const Polyline& stroke, Point start, Point end,
                                        double reach);

}  // namespace sprouts::drawing
