// Putting a legal curve and its new spot on the sheet.
#pragma once

#include "drawing/reading.hpp"

namespace sprouts::drawing {

// The new spot goes as near to a wanted point as it can, or else where there is most room. A new
// cross gets arms as long as there is room for.
Refusable<Drawing> inked(Drawing drawing, const Reading& reading, std::optional<Point> wanted);

}  // namespace sprouts::drawing
