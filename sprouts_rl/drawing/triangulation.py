"""A Delaunay triangulation that has every wall among its edges."""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.spatial import Delaunay

from sprouts_rl.drawing.drawing import Opening
from sprouts_rl.drawing.plane import Indices, Mask, Points, as_pairs

_MOST_SPLITTINGS = 40
_MOST_CUTS = 5000


class TooTight(ValueError):
    def __init__(self) -> None:
        super().__init__("the curves are too close together to draw between them")


class Triangulation:
    """Dart 3t + k is the side of triangle t that leaves its vertex k, with t on its left.

    The walls at a vertex divide the darts that leave it into *wedges*.
    """

    def __init__(self, points: Points, walls: Indices, triangles: Indices) -> None:
        self.points, self.walls, self._triangles = points, walls, triangles
        darts = np.arange(triangles.size)
        self.following = darts - darts % 3 + (darts + 1) % 3
        self.tails = triangles.ravel()
        self.heads = self.tails[self.following]
        keys = self._keys(self.tails, self.heads)
        self._by_key = keys.argsort()
        self._sorted_keys = keys[self._by_key]

    @classmethod
    def conforming(cls, points: Points, walls: Indices) -> Self:
        """Splits the walls that are not edges until they are. Vertices keep their indices."""
        most_points = 2 * len(points) + _MOST_CUTS
        for _ in range(_MOST_SPLITTINGS):
            triangles = Delaunay(as_pairs(points)).simplices[:, ::-1].astype(np.intp)
            attempt = cls(points, walls, triangles)
            is_missing = attempt._darts(*walls.T) < 0
            if not is_missing.any():
                return attempt
            old, new = np.sort(walls[is_missing]).T
            spans = points[new] - points[old]
            if len(points) > most_points or not spans.all():
                break
            # At a power of two from the older end, or two walls at a sharp angle never settle.
            cuts = points[old] + spans / abs(spans) * 2 ** np.round(np.log2(abs(spans) / 2))
            added = len(points) + np.arange(len(cuts))
            points = np.concatenate([points, cuts])
            walls = np.vstack([walls[~is_missing], np.c_[old, added], np.c_[added, new]])
        raise TooTight

    def with_walls(self, darts: Sequence[int]) -> "Triangulation":
        walls = np.c_[self.tails[darts], self.heads[darts]]
        return Triangulation(self.points, np.vstack([self.walls, walls]), self._triangles)

    def with_wall_along(self, start: int, inner: Points, end: int) -> "Triangulation":
        chain = np.r_[start, len(self.points) + np.arange(len(inner)), end]
        walls = np.vstack([self.walls, np.c_[chain[:-1], chain[1:]]])
        return self.conforming(np.concatenate([self.points, inner]), walls)

    @cached_property
    def is_wall(self) -> Mask:
        is_wall = np.zeros(len(self.tails), dtype=bool)
        is_wall[self._darts(*self.walls.T)] = is_wall[self._darts(*self.walls.T[::-1])] = True
        return is_wall

    @cached_property
    def gates(self) -> tuple[Indices, Indices]:
        """The darts that a curve may cross, and the same edges from the other side."""
        twins = self._darts(self.heads, self.tails)
        darts = np.flatnonzero(~self.is_wall & (twins >= 0))
        return darts, twins[darts]

    @cached_property
    def wedges(self) -> Indices:
        """By dart."""
        darts, twins = self.gates
        return _components(len(self.tails), darts, self.following[twins])

    @cached_property
    def faces(self) -> Indices:
        """By dart."""
        darts, twins = self.gates
        return _components(len(self._triangles), darts // 3, twins // 3).repeat(3)

    @cached_property
    def next_wedges(self) -> Indices:
        """By wedge: the next on a walk along the walls, with the face on the left."""
        following = np.arange(self.wedges.max() + 1)
        following[self.wedges[self.is_wall]] = self.wedges[self.following[self.is_wall]]
        return following

    @cached_property
    def boundaries(self) -> Indices:
        """By wedge: which of those walks it is on."""
        count = len(self.next_wedges)
        return _components(count, np.arange(count), self.next_wedges)

    def dart_at(self, opening: Opening) -> int:
        """One of its wedge."""
        leaves = self.tails == opening.node
        if opening.ray is None:
            return int(leaves.argmax())
        darts = np.flatnonzero(leaves & self.is_wall)
        spans = self.points[self.heads[darts]] - self.points[opening.node]
        return int(darts[np.abs(np.angle(spans / opening.ray)).argmin()])

    def way(self, origins: Mask, goals: Mask, gap: float) -> tuple[int, Points, int]:
        """A short and roomy one between two sets of darts: a vertex, points between, a vertex."""
        darts, twins = self.gates
        centres = self.points[self._triangles].mean(axis=1)
        widths = np.abs(self.points[self.heads[darts]] - self.points[self.tails[darts]])
        costs = np.abs(centres[darts // 3] - centres[twins // 3]) * (1 + gap / widths)
        graph = csr_array((costs, (darts // 3, twins // 3)), shape=(len(centres),) * 2)
        firsts, lasts = np.flatnonzero(origins), np.flatnonzero(goals)
        distances, previous, _ = dijkstra(
            graph, indices=firsts // 3, min_only=True, return_predecessors=True
        )
        last = lasts[distances[lasts // 3].argmin()]
        if np.isinf(distances[last // 3]):
            raise TooTight
        path = [last // 3]
        while previous[path[-1]] >= 0:
            path.append(previous[path[-1]])
        first = firsts[firsts // 3 == path[-1]][0]
        corners = self._triangles[path[::-1]]
        is_shared = (corners[:-1, :, None] == corners[1:, None, :]).any(axis=2)
        middles = (self.points[corners[:-1]] * is_shared).sum(axis=1) / 2
        return self.tails[first], middles if middles.size else centres[path], self.tails[last]

    def _keys(self, tails: Indices, heads: Indices) -> Indices:
        return tails * len(self.points) + heads

    def _darts(self, tails: Indices, heads: Indices) -> Indices:
        """-1 where there is none."""
        keys = self._keys(tails, heads)
        places = np.searchsorted(self._sorted_keys, keys) % len(self._sorted_keys)
        return np.where(self._sorted_keys[places] == keys, self._by_key[places], -1)


def _components(count: int, firsts: Indices, seconds: Indices) -> Indices:
    links = csr_array((np.ones(len(firsts)), (firsts, seconds)), shape=(count, count))
    return np.asarray(connected_components(links, directed=False)[1], dtype=np.intp)
