"""From what a hand drew to a move."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely
from numpy.typing import ArrayLike

from sprouts_rl.drawing.contact import RefusedStroke, check_apart, check_on_sheet, check_pen_clear
from sprouts_rl.drawing.drawing import Drawing
from sprouts_rl.drawing.inking import inked, with_spot
from sprouts_rl.drawing.plane import (
    Points,
    as_pairs,
    as_points,
    evenly_spaced,
    is_clockwise,
    lengths_along,
    without_repeats,
)
from sprouts_rl.drawing.reading import read_move

MAX_POINTS = 20_000

_LONGEST = 50  # In widths of the sheet.

# In reaches: how much to cut from each end of a stroke, and the tremor to smooth away.
_STEADYING = np.array([(1, 0.5), (0.5, 0.4), (0.3, 0.2), (0, 0)])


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
        stroke = _between_tips(evenly_spaced(stroke, reach / 12), ends, crosses)
        ends = np.concatenate([ends, crosses])
    check_pen_clear(drawing, stroke, ends, reach)
    refusals = []
    for candidate in _steadied(stroke, ends[0], ends[1], reach):
        if _cuts_past_a_spot(np.setdiff1d(drawing.spots, ends), stroke, candidate):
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
    raise refusals[0] if refusals else _too_short(stroke)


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
        raise _too_short(stroke)
    check_on_sheet(drawing, stroke)
    if lengths_along(stroke)[-1] > _LONGEST * max(drawing.size):
        raise ValueError(f"a stroke is at most {_LONGEST} times as long as the sheet")
    return stroke


def end_nodes(drawing: Drawing, stroke: Points, reach: float) -> tuple[int, int]:
    """The spots that it joins, or the tips of the arms."""
    snap = _snap_to_arm if drawing.has_crosses else _snap_to_spot
    start, end = snap(drawing, stroke, reach, "begin"), snap(drawing, stroke[::-1], reach, "end")
    place = drawing.nodes[start]
    if start == end and (drawing.has_crosses or drawing.lives[start] < 2):
        if np.abs(stroke - place).max() <= reach:
            raise _too_short(stroke)
        problem = f"a loop needs two lives, and spot {start + 1} has one"
        raise RefusedStroke(
            "loop", "a curve joins two different arms" if drawing.has_crosses else problem, place
        )
    return start, end


def _snap_to_spot(drawing: Drawing, stroke: Points, reach: float, verb: str) -> int:
    distances = np.abs(drawing.spots - stroke[0])
    nearest = int(distances.argmin())
    if distances[nearest] > reach:
        raise RefusedStroke("no-spot", f"the curve must {verb} at a spot", stroke[0])
    if drawing.lives[nearest] == 0:
        message = f"spot {nearest + 1} is dead: it has no lives left"
        raise RefusedStroke("dead-spot", message, drawing.spots[nearest])
    return nearest


def _snap_to_arm(drawing: Drawing, stroke: Points, reach: float, verb: str) -> int:
    crosses = np.array([arm.spot - 1 for arm in drawing.arms])
    tips = drawing.nodes[len(drawing.spots) :]
    to_tips, to_centres = np.abs(tips - stroke[0]), np.abs(drawing.spots - stroke[0])
    cross = to_centres.argmin()
    if to_tips.min() <= min(reach, to_centres[cross]):
        return len(drawing.spots) + int(to_tips.argmin())
    if to_centres[cross] > reach:
        raise RefusedStroke("no-spot", f"the curve must {verb} at a free arm", stroke[0])
    if cross not in crosses:
        message = f"cross {cross + 1} is dead: it has no free arm"
        raise RefusedStroke("dead-spot", message, drawing.spots[cross])
    # It began near the centre, so the way that it leaves tells the arm.
    leaving = _outside(evenly_spaced(stroke, reach / 4), drawing.spots[cross], drawing.arm_length)
    distances = np.abs(tips - (leaving[0] if leaving.size else stroke[0]))
    return len(drawing.spots) + int(np.where(crosses == cross, distances, math.inf).argmin())


def _between_tips(stroke: Points, tips: Points, crosses: Points) -> Points:
    """Less what it drew over the arms."""
    for tip, cross in zip(tips, crosses, strict=True):
        stroke = _outside(stroke, cross, abs(tip - cross))[::-1]
    return np.concatenate([tips[:1], stroke, tips[1:]])


def _steadied(stroke: Points, start: complex, end: complex, reach: float) -> Iterator[Points]:
    """Ever more literal readings, since a tidy one may touch what the hand got round."""
    dense = evenly_spaced(stroke, reach / 12)
    for radius, step in reach * _STEADYING:
        if radius:
            inner = _thinned(
                _outside(_outside(dense, start, radius)[::-1], end, radius)[::-1], step
            )
        else:
            inner = stroke[1:-1]
        if start == end and (len(inner) < 2 or np.abs(inner - start).max() <= reach / 2):
            continue
        points = without_repeats(np.concatenate([[start], inner, [end]]))
        for _ in range(2 if step else 0):
            points[2:-2] += (points[1:-3] + points[3:-1] - 2 * points[2:-2]) / 4
        yield points


def _cuts_past_a_spot(spots: Points, stroke: Points, steadied: Points) -> bool:
    between = shapely.Polygon(as_pairs(np.concatenate([stroke, steadied[::-1]])))
    return bool(shapely.contains_xy(between, as_pairs(spots)).any())


def _outside(points: Points, centre: complex, radius: float) -> Points:
    """Less the beginning, where the pen has not yet got away from the centre."""
    distances = np.abs(points - centre)
    if not points.size:
        return points
    is_away = distances > 1.5 * radius
    away = int(is_away.argmax()) if is_away.any() else int(distances.argmax())
    within = np.flatnonzero(distances[: away + 1] <= radius)
    return points[within[-1] + 1 :] if within.size else points


def _thinned(points: Points, step: float) -> Points:
    """A tremor smaller than the step is lost, with any tiny loops that it made."""
    kept = points[:1].tolist()
    for point in points[1:].tolist():
        if abs(point - kept[-1]) >= step:
            kept.append(point)
    if points.size and kept[-1] != points[-1]:
        kept[max(1, len(kept) - 1) :] = [points[-1]]
    return np.array(kept, dtype=np.complex128)


def _too_short(stroke: Points) -> RefusedStroke:
    return RefusedStroke("too-short", "the stroke is too short to be a curve", stroke[0])
