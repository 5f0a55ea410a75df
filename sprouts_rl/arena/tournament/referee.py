"""The exact solver's view of each move, within a budget."""

from collections.abc import Sequence
from enum import StrEnum

from sprouts_rl.game import Position
from sprouts_rl.solver import BudgetExceeded, Solver

_MEGABYTES = 24
_MISSES_BEFORE_GIVING_UP = 2  # Earlier positions are harder still.


class Mark(StrEnum):
    OPENING = "o"  # Given, or drawn at random.
    KEPT = "+"  # It kept a win.
    MISTAKE = "x"  # It threw a win away.
    LOST = "-"  # Every move loses.
    UNJUDGED = "?"


class Referee:
    """For one thread."""

    def __init__(self, nodes: int) -> None:
        self._solver = Solver(nodes=nodes, megabytes=_MEGABYTES) if nodes else None

    def marks(self, positions: Sequence[Position], opening_moves: int) -> str:
        """A letter for each move between the positions of a game."""
        wins = self._winners(positions[opening_moves:])
        return Mark.OPENING * opening_moves + "".join(map(_mark, wins, wins[1:]))

    def _winners(self, positions: Sequence[Position]) -> list[bool | None]:
        """It goes backwards, so that late proofs serve early ones."""
        wins: list[bool | None] = []
        misses = 0
        for position in reversed(positions):
            if wins and wins[-1] is False:
                wins.append(True)
            elif self._solver is None or misses >= _MISSES_BEFORE_GIVING_UP:
                wins.append(None)
            else:
                try:
                    wins.append(self._solver.wins(position))
                except BudgetExceeded:
                    wins.append(None)
                    misses += 1
        return wins[::-1]


def _mark(mover_wins: bool | None, opponent_wins_after: bool | None) -> Mark:
    if mover_wins is False:
        return Mark.LOST
    if mover_wins is None or opponent_wins_after is None:
        return Mark.UNJUDGED
    return Mark.MISTAKE if opponent_wins_after else Mark.KEPT
