"""What shapes the ink: curves pull taut and resist bending, and what is too near pushes apart."""

import numpy as np

from sprouts_rl.drawing.crowding import Crowding
from sprouts_rl.drawing.mesh import Mesh
from sprouts_rl.drawing.neighbours import Gaps, Neighbours
from sprouts_rl.drawing.plane import Floats, Indices, Points, to_edges

_INK_PUSH, _SPOT_PUSH, _EDGE_PUSH, _SEGMENT_PUSH = 0.2, 0.6, 0.5, 0.5
_SHORTEST = 0.5  # In segments. One that shrank to nothing would leave its ends no room to move.
_BENDING, _GROWTH, _ARM_SPRING = 0.5, 0.45, 2.5
_INWARDS = np.array([1, 1j, -1, -1j])
_QUARTER_TURNS = 1j ** np.arange(4)


class Forces:
    """They hold for as long as the neighbours do. `segment` and `arm` are lengths to aim for."""

    def __init__(
        self, mesh: Mesh, near: Neighbours, crowding: Crowding, segment: float, arm: float
    ) -> None:
        self._mesh, self._near, self._crowding = mesh, near, crowding
        self._segment, self._arm = segment, arm
        # So that ink pushes as hard however finely it is divided.
        lengths = mesh.lengths / segment
        masses = np.bincount(mesh.tails, lengths, len(mesh.points))
        masses[: mesh.node_count] = 1
        masses[: crowding.spots] = 2
        self._weights = _INK_PUSH * masses[near.vertices] * lengths[near.segments]
        short = np.array([mesh.tails, mesh.heads])[:, lengths < 1.5 * _SHORTEST]
        self._short_segments = np.hstack([short, short[::-1]])
        self._bends = _stars(mesh, 2)
        centres, tips = _stars(mesh, 4)
        order = np.angle(mesh.points[tips] - mesh.points[centres, None]).argsort()
        self._crosses = centres, np.take_along_axis(tips, order, axis=1)

    def steps(self, gaps: Gaps, size: tuple[float, float], tension: float) -> Points:
        """By vertex: its force over its stiffness, so that tight places do not rattle."""
        self._forces = np.zeros_like(self._mesh.points)
        self._stiffness = np.full(len(self._forces), 0.5)
        self._push_ink_apart(gaps)
        self._push_pairs_apart(self._crowding.spot_pairs, self._crowding.between_spots, _SPOT_PUSH)
        self._push_pairs_apart(self._short_segments, _SHORTEST * self._segment, _SEGMENT_PUSH)
        self._push_from_edges(size)
        self._pull_and_straighten(tension)
        self._square_crosses()
        return np.asarray(self._forces / self._stiffness)

    def _apply(self, vertices: Indices, forces: Points, stiffness: Floats | float) -> None:
        np.add.at(self._forces, vertices, forces)
        np.add.at(self._stiffness, vertices, stiffness)

    def _barrier(
        self, widths: Floats, wanted: Floats | float, weights: Floats | float
    ) -> tuple[Floats, Floats]:
        """A push that has no bound as a width nears zero, and how steeply it rises."""
        squeeze = (wanted / widths) ** 2
        scale = weights * self._segment * (squeeze > 1)
        return scale * (squeeze - 1), 1.5 * scale * squeeze / widths

    def _push_ink_apart(self, gaps: Gaps) -> None:
        near, wanted = self._near, self._crowding.from_ink
        on = np.flatnonzero(gaps.widths < wanted)
        widths, shares = gaps.widths[on], gaps.shares[on]
        strengths, stiffness = self._barrier(widths, wanted[on], self._weights[on])
        pushes = gaps.offsets[on] * (strengths / widths)
        self._apply(near.vertices[on], pushes, stiffness)
        self._apply(near.tails[on], (shares - 1) * pushes, (1 - shares) * stiffness)
        self._apply(near.heads[on], -shares * pushes, shares * stiffness)

    def _push_pairs_apart(self, pairs: Indices, wanted: Floats | float, weight: float) -> None:
        """Two rows of vertices, with each pair both ways round."""
        first, second = pairs
        apart = self._mesh.points[first] - self._mesh.points[second]
        strengths, stiffness = self._barrier(abs(apart), wanted, weight)
        self._apply(first, np.asarray(np.sign(apart) * strengths), stiffness)

    def _push_from_edges(self, size: tuple[float, float]) -> None:
        margins = to_edges(self._mesh.points, size)
        edges, on = np.nonzero(margins < self._crowding.from_edge)
        strengths, stiffness = self._barrier(
            margins[edges, on], self._crowding.from_edge, _EDGE_PUSH
        )
        self._apply(on, _INWARDS[edges] * strengths, stiffness)

    def _pull_and_straighten(self, tension: float) -> None:
        mesh, points = self._mesh, self._mesh.points
        tautness = self._crowding.tautness
        springs = tautness * np.where(tautness > 0, tension, _GROWTH)
        pulls = springs * (points[mesh.heads] - points[mesh.tails])
        self._apply(mesh.tails, pulls, tension * 0.7)
        self._apply(mesh.heads, -pulls, tension * 0.7)
        here, (before, after) = self._bends[0], self._bends[1].T
        bends = _BENDING * (points[before] + points[after] - 2 * points[here])
        self._apply(here, 2 * bends, 4 * _BENDING)
        self._apply(before, -bends, _BENDING)
        self._apply(after, -bends, _BENDING)

    def _square_crosses(self) -> None:
        centres, tips = self._crosses
        if not centres.size:
            return
        arms = self._mesh.points[tips] - self._mesh.points[centres, None]
        turns = np.sign((np.sign(arms) / _QUARTER_TURNS).sum(axis=1, keepdims=True))
        pulls = _ARM_SPRING * (self._arm * turns * _QUARTER_TURNS - arms)
        self._apply(tips.ravel(), pulls.ravel(), _ARM_SPRING)
        self._apply(centres, -pulls.sum(axis=1), 4 * _ARM_SPRING)


def _stars(mesh: Mesh, rays: int) -> tuple[Indices, Indices]:
    """The vertices that have so many neighbours, and a row of those for each."""
    centres, tips = np.concatenate([[mesh.tails, mesh.heads], [mesh.heads, mesh.tails]], axis=1)
    chosen = np.flatnonzero(np.bincount(centres)[centres] == rays)
    chosen = chosen[centres[chosen].argsort(kind="stable")]
    return centres[chosen[::rays]], tips[chosen].reshape(-1, rays)
