"""A game that was played."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

from sprouts_rl.game.game import Game, Move, replay


@dataclass(frozen=True)
class Record:
    spots: int
    rules: str
    moves: tuple[Move, ...]
    winner: int | None = None  # 0 for the first player. A game may end by resignation.
    players: tuple[str, ...] = ()
    # What the reader had to decide where the notation was ambiguous.
    notes: tuple[str, ...] = field(default=(), compare=False)
    # Whatever else the writer wants kept, as JSON values.
    details: dict[str, Any] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, game: Game, players: tuple[str, ...] = ()) -> Self:
        return cls(game.spots, game.rules, game.moves, game.winner, players)

    def replay(self) -> Game:
        return replay(self.spots, self.rules, self.moves)


# A game in a text. Reading it, which may be slow, takes the most spots that it may have.
Unread = Callable[[int], Record]


def check_at_most(most_spots: int, spots: int) -> None:
    if spots > most_spots:
        raise ValueError(f"games of up to {most_spots} spots are taken, not {spots}")
