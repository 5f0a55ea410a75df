// The sheet before the first move.
#pragma once

#include "drawing/drawing.hpp"

namespace sprouts::drawing {

inline constexpr Point kUsualSize{1000, 1000};

// Places for so many spots: on a ring, or if they are many, as the seeds of a sunflower.
Result<std::vector<Point>> spread_spots(long long count, Point size);

Result<Drawing> start_drawing(const std::vector<Point>& spots, Rules rules, Point size);

}  // namespace sprouts::drawing
