"""Which spots, or arms, a stroke joins."""

import math

import numpy as np

from sprouts_rl.drawing.contact import RefusedStroke, too_short
from sprouts_rl.drawing.drawing import Drawing
from sprouts_rl.drawing.plane import Points, evenly_spaced
from sprouts_rl.drawing.steadying import outside


def end_nodes(drawing: Drawing, stroke: Points, reach: float) -> tuple[int, int]:
    """The spots that it joins, or the tips of the arms."""
    snap = _snap_to_arm if drawing.has_crosses else _snap_to_spot
    start, end = snap(drawing, stroke, reach, "begin"), snap(drawing, stroke[::-1], reach, "end")
    place = drawing.nodes[start]
    if start == end and (drawing.has_crosses or drawing.lives[start] < 2):
        if np.abs(stroke - place).max() <= reach:
            raise too_short(stroke)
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
    leaving = outside(evenly_spaced(stroke, reach / 4), drawing.spots[cross], drawing.arm_length)
    distances = np.abs(tips - (leaving[0] if leaving.size else stroke[0]))
    return len(drawing.spots) + int(np.where(crosses == cross, distances, math.inf).argmin())
