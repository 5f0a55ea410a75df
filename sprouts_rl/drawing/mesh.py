"""Ink as vertices and segments in flat arrays, which is the form that arithmetic is quick on."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from sprouts_rl.drawing.drawing import Strand
from sprouts_rl.drawing.plane import Floats, Indices, Mask, Points, interpolate


class Mesh:
    """The nodes are its first vertices. The *trail* lists the vertices of each strand in turn."""

    def __init__(self, nodes: Points, ends: Indices, trail: Points, strand_of: Indices) -> None:
        self.node_count, self.ends, self.strand_of = len(nodes), ends, strand_of
        self.is_first = np.diff(strand_of, prepend=-1) != 0
        self.is_last = np.roll(self.is_first, -1)
        self.is_inner = ~(self.is_first | self.is_last)
        self.points = np.concatenate([nodes, trail[self.is_inner]])
        self.velocities = np.zeros_like(self.points)
        self.trail = len(nodes) - 1 + self.is_inner.cumsum()
        self.trail[self.is_first], self.trail[self.is_last] = ends.T
        self.tails, self.heads = self.trail[~self.is_last], self.trail[~self.is_first]
        self.segment_strands = strand_of[~self.is_last]

    @classmethod
    def of(cls, nodes: Points, strands: Sequence[Strand]) -> Self:
        ends = np.array([strand[:2] for strand in strands], dtype=np.intp).reshape(-1, 2)
        trail = np.concatenate([nodes[:0], *(strand.points for strand in strands)])
        sizes = np.array([len(strand.points) for strand in strands], dtype=np.intp)
        return cls(nodes, ends, trail, np.repeat(np.arange(len(strands)), sizes))

    @property
    def nodes(self) -> Points:
        return self.points[: self.node_count]

    @property
    def lengths(self) -> Floats:
        return np.asarray(np.abs(self.points[self.heads] - self.points[self.tails]))

    def strands(self) -> list[Points]:
        return np.split(self.points[self.trail], np.flatnonzero(self.is_first)[1:])

    def split(self, pieces: Indices) -> "Mesh":
        """The same ink, with each segment in that many pieces."""
        counts = np.ones(len(self.trail), dtype=np.intp)
        counts[~self.is_last] = pieces
        source = np.repeat(np.arange(len(counts)), counts)
        piece = np.arange(len(source)) - (counts.cumsum() - counts)[source]
        return self._resampled(source + piece / counts[source])

    def without(self, dropped: Mask) -> "Mesh":
        """The mask is over the trail."""
        return self._resampled(np.flatnonzero(~dropped).astype(np.float64))

    def _resampled(self, places: Floats) -> "Mesh":
        if len(places) == len(self.trail):
            return self
        marks = np.arange(len(self.trail))
        trail = interpolate(places, marks, self.points[self.trail])
        mesh = Mesh(self.nodes, self.ends, trail, self.strand_of[places.astype(np.intp)])
        mesh.velocities[mesh.trail] = interpolate(places, marks, self.velocities[self.trail])
        return mesh
