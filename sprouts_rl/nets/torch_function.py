"""A torch network as the core's search calls it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sprouts_rl.nets.encoding import Arrays, concatenate, count_positions
from sprouts_rl.nets.valuations import Valuation

if TYPE_CHECKING:
    from sprouts_rl.nets.model import Network


class TorchFunction:
    """Gives probabilities for a graph's moves or, if it has none, for its positions."""

    def __init__(self, network: "Network", valuation: Valuation) -> None:
        self._network = network
        self._valuation: Valuation = valuation

    def __call__(self, graph: Arrays) -> NDArray[np.float32]:
        values, moves = self._network.probabilities(graph, self._valuation)
        return moves if len(moves) else values

    def of_each(self, graphs: Sequence[Arrays]) -> list[NDArray[np.float32]]:
        """In one forward pass."""
        values, moves = self._network.probabilities(concatenate(graphs), self._valuation)
        values_of_each = np.split(
            values, np.cumsum([count_positions(g) for g in graphs[:-1]], dtype=int)
        )
        moves_of_each = np.split(
            moves, np.cumsum([len(g["move_from"]) for g in graphs[:-1]], dtype=int)
        )
        return [m if len(m) else v for v, m in zip(values_of_each, moves_of_each, strict=True)]
