#pragma once

#include "game/diagram.hpp"

namespace sprouts {

// Rewrites a diagram in its simplest equivalent form. Every rewrite keeps the game tree, so it
// holds in misere play as well:
//
// - Dead spots, empty boundaries and regions with under two lives are dropped.
// - A pair `aa`, or a letter left alone, becomes `2`, and the land `AB|AB` becomes `22`.
// - Except in Brussels, a region of up to three lives is put on one boundary, with its small
//   letters as `2`.
// - In normal and misere play a boundary `22` becomes `1`, as do two `2`s in such a region.
void reduce(const Diagram& raw, Rules rules, Diagram& reduced);

}  // namespace sprouts
