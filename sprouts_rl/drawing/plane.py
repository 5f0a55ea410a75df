"""Points are complex numbers, x + yj. As on a screen, y runs down, and left is as seen there."""

import math
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

LEFT = -1j  # Multiplying by it turns a direction.


def as_points(pairs: ArrayLike) -> Points:
    try:
        array = np.array(pairs, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        array = np.empty(0)
    if array.ndim != 2 or array.shape[1] != 2 or not np.isfinite(array).all():
        raise ValueError("points are given as [x, y], in finite numbers")
    return array.view(np.complex128)[:, 0]


def as_pairs(points: ArrayLike) -> Floats:
    return np.ascontiguousarray(points, dtype=np.complex128).view(np.float64).reshape(-1, 2)


def line(points: ArrayLike) -> shapely.LineString:
    return shapely.LineString(as_pairs(points))


def points_of(geometry: shapely.Geometry) -> Points:
    return np.asarray(shapely.get_coordinates(geometry) @ [1, 1j])


def to_edges(points: Points, size: tuple[float, float]) -> Floats:
    """Rows for the left, top, right and bottom of the sheet."""
    return np.array([points.real, points.imag, size[0] - points.real, size[1] - points.imag])


def leftward_angle(first: complex, second: complex) -> float:
    """How far to turn left from one direction to the other: from 0 up to a full turn."""
    return float(np.angle(first / second)) % math.tau


def bisector(first: complex, second: complex) -> complex:
    """The unit direction that is halfway through that turn."""
    return first / abs(first) * complex(LEFT ** (leftward_angle(first, second) / math.pi))


def is_clockwise(ring: Points) -> bool:
    around = ring - ring[0]
    return bool((around[:-1].conj() * around[1:]).imag.sum() > 0)


def lengths_along(points: Points) -> Floats:
    return np.concatenate([[0], np.abs(np.diff(points)).cumsum()])


def without_repeats(points: Points) -> Points:
    return points[np.flatnonzero(np.diff(points, prepend=np.nan) != 0)]


def interpolate(at: Any, marks: NDArray[Any], points: Points) -> Any:
    return np.interp(at, marks, points)


def evenly_spaced(points: Points, spacing: float) -> Points:
    along = lengths_along(points)
    count = max(2, math.ceil(along[-1] / spacing)) + 1
    spaced: Points = interpolate(np.linspace(0, along[-1], count), along, points)
    return spaced


def offsets(points: Points | complex, tails: Points, heads: Points) -> Points:
    """To each point from the nearest place on its segment."""
    span, offset = heads - tails, points - tails
    share = np.clip((offset / span).real, 0, 1)
    return np.asarray(offset - share * span)
