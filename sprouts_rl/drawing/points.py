"""Pictures take points as complex numbers, x + yj. The core and JSON take them as [x, y]."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.complex128]
Pairs = NDArray[np.float64]

NO_PAIRS = np.empty((0, 2))


def checked_pairs(pairs: ArrayLike) -> Pairs:
    try:
        array = np.array(pairs, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError):
        array = np.empty(0)
    if array.ndim != 2 or array.shape[1] != 2 or not np.isfinite(array).all():
        raise ValueError("points are given as [x, y], in finite numbers")
    return array


def as_points(pairs: Pairs) -> Points:
    return pairs.view(np.complex128)[:, 0]


def as_pairs(points: ArrayLike) -> Pairs:
    return np.ascontiguousarray(points, dtype=np.complex128).view(np.float64).reshape(-1, 2)
