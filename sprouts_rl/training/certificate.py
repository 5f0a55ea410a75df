"""`target=certificate`: exact values from the shipped certificate of misère play."""

import zlib
from collections.abc import Iterator
from functools import cache
from itertools import islice
from random import Random
from typing import Annotated, ClassVar

import _sprouts_core as core
from pydantic import Field

from sprouts_rl.arena import is_graded
from sprouts_rl.game import Position
from sprouts_rl.solver.book import shipped_book
from sprouts_rl.training.proofs import LOST, WON, ProvedPositions, deceptive_child
from sprouts_rl.training.samples import Samples, Valuation

_ONE_HELD_OUT_IN = 10
_LEAST_LIVES = 18  # Below these, proofs supply enough.
_SPOTS = range(10, 24)
_SHARE_FROM_STARTS = 0.02  # Of lines. These are far longer than those from entries.
_LENGTHS_FROM_ENTRIES = (2, 4, 4)  # Even, for as many won positions as lost ones.
_CHILDREN_TRIED = 12


class CertificateLines(ProvedPositions):
    """Proofs, and lines of play in which the winner follows the certificate.

    configs/target/certificate.yaml explains the fields.
    """

    positions_per_sample: Annotated[float, Field(gt=0, le=100)]
    _children_tried: ClassVar[int] = _CHILDREN_TRIED

    def __call__(self, samples: Samples) -> Samples:
        if any(position.rules != "misere" for position in samples.positions):
            raise ValueError("target=certificate needs rules=misere")
        proved = super().__call__(samples)
        if samples.valuation != "outcome" or not len(samples):
            return proved
        assert samples.network is not None
        lines = _Lines(samples.network.evaluator("outcome"), samples.random())
        learnable = ((p, value) for p, value in lines if not (is_hashed_out(p) or is_graded(p)))
        count = round(self.positions_per_sample * len(samples))
        return proved.with_labelled(dict(islice(learnable, count)))

    def _in_order(self, roots: list[Position], valuation: Valuation) -> list[Position]:
        """The smallest go first, since the certificate is already full of those with few moves."""
        if valuation != "outcome":
            return super()._in_order(roots, valuation)
        return sorted(roots, key=lambda root: root.lives)


def is_hashed_out(position: Position) -> bool:
    """Whether it is in the tenth of all positions that get no value from the certificate."""
    return zlib.crc32(str(position).encode()) % _ONE_HELD_OUT_IN == 0


class _Lines:
    """The entries stand for many positions that play alike. Lines meet those that games have."""

    def __init__(self, evaluator: core.Evaluator, rng: Random) -> None:
        self._evaluator = evaluator
        self._rng = rng
        self._solver = core.Solver("misere")
        self._solver.use_book(_certificate())

    def __iter__(self) -> Iterator[tuple[Position, int]]:
        """Without end."""
        while True:
            if self._rng.random() < _SHARE_FROM_STARTS:
                start = Position.start(self._rng.choice(_SPOTS), "misere")
                yield from self._line(start if self._is_lost(start) else self._reply(start))
            else:
                entry = Position(self._rng.choice(_entries()), "misere")
                yield from islice(self._line(entry), self._rng.choice(_LENGTHS_FROM_ENTRIES))

    def _line(self, lost: Position | None) -> Iterator[tuple[Position, int]]:
        while lost is not None and lost.lives >= _LEAST_LIVES:
            yield lost, LOST
            won = deceptive_child(lost, self._evaluator, _CHILDREN_TRIED, self._rng)
            if won is None:
                return
            yield won, WON
            lost = self._reply(won)

    def _reply(self, position: Position) -> Position | None:
        children = position.children()
        return next(filter(self._is_lost, self._rng.sample(children, len(children))), None)

    def _is_lost(self, position: Position) -> bool:
        return self._solver.recall(position._code) == LOST


@cache
def _certificate() -> core.Book:
    return core.Book.parse(shipped_book("misere").read_bytes(), "misere")


@cache
def _entries() -> list[bytes]:
    return [code for code, _ in _certificate().facts() if core.lives(code) >= _LEAST_LIVES]
