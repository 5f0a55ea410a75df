"""What a network makes of any positions: sums of lands, finished games, and moves."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import torch
from torch import Tensor

from sprouts_rl.game import Position
from sprouts_rl.nets.valuations import CLASSES, Valuation

_POSITIONS_AT_ONCE = 512


class Prediction(NamedTuple):
    """All of it is for the player to move."""

    win_chance: Tensor  # [positions]
    nimbers: Tensor | None  # [positions, 16], probabilities. None unless it plays by nimbers.
    moves: list[Tensor] | None  # For each position, the chance that each child is a winning move.


def predict(
    rate: Callable[[Sequence[Position]], Tensor],
    valuation: Valuation,
    positions: Sequence[Position],
    *,
    moves: bool,
) -> Prediction:
    """`rate` gives the probabilities of single lands, or for `outcome` of unfinished positions."""
    values = _values(rate, valuation, positions)
    move_chances = None
    if moves:
        children = [position.children() for position in positions]
        lost = _values(rate, valuation, list(chain.from_iterable(children)))[:, 0]
        move_chances = list(torch.split(lost, [len(each) for each in children]))
    return Prediction(1 - values[:, 0], values if valuation == "nimber" else None, move_chances)


def _values(
    rate: Callable[[Sequence[Position]], Tensor],
    valuation: Valuation,
    positions: Sequence[Position],
) -> Tensor:
    parts = [_parts(position, valuation) for position in positions]
    distinct = list(dict.fromkeys(chain.from_iterable(parts)))
    rated: dict[Position, Tensor] = {}
    for first in range(0, len(distinct), _POSITIONS_AT_ONCE):
        batch = distinct[first : first + _POSITIONS_AT_ONCE]
        rated |= zip(batch, rate(batch), strict=True)

    classes = torch.arange(CLASSES[valuation])
    xor_table = classes[:, None] ^ classes
    values = torch.zeros(len(positions), len(classes))
    for value, position, its_parts in zip(values, positions, parts, strict=True):
        value[int(position.is_over and position.rules == "misere")] = 1
        for part in its_parts:
            value[:] = rated[part][xor_table] @ value
    return values.clamp_(0, 1)


def _parts(position: Position, valuation: Valuation) -> list[Position]:
    if valuation == "outcome":
        return [] if position.is_over else [position]
    return [land for land, count in Counter(position.lands()).items() if count % 2]  # Pairs cancel.
