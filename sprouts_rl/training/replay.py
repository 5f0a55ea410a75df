"""The most recent samples, stored small."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import _sprouts_core as core
import numpy as np
from numpy.typing import NDArray

from sprouts_rl.nets.tensor_file import Tensors, check_like, count_in
from sprouts_rl.nets.valuations import CLASSES, Valuation
from sprouts_rl.training.land_codes import checked_codes, joined_codes, split_codes
from sprouts_rl.training.samples import MOVES_PER_SAMPLE, NO_MOVE, Samples

# Early samples come from a network that knew little, so they are dropped before the ring is full.
_RECENT_SHARE = 0.3


class Batch(NamedTuple):
    """One worker's part of a batch."""

    valuation: Valuation
    arrays: dict[str, NDArray[Any]]  # For `Graph.from_arrays`.
    values: NDArray[np.float32]  # [positions, classes]
    move_values: NDArray[np.float32]  # [moves, classes]
    all_positions: int  # In all the parts together.
    all_moves: int
    # If given, `move_values` is instead a policy for each position: [positions, the most moves].
    move_counts: NDArray[np.int64] | None = None


def compact(played: Sequence[Samples]) -> Tensors:
    """Samples of one valuation, as a buffer stores them and as they travel between workers."""
    values = np.concatenate([samples.values for samples in played])
    moves = np.concatenate([samples.moves for samples in played]).astype(np.int32)
    move_values = np.concatenate([samples.move_values for samples in played])
    if not (_are_probabilities(values) and _are_probabilities(move_values[moves != NO_MOVE])):
        raise FloatingPointError(
            "self-play gave values that are not finite probabilities. Check your own target,"
            " encoder or self-play, or go on with a lower learner.learning_rate"
        )
    return {
        **joined_codes([position._code for samples in played for position in samples.positions]),
        "values": values.astype(np.float16),
        "moves": moves,
        "move_values": np.rint(255 * move_values).astype(np.uint8),
    }


def _are_probabilities(rows: NDArray[np.float32]) -> bool:
    return bool((rows >= 0).all() and np.allclose(rows.sum(axis=1), 1, atol=0.05))


class ReplayBuffer:
    """A ring. Graphs are encoded again for each batch, which takes far less than storing them."""

    def __init__(self, capacity: int, valuation: Valuation, rules: str) -> None:
        classes = CLASSES[valuation]
        self._capacity = capacity
        self._valuation = valuation
        self._rules = rules
        self._added = 0
        self._codes: list[bytes] = []
        self._columns: Tensors = {
            "values": np.zeros((capacity, classes), np.float16),
            "moves": np.zeros((capacity, MOVES_PER_SAMPLE), np.int32),
            "move_values": np.zeros((capacity, MOVES_PER_SAMPLE, classes), np.uint8),
        }

    def __len__(self) -> int:
        return len(self._codes)

    def add(self, samples: Tensors) -> None:
        """As `compact` gives them."""
        kept = slice(-self._capacity, None)
        codes = split_codes(samples)[kept]
        slots = (self._added + np.arange(len(codes))) % self._capacity
        self._added += len(codes)
        self._codes += [b""] * (min(self._added, self._capacity) - len(self._codes))
        for slot, code in zip(slots.tolist(), codes, strict=True):
            self._codes[slot] = code
        for name, column in self._columns.items():
            column[slots] = samples[name][kept]

    def batch(self, size: int, rng: np.random.Generator, part: int = 0, parts: int = 1) -> Batch:
        """Workers that draw with the same random state get the parts of one batch."""
        window = min(len(self), math.ceil(_RECENT_SHARE * self._added))
        rows = (self._added - 1 - rng.integers(window, size=size)) % self._capacity
        all_moves = int(np.count_nonzero(self._columns["moves"][rows] != NO_MOVE))
        if parts > 1:  # Dealt out by size, so that no worker waits long for another.
            rows = rows[np.argsort([len(self._codes[row]) for row in rows], kind="stable")]
            rows = rows[part::parts]
        moves = self._columns["moves"][rows]
        codes = [self._codes[row] for row in rows.tolist()]
        move_values = self._columns["move_values"][rows][moves != NO_MOVE].astype(np.float32)
        return Batch(
            self._valuation,
            core.encode(codes, self._rules, moves.astype(np.int64)),
            self._columns["values"][rows].astype(np.float32),
            move_values / move_values.sum(axis=1, keepdims=True),
            size,
            all_moves,
        )

    def state(self) -> Tensors:
        return {
            **{name: column[: len(self)] for name, column in self._columns.items()},
            **joined_codes(self._codes),
            "added": np.array(self._added),
        }

    def restore(self, state: Tensors) -> None:
        added = count_in(state, "added")
        rows = min(added, self._capacity)
        columns = {name: column[:rows] for name, column in self._columns.items()}
        check_like(state, columns | {"lengths": np.empty(rows, np.int32)})
        self._codes, self._added = checked_codes(state), added
        if not state["move_values"][state["moves"] != NO_MOVE].any(axis=1).all():
            raise ValueError("a move has no value")
        for name, column in columns.items():
            column[:] = state[name]
