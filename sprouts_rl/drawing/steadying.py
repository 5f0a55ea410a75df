"""Taking the tremor out of a stroke, and the scrawl at its ends."""

from collections.abc import Iterator

import numpy as np
import shapely

from sprouts_rl.drawing.plane import Points, as_pairs, evenly_spaced, without_repeats

# In reaches: how much to cut from each end of a stroke, and the tremor to smooth away.
_STEADYING = np.array([(1, 0.5), (0.5, 0.4), (0.3, 0.2), (0, 0)])


def between_tips(stroke: Points, tips: Points, crosses: Points) -> Points:
    """Less what it drew over the arms."""
    for tip, cross in zip(tips, crosses, strict=True):
        stroke = outside(stroke, cross, abs(tip - cross))[::-1]
    return np.concatenate([tips[:1], stroke, tips[1:]])


def steadied_readings(
    stroke: Points, start: complex, end: complex, reach: float
) -> Iterator[Points]:
    """Ever more literal readings, since a tidy one may touch what the hand got round."""
    dense = evenly_spaced(stroke, reach / 12)
    for radius, step in reach * _STEADYING:
        if radius:
            inner = _thinned(outside(outside(dense, start, radius)[::-1], end, radius)[::-1], step)
        else:
            inner = stroke[1:-1]
        if start == end and (len(inner) < 2 or np.abs(inner - start).max() <= reach / 2):
            continue
        points = without_repeats(np.concatenate([[start], inner, [end]]))
        for _ in range(2 if step else 0):
            points[2:-2] += (points[1:-3] + points[3:-1] - 2 * points[2:-2]) / 4
        yield points


def cuts_past_a_spot(spots: Points, stroke: Points, steadied: Points) -> bool:
    between = shapely.Polygon(as_pairs(np.concatenate([stroke, steadied[::-1]])))
    return bool(shapely.contains_xy(between, as_pairs(spots)).any())


def outside(points: Points, centre: complex, radius: float) -> Points:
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
