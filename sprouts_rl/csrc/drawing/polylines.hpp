// A drawing as frontends keep it. The moves are read from the curves alone.
#pragma once

#include "drawing/drawing.hpp"

namespace sprouts::drawing {

inline constexpr std::size_t kMaxDrawingPoints = 100'000;

struct Polylines {
  struct Curve {
    Polyline points;  // From spot to spot; in Brussels, from tip to tip.
    Point spot;
    std::vector<Point> arms;  // The two tips of a new cross, or none.
  };

  Rules rules;
  Point size;
  std::vector<Point> spots;              // Those that it started with.
  std::vector<std::vector<Point>> arms;  // The four tips of each of those, or none.
  std::vector<Curve> curves;
};

Polylines to_polylines(const Drawing& drawing);

// The curves are taken as they are, however close, so long as they do not meet.
Result<Drawing> from_polylines(const Polylines& given);

// Whether it reads back as the same moves. It may not, where ink lay so close that rounding a new
// point has moved it across.
bool is_legible(const Drawing& drawing);

// It passes on a drawing with one curve more than `before`, if that curve reads back.
Refusable<Drawing> if_legible(Drawing before, Refusable<Drawing> after);

}  // namespace sprouts::drawing
