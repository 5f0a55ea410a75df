"""The sheet before the first move."""

import math
from dataclasses import replace
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from sprouts_rl.drawing.drawing import Drawing
from sprouts_rl.drawing.plane import Points, as_points, to_edges
from sprouts_rl.game import Corner, Game

SIZE = (1000.0, 1000.0)

_SIDES = (1e-3, 1e6)
_MOST_OBLONG = 10
_MOST_ON_A_RING = 7
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_CLOCKWISE_ARMS = np.array([-1j, 1, 1j, -1])


def start_drawing(
    spots: int | ArrayLike, rules: str = "normal", *, size: tuple[float, float] = SIZE
) -> Drawing:
    """`spots` is how many to place, or a place for each: x to the right, and y down from 0."""
    if not (min(size) >= max(_SIDES[0], max(size) / _MOST_OBLONG) and max(size) <= _SIDES[1]):
        raise ValueError(
            f"a sheet's sides are from {_SIDES[0]:g} to {_SIDES[1]:,.0f},"
            f" and one is at most {_MOST_OBLONG} times the other"
        )
    if isinstance(spots, Integral):
        game = Game(spots, rules)
        spread = _spread(game.spots)
        places = ((1 + spread.real) * size[0] + 1j * (1 + spread.imag) * size[1]) / 2
    else:
        places = as_points(spots)
        game = Game(len(places), rules)
    drawing = Drawing(game, size, places, (), {})
    arms = {}
    for spot, place in enumerate(places, start=1):
        length = min(drawing.arm_length, _room_around(drawing, spot) / 3)
        for side, direction in enumerate(_CLOCKWISE_ARMS if drawing.has_crosses else ()):
            arms[Corner(spot, side)] = place + length * direction
    return replace(drawing, arms=arms)


def _spread(count: int) -> Points:
    """Within the square from -1-1j to 1+1j: on a ring, or as the seeds of a sunflower."""
    order = np.arange(count)
    if count <= _MOST_ON_A_RING:
        radius = 0 if count == 1 else 0.3 + 0.04 * count
        first = -1 if count == 2 else -1j
        return np.asarray(radius * first * np.exp(1j * math.tau * order / count))
    directions = np.exp(1j * _GOLDEN_ANGLE * order)
    to_the_corners = (directions.real**4 + directions.imag**4) ** -0.25
    radii = (1 - 1.1 / math.sqrt(count)) * np.sqrt((order + 0.3) / (count - 0.7))
    seeds: Points = radii * directions * to_the_corners
    return seeds[np.lexsort([seeds.real, np.round(seeds.imag * math.sqrt(count) / 2)])]


def _room_around(drawing: Drawing, spot: int) -> float:
    place, (width, height) = drawing.spots[spot - 1], drawing.size
    to_edge = to_edges(place, drawing.size).min()
    if to_edge <= 0:
        raise ValueError(f"spot {spot} is not inside the sheet, which is {width:g} by {height:g}")
    distances = np.abs(drawing.spots - place)
    distances[spot - 1] = math.inf
    if distances.min() < min(drawing.size) * 1e-4:
        raise ValueError(f"spots {spot} and {distances.argmin() + 1} are in the same place")
    return float(min(to_edge, distances.min()))
