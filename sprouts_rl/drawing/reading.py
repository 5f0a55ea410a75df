"""Which move a legal curve makes."""

from collections import deque
from typing import NamedTuple

import numpy as np
import shapely

from sprouts_rl.drawing.drawing import Drawing
from sprouts_rl.drawing.plane import Points, as_pairs, is_clockwise, leftward_angle
from sprouts_rl.game import Corner, Move


class Reading(NamedTuple):
    move: Move
    points: Points  # From centre to centre. A loop may have been turned round.


def read_move(drawing: Drawing, start: int, end: int, points: Points) -> Reading:
    """The points run between these two nodes, and touch nothing."""
    if start == end and _has_curve_on_its_right(drawing, start, points):
        points = points[::-1]
    first = _corner(drawing, start, points[1] - points[0])
    last = _corner(drawing, end, points[-2] - points[-1])
    points = between_centres(drawing, first, last, points)
    return Reading(Move(first, last, _on_the_right(drawing, first, last, points)), points)


def between_centres(drawing: Drawing, start: Corner, end: Corner, points: Points) -> Points:
    """A curve between two arms takes them in."""
    if not drawing.has_crosses:
        return points
    return np.concatenate([[drawing.spots[start.spot - 1]], points, [drawing.spots[end.spot - 1]]])


def _has_curve_on_its_right(drawing: Drawing, node: int, loop: Points) -> bool:
    """A move's loop has the spot's earlier curve on its left."""
    ray = drawing.opening(Corner(node + 1)).ray
    out, back = loop[1] - loop[0], loop[-2] - loop[-1]
    return ray is not None and leftward_angle(back, ray) < leftward_angle(back, out)


def _corner(drawing: Drawing, node: int, direction: complex) -> Corner:
    if drawing.has_crosses:
        return drawing.arm_at(node)
    if drawing.lives[node] > 1:
        return Corner(node + 1)
    sides = Corner(node + 1, 0), Corner(node + 1, 1)
    return min(sides, key=lambda side: leftward_angle(drawing.opening(side).ray or 1, direction))


def _on_the_right(drawing: Drawing, start: Corner, end: Corner, points: Points) -> tuple[int, ...]:
    others = [boundary for boundary in drawing.region_of(start) if start not in boundary]
    if not others or any(end in boundary for boundary in others):
        return ()
    # Any way back will do: it stays on its own boundary's ink, which the others do not touch.
    ring = np.concatenate([points, *_way_along_ink(drawing, end.spot - 1, start.spot - 1)])
    names = np.array(sorted(min(boundary).spot for boundary in others))
    inside = shapely.contains_xy(
        shapely.Polygon(as_pairs(ring)), as_pairs(drawing.spots[names - 1])
    )
    return tuple(names[inside == is_clockwise(ring)].tolist())


def _way_along_ink(drawing: Drawing, origin: int, goal: int) -> list[Points]:
    exits: dict[int, list[tuple[int, Points]]] = {}
    for tail, head, points in drawing.strands:
        exits.setdefault(tail, []).append((head, points))
        exits.setdefault(head, []).append((tail, points[::-1]))
    ways: dict[int, list[Points]] = {origin: []}
    waiting = deque([origin])
    while goal not in ways:
        node = waiting.popleft()
        for neighbour, points in exits[node]:
            if neighbour not in ways:
                ways[neighbour] = [*ways[node], points]
                waiting.append(neighbour)
    return ways[goal]
