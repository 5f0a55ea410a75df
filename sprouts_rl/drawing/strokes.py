"""From what a hand drew to a move."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from sprouts_rl.drawing.contact import (
    RefusedStroke,
    check_apart,
    check_on_sheet,
    check_pen_clear,
    too_short,
)
from sprouts_rl.drawing.drawing import Drawing
from sprouts_rl.drawing.inking import inked, with_spot
from sprouts_rl.drawing.plane import (
    Points,
    as_points,
    evenly_spaced,
    is_clockwise,
    lengths_along,
    without_repeats,
)
from sprouts_rl.drawing.reading import read_move
from sprouts_rl.drawing.snapping import end_nodes
from sprouts_rl.drawing.steadying import between_tips, cuts_past_a_spot, steadied_readings

MAX_POINTS = 20_000

_LONGEST = 50  # In widths of the sheet.


def add_stroke(
    drawing: Drawing,
    points: ArrayLike,
    spot: Sequence[float] | None = None,
    *,
    reach: float | None = None,
) -> Drawing:
    """Play the move that a pen's stroke makes, or raise `RefusedStroke`. Nothing else moves.

    Args:
        points: as `[x, y]`, from one spot to another. Two are enough.
        spot: the new spot goes on the curve near here, or else where there is most room.
        reach: how far from a spot a stroke may begin or end. The pen is a tenth as wide.
    """
    reach = checked_reach(drawing, reach)
    stroke = checked_stroke(drawing, points)
    start, end = end_nodes(drawing, stroke, reach)
    near = None if spot is None else as_points([spot])[0]
    ends = drawing.nodes[[start, end]]
    if drawing.has_crosses:
        crosses = drawing.spots[[drawing.arm_at(tip).spot - 1 for tip in (start, end)]]
        stroke = between_tips(evenly_spaced(stroke, reach / 12), ends, crosses)
        ends = np.concatenate([ends, crosses])
    check_pen_clear(drawing, stroke, ends, reach)
    refusals = []
    for candidate in steadied_readings(stroke, ends[0], ends[1], reach):
        if cuts_past_a_spot(np.setdiff1d(drawing.spots, ends), stroke, candidate):
            continue
        try:
            check_apart(drawing, candidate)
            check_pen_clear(drawing, candidate, ends, reach / 4)  # Even there, not along a curve.
        except RefusedStroke as refusal:
            refusals.append(refusal)
        else:
            turns = start == end and not is_clockwise(candidate)
            move, curve = read_move(drawing, start, end, candidate[::-1] if turns else candidate)
            return inked(drawing, move, with_spot(drawing, curve, near))
    raise refusals[0] if refusals else too_short(stroke)


def checked_reach(drawing: Drawing, reach: float | None) -> float:
    if reach is None:
        return 0.45 * drawing.gap
    if not min(drawing.size) / 1000 <= reach < math.inf:
        raise ValueError(f"reach must be at least a thousandth of the sheet, not {reach}")
    return min(reach, 0.6 * drawing.gap)


def checked_stroke(drawing: Drawing, points: ArrayLike) -> Points:
    stroke = as_points(points)
    if not 0 < len(stroke) <= MAX_POINTS:
        raise ValueError(f"a stroke has 2 to {MAX_POINTS:,} points, not {len(stroke):,}")
    stroke = without_repeats(stroke)
    if len(stroke) < 2:
        raise too_short(stroke)
    check_on_sheet(drawing, stroke)
    if lengths_along(stroke)[-1] > _LONGEST * max(drawing.size):
        raise ValueError(f"a stroke is at most {_LONGEST} times as long as the sheet")
    return stroke
