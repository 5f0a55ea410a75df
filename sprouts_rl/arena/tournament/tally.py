"""Running totals, so that no game has to stay in memory."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from sprouts_rl.arena.tournament.referee import Mark
from sprouts_rl.arena.tournament.schedule import Fixture
from sprouts_rl.game.records import Record

STAGES = ("opening", "middle", "ending")  # Thirds of a game's moves.

_FORFEITS_LISTED = 100


@dataclass
class Performance:
    games: int = 0
    wins: int = 0
    forfeits: int = 0
    games_with_a_win: int = 0  # In which the referee saw it hold a won position.
    converted: int = 0
    by_stage: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    by_spots: defaultdict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


class Tally:
    def __init__(self, entrants: int) -> None:
        self.games = 0
        self.performances = [Performance() for _ in range(entrants)]
        self.wins: Counter[tuple[int, int]] = Counter()  # By winner and loser.
        self.pairs: defaultdict[tuple[int, int], list[int]] = defaultdict(lambda: [0, 0, 0])
        self.forfeits: list[dict[str, Any]] = []
        self.courses: set[int] = set()
        self.spots: set[int] = set()
        self._last_winner = 0

    def add(self, fixture: Fixture, record: Record) -> None:
        """Games come in the schedule's order."""
        assert record.winner is not None
        winner, loser = fixture.seats[record.winner], fixture.seats[1 - record.winner]
        self.games += 1
        self.spots.add(record.spots)
        self.wins[winner, loser] += 1
        self.courses.add(int(record.details["course"], 16))
        if fixture.number % 2:
            first, second = sorted(fixture.seats)
            self.pairs[first, second][(winner == first) + (self._last_winner == first)] += 1
        self._last_winner = winner

        if reason := record.details["forfeit"]:
            self.performances[loser].forfeits += 1
            if len(self.forfeits) < _FORFEITS_LISTED:
                agent = record.players[1 - record.winner]
                self.forfeits.append({"game": fixture.number + 1, "agent": agent, "reason": reason})
        for seat, entrant in enumerate(fixture.seats):
            _add_game(self.performances[entrant], record, seat)


def _add_game(performance: Performance, record: Record, seat: int) -> None:
    marks = record.details["marks"]
    won = record.winner == seat
    held_a_win = Mark.KEPT in marks[seat::2] or Mark.MISTAKE in marks[seat::2]
    performance.games += 1
    performance.wins += won
    performance.games_with_a_win += held_a_win
    performance.converted += held_a_win and won
    for index in range(seat, len(marks), 2):
        performance.by_stage[STAGES[len(STAGES) * index // len(marks)]][marks[index]] += 1
        performance.by_spots[record.spots][marks[index]] += 1
