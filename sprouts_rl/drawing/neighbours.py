"""What is near what in a mesh, and so how far each vertex can safely move."""

from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from sprouts_rl.drawing.mesh import Mesh
from sprouts_rl.drawing.plane import Floats, Indices, Mask, Points, as_pairs, to_edges

# If a vertex and a segment each move less than half of their distance, they cannot meet.
_SAFE_SHARE = 0.45
_ROUNDING = 1e-10  # Of the sheet. No gap closes to where arithmetic could no longer see it.
_MOST_PAIRS = 5_000_000


class Gaps(NamedTuple):
    """For each pair of a vertex and a segment."""

    offsets: Points  # To the vertex, from the nearest place on the segment.
    shares: Floats  # How far along the segment that place is.
    widths: Floats


class Neighbours:
    """The pairs of a vertex and a segment that are within reach, and of which some part moves.

    The list holds for `steps` safe steps: no other pair can meet in so few.
    """

    def __init__(self, mesh: Mesh, moves: Mask, reach: float, steps: int) -> None:
        self._mesh, self._moves, self._stride = mesh, moves, reach / steps
        middles = (mesh.points[mesh.tails] + mesh.points[mesh.heads]) / 2
        radius = reach + mesh.lengths.max(initial=0) / 2
        segment_moves = moves[mesh.tails] | moves[mesh.heads]
        vertices, segments = np.hstack(
            [
                near_pairs(mesh.points, moves, middles, np.ones_like(segment_moves), radius),
                near_pairs(mesh.points, ~moves, middles, segment_moves, radius),
            ]
        )
        is_apart = (vertices != mesh.tails[segments]) & (vertices != mesh.heads[segments])
        self.vertices, self.segments = vertices[is_apart], segments[is_apart]
        gaps = self.gaps()
        kept = np.flatnonzero(gaps.widths < reach)
        self.vertices, self.segments = self.vertices[kept], self.segments[kept]
        self.tails, self.heads = mesh.tails[self.segments], mesh.heads[self.segments]
        self.first_gaps = Gaps(gaps.offsets[kept], gaps.shares[kept], gaps.widths[kept])

    def gaps(self) -> Gaps:
        """As `plane.offsets` would give, but with one division for each segment, not each pair."""
        points, segments = self._mesh.points, self.segments
        tails = points[self._mesh.tails]
        spans = points[self._mesh.heads] - tails
        away = points[self.vertices] - tails[segments]
        shares = np.minimum(np.maximum((away * (1 / spans)[segments]).real, 0), 1)
        away -= shares * spans[segments]
        return Gaps(away, shares, np.abs(away))

    def safe_steps(self, gaps: Gaps, size: tuple[float, float]) -> Floats:
        """By vertex. All may move this far at once, any way, and the topology stays as it is."""
        points = self._mesh.points
        room = np.minimum(self._stride, to_edges(points, size).min(axis=0))
        for vertices in (self.vertices, self.tails, self.heads):
            np.minimum.at(room, vertices, gaps.widths)
        return np.asarray(_SAFE_SHARE * np.maximum(room - _ROUNDING * max(size), 0) * self._moves)


def near_pairs(firsts: Points, chosen: Mask, seconds: Points, also: Mask, radius: float) -> Indices:
    """Two rows of indices, into the chosen ones of each."""
    if not (chosen.any() and also.any()):
        return np.empty((2, 0), dtype=np.intp)
    first, second = (
        KDTree(as_pairs(points), balanced_tree=False, compact_nodes=False)
        for points in (firsts[chosen], seconds[also])
    )
    if first.n * second.n > _MOST_PAIRS and first.count_neighbors(second, radius) > _MOST_PAIRS:
        raise ValueError("the curves have too many points close together; thin them out")
    found = first.sparse_distance_matrix(second, radius, output_type="ndarray")
    return np.array([np.flatnonzero(chosen)[found["i"]], np.flatnonzero(also)[found["j"]]])
