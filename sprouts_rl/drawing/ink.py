"""Wet ink. It moves by steps so small that nothing can cross: the topology never changes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sprouts_rl.drawing.crowding import Crowding, Needs
from sprouts_rl.drawing.drawing import Drawing
from sprouts_rl.drawing.forces import Forces
from sprouts_rl.drawing.mesh import Mesh
from sprouts_rl.drawing.neighbours import Gaps, Neighbours
from sprouts_rl.drawing.plane import Floats, Mask, Points, offsets

_STEPS = 5  # In a round, for one search of the neighbours.
_MOMENTUM = 0.8
_SEGMENT = 0.55  # In gaps.
_LONGEST = 1.3  # In segments.


class Parts(NamedTuple):
    """By their indices in a drawing."""

    strands: Sequence[int]
    nodes: Sequence[int]


class WetInk:
    """The `wet` parts move, and the `dry` strands and all other nodes hold them in."""

    def __init__(self, drawing: Drawing, wet: Parts, dry: Sequence[int], needs: Needs) -> None:
        self._drawing, self._size = drawing, drawing.size
        self._gap, self._segment = needs.gap, _SEGMENT * needs.gap
        self._strands = np.array(sorted({*wet.strands, *dry}))
        self._is_wet = np.isin(self._strands, wet.strands)
        self._is_wet_node = np.isin(np.arange(len(drawing.nodes)), wet.nodes)
        self._needs = needs.of_strands(self._strands)
        self._mesh = Mesh.of(drawing.nodes, [drawing.strands[i] for i in self._strands])
        self._is_free_arm = self._mesh.ends[:, 1] >= len(drawing.spots)
        # By end of a strand. A curve must leave a dry cross by its arm as it is.
        self._keeps_arm = drawing.has_crosses & ~self._is_wet_node[self._mesh.ends]
        self._split_long_segments()

    @property
    def length(self) -> float:
        """Of what is wet, in gaps."""
        return float(self._mesh.lengths[self._is_wet[self._mesh.segment_strands]].sum() / self._gap)

    @property
    def vertices(self) -> int:
        return len(self._mesh.points)

    def ease(self) -> float:
        near = Neighbours(self._mesh, self._wet_vertices(), self._gap, steps=1)
        return self._ease(Crowding(self._mesh, near, self._needs), near.first_gaps)

    def flow(self, tension: float) -> float:
        """One round. Returns the ease."""
        mesh, size = self._mesh, self._size
        near = Neighbours(mesh, self._wet_vertices(), self._gap, _STEPS + 1)  # One is for drops.
        gaps, crowding = near.first_gaps, Crowding(mesh, near, self._needs)
        forces = Forces(mesh, near, crowding, self._segment, self._drawing.arm_length)
        for _ in range(_STEPS):
            steps = _MOMENTUM * mesh.velocities + forces.steps(gaps, size, tension)
            mesh.velocities = _at_most(steps, near.safe_steps(gaps, size))
            mesh.points += mesh.velocities
            gaps = near.gaps()
        ease = self._ease(crowding, gaps)
        self._drop_crowded_vertices(near.safe_steps(gaps, size))
        self._split_long_segments()
        return ease

    def coarsen(self) -> None:
        """To about the spacing that the forces are made for."""
        before = np.inf
        while self.vertices < 0.85 * before:
            before = self.vertices
            self._drop_crowded_vertices(self._safe_steps())

    def dried(self) -> Drawing:
        self._round_corners()
        strands = zip(self._strands.tolist(), self._mesh.strands(), self._is_wet, strict=True)
        moved = {index: points for index, points, is_wet in strands if is_wet}
        return self._drawing.moved(self._mesh.nodes, moved)

    def _ease(self, crowding: Crowding, gaps: Gaps) -> float:
        arms = self._mesh.lengths[self._is_free_arm[self._mesh.segment_strands]]
        return float((arms / self._drawing.arm_length).min(initial=crowding.ease(gaps, self._size)))

    def _wet_vertices(self) -> Mask:
        mesh = self._mesh
        is_wet = self._is_wet[mesh.strand_of]
        is_wet[np.flatnonzero(mesh.is_first)[self._keeps_arm[:, 0]] + 1] = False
        is_wet[np.flatnonzero(mesh.is_last)[self._keeps_arm[:, 1]] - 1] = False
        return np.concatenate([self._is_wet_node, is_wet[mesh.is_inner]])

    def _safe_steps(self) -> Floats:
        """For one short move, which needs no wide search."""
        near = Neighbours(self._mesh, self._wet_vertices(), self._segment / 2, steps=1)
        return near.safe_steps(near.first_gaps, self._size)

    def _end_segments(self, chosen: Mask) -> Mask:
        """By segment, from a mask of the two ends of each strand."""
        mesh = self._mesh
        at_tail, at_head = chosen[mesh.segment_strands].T
        is_first, is_last = mesh.is_first[~mesh.is_last], mesh.is_last[~mesh.is_first]
        return np.asarray(is_first & at_tail | is_last & at_head)

    def _split_long_segments(self) -> None:
        mesh = self._mesh
        pieces = np.ceil(mesh.lengths / (_LONGEST * self._segment)).astype(np.intp)
        pieces[np.bincount(mesh.segment_strands)[mesh.segment_strands] < 3] += 1
        pieces[self._is_free_arm[mesh.segment_strands] | self._end_segments(self._keeps_arm)] = 1
        self._mesh = mesh.split(pieces)

    def _drop_crowded_vertices(self, safe_steps: Floats) -> None:
        """Dropping a vertex is moving it onto the line between its neighbours."""
        mesh = self._mesh
        inner = np.flatnonzero(mesh.is_inner)
        before, here, after = (mesh.points[mesh.trail[inner + step]] for step in (-1, 0, 1))
        is_crowded = abs(here - before) + abs(after - here) < _LONGEST * self._segment
        is_crowded &= abs(offsets(here, before, after)) < safe_steps[mesh.trail[inner]]
        is_crowded &= np.bincount(mesh.strand_of)[mesh.strand_of[inner]] > 4
        dropped = np.zeros(len(mesh.trail), dtype=bool)
        dropped[inner] = is_crowded
        # Every other one of a run, since each counts on its neighbours staying.
        places = np.arange(len(dropped))
        dropped &= (places - np.maximum.accumulate(np.where(dropped, 0, places))) % 2 == 1
        self._mesh = mesh.without(dropped)

    def _round_corners(self) -> None:
        """Adds a vertex to each segment, by the four-point rule as far as that is safe."""
        mesh = self._mesh
        trail = mesh.points[mesh.trail]
        bends = np.where(mesh.is_inner, 2 * trail - np.roll(trail, 1) - np.roll(trail, -1), 0)
        bends = np.where(mesh.is_first, np.roll(bends, -1), bends)
        bends = np.where(mesh.is_last, np.roll(bends, 1), bends)
        is_split = self._is_wet[mesh.segment_strands]
        if self._drawing.has_crosses:  # Arms are straight, used or not.
            is_split &= ~self._end_segments(np.ones_like(self._keeps_arm))
        bulges = (bends[~mesh.is_last] + bends[~mesh.is_first])[is_split] / 16
        self._mesh = mesh = mesh.split(1 + is_split)
        added = mesh.tails[(1 + is_split).cumsum()[is_split] - 1]
        mesh.points[added] += _at_most(bulges, self._safe_steps()[added])


def _at_most(steps: Points, lengths: Floats) -> Points:
    return np.sign(steps) * np.minimum(np.abs(steps), lengths)
