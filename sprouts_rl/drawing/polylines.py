"""A drawing as plain JSON values, and back: the moves are read from the curves alone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import not_
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from sprouts_rl.drawing.contact import RefusedStroke, check_apart, check_on_sheet
from sprouts_rl.drawing.drawing import Drawing
from sprouts_rl.drawing.inking import inked, with_spot
from sprouts_rl.drawing.layout import SIZE, start_drawing
from sprouts_rl.drawing.plane import (
    Points,
    as_pairs,
    as_points,
    leftward_angle,
    offsets,
    without_repeats,
)
from sprouts_rl.drawing.reading import read_move
from sprouts_rl.drawing.snapping import end_nodes
from sprouts_rl.drawing.strokes import (
    MAX_POINTS,
    add_stroke,
    checked_reach,
    checked_stroke,
)
from sprouts_rl.game import Corner
from sprouts_rl.game.position import MAX_SPOTS, RulesName
from sprouts_rl.settings import Settings

MAX_DRAWING_POINTS = 100_000

Pair = Annotated[list[float], Field(min_length=2, max_length=2, examples=[[500, 500]])]
Polyline = Annotated[list[Pair], Field(min_length=2, max_length=MAX_POINTS)]


class CurveData(Settings):
    points: Polyline = Field(description="From spot to spot; in Brussels, from tip to tip.")
    spot: Pair = Field(description="Its new spot, which is on it.")
    arms: list[Pair] | None = Field(
        None,
        min_length=2,
        max_length=2,
        description="In Brussels: the new cross's two tips.",
        exclude_if=not_,
    )


class DrawingData(Settings):
    """x runs right and y down, from 0."""

    version: Literal[1] = 1
    rules: RulesName = "normal"
    size: Pair = Field(list(SIZE), description="The sheet's width and height.")
    spots: list[Pair] = Field(max_length=MAX_SPOTS, description="Those that it started with.")
    arms: list[Annotated[list[Pair], Field(min_length=4, max_length=4)]] | None = Field(
        None, description="In Brussels: the four tips of each of those.", exclude_if=not_
    )
    curves: list[CurveData] = Field([], description="In the order of play.")


def to_dict(drawing: Drawing) -> dict[str, Any]:
    game = drawing.game
    tips: dict[int, list[list[float]]] = {}
    for (spot, _), tip in drawing.all_arms.items():
        tips.setdefault(spot, []).extend(as_pairs(tip).tolist())
    curves = []
    for spot, (points, middle) in enumerate(drawing.curves, start=game.spots + 1):
        pairs = as_pairs(points).tolist()
        curve = {"points": pairs[1:-1] if tips else pairs, "spot": pairs[middle]}
        curves.append(curve | ({"arms": tips[spot]} if tips else {}))
    fields = {"version": 1, "rules": game.rules, "size": list(drawing.size)}
    fields["spots"] = as_pairs(drawing.spots[: game.spots]).tolist()
    if tips:
        fields["arms"] = [tips[spot + 1] for spot in range(game.spots)]
    return fields | {"curves": curves}


def from_dict(fields: Mapping[str, Any]) -> Drawing:
    """The curves are taken as they are, however close, so long as they do not meet."""
    return from_data(DrawingData.checked(fields))


def from_data(data: DrawingData) -> Drawing:
    if sum(len(curve.points) for curve in data.curves) > MAX_DRAWING_POINTS:
        raise ValueError(f"curves: a drawing has at most {MAX_DRAWING_POINTS:,} points")
    drawing = start_drawing(data.spots, data.rules, size=(data.size[0], data.size[1]))
    if data.arms is not None:
        if not drawing.has_crosses or len(data.arms) != len(data.spots):
            raise ValueError("arms: only Brussels has them, and then for each of the spots")
        drawing = _with_arms(drawing, 1, data.arms)
    for index, curve in enumerate(data.curves):
        try:
            drawing = _with_curve(drawing, curve)
        except ValueError as error:
            raise ValueError(f"curves[{index}]: {error}") from None
    return drawing


def _with_curve(drawing: Drawing, curve: CurveData) -> Drawing:
    reach, spot = checked_reach(drawing, None), as_points([curve.spot])[0]
    given = checked_stroke(drawing, curve.points)
    start, end = end_nodes(drawing, given, reach)
    points = without_repeats(np.r_[drawing.nodes[start], given[1:-1], drawing.nodes[end]])
    try:
        points = _through(points, spot, reach)
        check_apart(drawing, points)
    except RefusedStroke:
        if np.array_equal(given[[0, -1]], points[[0, -1]]):
            raise
        drawing = add_stroke(drawing, curve.points, curve.spot)  # Its ends need more than a snap.
    else:
        move, points = read_move(drawing, start, end, points)
        drawing = inked(drawing, move, with_spot(drawing, points, spot))
    if curve.arms is None:
        return drawing
    if not drawing.has_crosses:
        raise ValueError("only Brussels has arms")
    return _with_arms(drawing, len(drawing.spots), [curve.arms])


def _through(points: Points, spot: complex, reach: float) -> Points:
    if len(points) < 2 or spot in points[[0, -1]]:
        raise ValueError("its new spot is at its end")
    distances = np.abs(offsets(spot, points[:-1], points[1:]))
    if distances.min() > reach:
        raise ValueError("its new spot is not on it")
    return points if spot in points else np.insert(points, distances.argmin() + 1, spot)


def _with_arms(drawing: Drawing, first: int, crosses: Sequence[Sequence[Pair]]) -> Drawing:
    """In place of the arms that were made up for these crosses, from spot `first` on."""
    arms = dict(drawing.arms)
    for spot, pairs in enumerate(crosses, start=first):
        centre, tips = drawing.spots[spot - 1], as_points(pairs)
        check_on_sheet(drawing, tips)
        if centre in tips:
            raise ValueError(f"an arm of cross {spot} has no length")
        if len(tips) == 4:  # Clockwise from the first.
            turns = np.array([leftward_angle(tip - centre, tips[0] - centre) for tip in tips[1:]])
            tips[1:] = tips[1:][turns.argsort()]
        else:
            points, middle = drawing.curves[-1]
            ahead, back = points[[middle + 1, middle - 1]] - centre
            turns = np.array([leftward_angle(ahead, tip - centre) for tip in tips])
            if not turns.min() < leftward_angle(ahead, back) < turns.max():
                raise ValueError("a new cross has one arm on each side of its curve")
            tips = tips[turns.argsort()]
        arms.update((Corner(spot, side), tip) for side, tip in enumerate(tips))
    drawing = replace(drawing, arms=arms)
    if not drawing.ink.is_simple or len(np.unique(drawing.nodes)) < len(drawing.nodes):
        raise ValueError("an arm touches other ink")
    return drawing
