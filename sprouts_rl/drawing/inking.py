"""Putting a legal curve and its new spot on the sheet."""

import numpy as np
import shapely

from sprouts_rl.drawing.drawing import Curve, Drawing
from sprouts_rl.drawing.plane import (
    Points,
    as_pairs,
    bisector,
    interpolate,
    lengths_along,
    line,
    points_of,
)
from sprouts_rl.game import Corner, Move

_CANDIDATES = np.linspace(0.25, 0.75, 11)


def inked(drawing: Drawing, move: Move, curve: Curve) -> Drawing:
    """A new cross gets arms as long as there is room for."""
    game = drawing.game
    game.play(move)
    spots = np.append(drawing.spots, curve.points[curve.spot_index])
    arms = {arm: tip for arm, tip in drawing.arms.items() if arm not in (move.start, move.end)}
    if drawing.has_crosses:
        for side, tip in enumerate(_new_tips(drawing, curve)):
            arms[Corner(len(spots), side)] = tip
    return Drawing(game, drawing.size, spots, (*drawing.curves, curve), arms)


def with_spot(drawing: Drawing, points: Points, near: complex | None = None) -> Curve:
    """The new spot goes as near to that point as it can, or else where there is most room."""
    along = lengths_along(points)
    low, high = along[[1, -2] if drawing.has_crosses else [0, -1]]
    if near is None:
        choices = low + _CANDIDATES * (high - low)
        places = shapely.points(as_pairs(interpolate(choices, along, points)))
        rest = shapely.GeometryCollection(
            [drawing.ink, shapely.MultiPoint(as_pairs(drawing.nodes))]
        )
        room = np.minimum(shapely.distance(places, rest), 1.5 * drawing.gap)
        wanted = choices[np.argmax(room * (1 - np.abs(_CANDIDATES - 0.5)))]
    else:
        exact = np.flatnonzero((points == near) & (low < along) & (along < high))
        if exact.size:
            return Curve(points, int(exact[0]))
        margin = min((high - low) / 4, drawing.gap / 4)
        wanted = line(points).project(shapely.Point(near.real, near.imag))
        wanted = np.clip(wanted, low + margin, high - margin)
    nearest = int(np.abs(along - wanted).argmin())
    if abs(along[nearest] - wanted) < (high - low) * 1e-3:
        return Curve(points, nearest)
    index = int(np.searchsorted(along, wanted))
    return Curve(np.insert(points, index, interpolate(wanted, along, points)), index)


def _new_tips(drawing: Drawing, curve: Curve) -> list[complex]:
    before, centre, after = curve.points[curve.spot_index - 1 : curve.spot_index + 2]
    frame = shapely.box(0, 0, *drawing.size).exterior
    left = bisector(after - centre, before - centre)
    tips = []
    for direction in (left, -left):
        ray = line([centre, centre + 3 * drawing.arm_length * direction])
        met = shapely.intersection(ray, np.array([drawing.ink, line(curve.points), frame]))
        distances = np.abs(points_of(met) - centre)
        tips.append(centre + direction * distances[distances > 0].min(initial=ray.length) / 3)
    return tips
