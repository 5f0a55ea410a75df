"""What self-play produces and the learner consumes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from random import Random

import numpy as np
from numpy.typing import ArrayLike, NDArray

from sprouts_rl.game import Position
from sprouts_rl.nets.checkpoint import Checkpoint
from sprouts_rl.nets.valuations import CLASSES, Valuation

__all__ = ["CLASSES", "MOVES_PER_SAMPLE", "NO_MOVE", "Samples", "Valuation"]

MOVES_PER_SAMPLE = 12
NO_MOVE = -1


@dataclass(frozen=True)
class Samples:
    """Positions with the values to learn for them, and for some of their moves.

    Under the `nimber` valuation each position is one land, and the classes are nimbers. Under
    `outcome` the classes are lost and won. Values are probabilities, for the player to move.

    Attributes:
        valuation: what the values are of.
        positions: none of them finished.
        values: [positions, classes]
        moves: [positions, MOVES_PER_SAMPLE], each a `RatedMove.move_id` or NO_MOVE.
        move_values: [positions, MOVES_PER_SAMPLE, classes], of what each move leaves.
        policies: in place of those two, for each position a probability for each of its children.
        games: the games that they come from, if `save_games` is to have them.
        network: the weights that played, for a `target` that needs them.
    """

    valuation: Valuation
    positions: list[Position]
    values: NDArray[np.float32]
    moves: NDArray[np.int32]
    move_values: NDArray[np.float32]
    policies: list[NDArray[np.float32]] | None = None
    games: Sequence[Sequence[Position]] = ()
    network: Checkpoint | None = None

    @staticmethod
    def of_outcomes(
        positions: Sequence[Position],
        win_chances: ArrayLike,
        policies: Sequence[ArrayLike] | None = None,
    ) -> "Samples":
        """As AlphaZero has them: how the player to move fares, and perhaps what to play."""
        won, shape = np.asarray(win_chances, np.float32), (len(positions), MOVES_PER_SAMPLE)
        return Samples(
            "outcome",
            list(positions),
            np.stack([1 - won, won], axis=1),
            np.full(shape, NO_MOVE, np.int32),
            np.zeros((*shape, CLASSES["outcome"]), np.float32),
            None if policies is None else [np.asarray(policy, np.float32) for policy in policies],
        )

    def __len__(self) -> int:
        return len(self.positions)

    def random(self) -> Random:
        """A new generator for a target's draws, which a resumed run repeats.

        All the positions seed it, since any one of them recurs from game to game.
        """
        return Random(b"".join(position._code for position in self.positions))

    def select(self, wanted: NDArray[np.bool_]) -> "Samples":
        """The rows for which `wanted` is true."""
        return replace(
            self,
            positions=list(compress(self.positions, wanted)),
            values=self.values[wanted],
            moves=self.moves[wanted],
            move_values=self.move_values[wanted],
            policies=self.policies and list(compress(self.policies, wanted)),
        )

    def relabelled(self, classes: Mapping[Position, int]) -> "Samples":
        """With a certain value for each of its positions that has one of these classes."""
        values = self.values.copy()
        for row, position in zip(values, self.positions, strict=True):
            if position in classes:
                row[:] = np.arange(len(row)) == classes[position] % len(row)
        return replace(self, values=values)

    def with_more(self, positions: list[Position], values: NDArray[np.float32]) -> "Samples":
        """These rows and then new ones, which have no values for their moves."""
        more = (0, len(positions))
        return replace(
            self,
            positions=self.positions + positions,
            values=np.concatenate([self.values, values]),
            moves=np.pad(self.moves, (more, (0, 0)), constant_values=NO_MOVE),
            move_values=np.pad(self.move_values, (more, (0, 0), (0, 0))),
        )

    def with_labelled(self, classes: Mapping[Position, int]) -> "Samples":
        """These rows and then new ones, each of which is certain of its class."""
        certainties = np.eye(CLASSES[self.valuation], dtype=np.float32)
        return self.with_more(list(classes), certainties[list(classes.values())])

    @staticmethod
    def merged(parts: Sequence["Samples"]) -> "Samples":
        """Of several searches: each position once, with the first values that it has."""
        positions = [position for part in parts for position in part.positions]
        columns = zip(*((part.values, part.moves, part.move_values) for part in parts), strict=True)
        values, moves, move_values = map(np.concatenate, columns)
        games = [game for part in parts for game in part.games]
        first_rows: dict[Position, int] = {}
        is_first = [first_rows.setdefault(p, row) == row for row, p in enumerate(positions)]
        samples = Samples(parts[0].valuation, positions, values, moves, move_values, games=games)
        return samples.select(np.array(is_first, bool))
