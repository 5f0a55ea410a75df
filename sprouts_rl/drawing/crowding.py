"""How much room each part of a drawing should have, and how much it has."""

import math
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from sprouts_rl.drawing.drawing import Drawing
from sprouts_rl.drawing.mesh import Mesh
from sprouts_rl.drawing.neighbours import Gaps, Neighbours
from sprouts_rl.drawing.plane import Floats, Indices, to_edges

# In gaps. Where no move is left to draw there only has to be room to see, so such regions give
# way as ink and its gaps fill the sheet.
_FILLED, _IN_DEAD_REGIONS = (0.6, 1.0), (0.85, 0.55)
_AROUND_LIVE_SPOTS, _AROUND_DEAD_SPOTS = 0.88, 0.55
_FROM_THE_EDGE = 0.7
_HALF_A_LOOP, _TWO_ARMS = 2.4, 1.0

# Two places on joined ink should be this share as far apart as the way along it. That rounds
# hairpins, and opens the angles at a spot towards 120 degrees.
_STRAIGHTNESS = 0.85


class Needs(NamedTuple):
    sides: Floats  # The left and the right of each strand.
    lengths: Floats  # By strand: tension would close up a loop that holds nothing.
    spots: Floats  # Two spots need the sum of theirs between them.
    gap: float  # No side needs more.

    @classmethod
    def of(cls, drawing: Drawing, gap: float) -> Self:
        in_play: set[tuple[int, int]] = set()  # From spot to spot, with a live region on the left.
        for region in drawing.regions:
            corners = [corner for boundary in region for corner in boundary if corner.is_open]
            count = sum(drawing.lives[spot - 1] for spot in {corner.spot for corner in corners})
            if (len(corners) if drawing.has_crosses else count) >= 2:
                for boundary in region:
                    in_play.update(pairwise(c.spot - 1 for c in (*boundary, boundary[0])))
        ends = [strand[:2] for strand in drawing.strands]
        is_live = [(step in in_play, step[::-1] in in_play) for step in ends]
        spots = np.where(drawing.lives, _AROUND_LIVE_SPOTS, _AROUND_DEAD_SPOTS)
        filled = drawing.ink.length * gap / math.prod(drawing.size)
        sides = np.where(is_live, 1, np.interp(filled, _FILLED, _IN_DEAD_REGIONS))
        is_loop = np.repeat([move.start.spot == move.end.spot for move in drawing.moves], 2)
        lengths = np.pad(is_loop, (0, len(drawing.arms))) * sides.min(axis=1) * _HALF_A_LOOP
        if drawing.has_crosses:
            lengths[: len(is_loop)] += _TWO_ARMS
        return cls(gap * sides, drawing.gap * lengths, gap * spots, gap)

    def of_strands(self, strands: Indices) -> Self:
        return self._replace(sides=self.sides[strands], lengths=self.lengths[strands])


class Crowding:
    """It holds for as long as the neighbours do."""

    def __init__(self, mesh: Mesh, near: Neighbours, needs: Needs) -> None:
        self._mesh, self.from_edge = mesh, _FROM_THE_EDGE * needs.gap
        tautness = 1 - needs.lengths / np.bincount(mesh.segment_strands, mesh.lengths)
        self.tautness = tautness.clip(min=-0.5)[mesh.segment_strands]  # Below 0 it should grow.
        self.spots = count = len(needs.spots)
        spans = mesh.points[near.heads] - mesh.points[near.tails]
        is_right = (near.first_gaps.offsets * spans.conj()).imag > 0
        sides = needs.sides[mesh.segment_strands[near.segments], is_right.astype(np.intp)]
        self.from_ink = np.minimum(sides, _STRAIGHTNESS * _ways(mesh, near, count))
        between = needs.spots[:, None] + needs.spots
        distances = np.abs(mesh.points[:count, None] - mesh.points[:count])
        is_near = (distances > 0) & (distances < 1.4 * between)
        self.spot_pairs, self.between_spots = np.argwhere(is_near).T, between[is_near]

    def ease(self, gaps: Gaps, size: tuple[float, float]) -> float:
        """In the tightest place: the share that it has of the room that it should have."""
        points = self._mesh.points
        first, second = self.spot_pairs
        squeezes = (
            self.from_ink / gaps.widths,
            self.between_spots / np.abs(points[first] - points[second]),
            self.from_edge / to_edges(points, size),
        )
        return 1 / max(float(squeeze.max(initial=1)) for squeeze in squeezes)


def _ways(mesh: Mesh, near: Neighbours, spots: int) -> Floats:
    """For each pair, the way along the ink: on one strand, or on two that share a spot."""
    trail, strands = mesh.points[mesh.trail], mesh.strand_of
    along = np.abs(np.diff(trail, prepend=trail[:1])).cumsum()
    to_ends = along - along[mesh.is_first][strands], along[mesh.is_last][strands] - along
    ends = mesh.ends.T[:, strands]

    places = np.zeros(len(mesh.points), dtype=np.intp)
    places[mesh.trail] = np.arange(len(trail))
    is_spot, here = near.vertices < spots, places[near.vertices]
    before = np.flatnonzero(~mesh.is_last)[near.segments]
    on_strand = np.maximum(along[before] - along[here], along[here] - along[before + 1])
    ways = np.where(~is_spot & (strands[here] == strands[before]), on_strand, np.inf)
    far_ends = [(ends[end][before], to_ends[end][before + end]) for end in (0, 1)]
    for end in (0, 1):
        # A spot is on no one strand: it is both of its own ends.
        spot = np.where(is_spot, near.vertices, ends[end][here])
        to_spot = np.where(is_spot, 0, to_ends[end][here])
        for far_spot, from_spot in far_ends:
            np.minimum(ways, to_spot + from_spot, out=ways, where=spot == far_spot)
    return ways
