"""What self-play produces and the learner consumes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from sprouts_rl.game import Position
from sprouts_rl.nets.valuations import CLASSES, Valuation

__all__ = ["CLASSES", "MOVES_PER_SAMPLE", "NO_MOVE", "Samples", "Valuation"]

MOVES_PER_SAMPLE = 12
NO_MOVE = -1


@dataclass(frozen=True)
class Samples:
    """Positions with the values to learn for them, and for some of their moves.

    Under the `nimber` valuation each position is one land, and the classes are nimbers. Under
    `outcome` the classes are lost and won. Values are probabilities, for the player to move.
    """

    valuation: Valuation
    positions: list[Position]
    values: NDArray[np.float32]  # [positions, classes]
    moves: NDArray[np.int32]  # [positions, MOVES_PER_SAMPLE], a `RatedMove.move_id` or NO_MOVE.
    move_values: NDArray[np.float32]  # [positions, MOVES_PER_SAMPLE, classes]

    @staticmethod
    def merged(parts: Sequence["Samples"]) -> "Samples":
        """Each position once, with the first row that it has."""
        positions = [position for part in parts for position in part.positions]
        columns = zip(*((part.values, part.moves, part.move_values) for part in parts), strict=True)
        values, moves, move_values = map(np.concatenate, columns)
        first_rows: dict[Position, int] = {}
        is_first = [first_rows.setdefault(p, row) == row for row, p in enumerate(positions)]
        samples = Samples(parts[0].valuation, positions, values, moves, move_values)
        return samples.select(np.array(is_first, bool))

    def __len__(self) -> int:
        return len(self.positions)

    def select(self, wanted: NDArray[np.bool_]) -> "Samples":
        """The rows for which `wanted` is true."""
        positions = list(compress(self.positions, wanted))
        columns = self.values[wanted], self.moves[wanted], self.move_values[wanted]
        return Samples(self.valuation, positions, *columns)

    def with_more(self, positions: list[Position], values: NDArray[np.float32]) -> "Samples":
        """These rows and then new ones, which have no values for their moves."""
        more = (0, len(positions))
        return Samples(
            self.valuation,
            self.positions + positions,
            np.concatenate([self.values, values]),
            np.pad(self.moves, (more, (0, 0)), constant_values=NO_MOVE),
            np.pad(self.move_values, (more, (0, 0), (0, 0))),
        )
