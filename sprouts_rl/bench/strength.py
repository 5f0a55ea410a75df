"""From which starts the shipped bot wins every game, in the seat that can win."""

from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any

from sprouts_rl.agents import load_agent
from sprouts_rl.agents.agent import reseed
from sprouts_rl.agents.loading import load_bot
from sprouts_rl.arena.match import winner_of
from sprouts_rl.arena.tournament.config import MAX_SPOTS
from sprouts_rl.bench.common import Options
from sprouts_rl.game import Game, Position
from sprouts_rl.solver import book

_GAMES = 30
_SPOTS = {rules: min(most, MAX_SPOTS) for rules, most in book.SHIPPED_SPOTS.items()}
_OPPONENTS = ("random", "rollouts", "default")
_OPPONENT_NODES = 10  # They are lost from the start, so all that they can do is to keep it hard.
_PLAYERS: dict[str, dict[str, Any]] = {
    "the full bot, 1 s a move": {"seconds": 1.0},
    "the network alone": {"search": False, "solver": False, "seconds": None},
    "the network, 100 nodes of search": {"solver": False, "seconds": None, "nodes": 100},
}


def report(_options: Options) -> Iterator[str]:
    for label, thinking in _PLAYERS.items():
        for rules, most in _SPOTS.items():
            sizes = range(1, most + 1)
            lost_at = next((n for n in sizes if _loses_a_game(thinking, rules, n)), None)
            result = f"1 to {lost_at - 1} spots, and loses one at {lost_at}" if lost_at else ""
            yield f"{label}, {rules}: wins all {_GAMES} games from {result or f'1 to {most} spots'}"


def _loses_a_game(thinking: dict[str, Any], rules: str, spots: int) -> bool:
    start = Position.start(spots, rules)
    verdict = load_bot("default", search=False, seconds=None).decide(start)  # Proved, by its book.
    seat = 0 if verdict.win_chance else 1
    player = load_agent("default", **thinking)
    opponents = [load_agent(name, seconds=None, nodes=_OPPONENT_NODES) for name in _OPPONENTS]
    for game, opponent in enumerate(islice(cycle(opponents), _GAMES)):
        reseed(player, game)
        reseed(opponent, game)
        players = [opponent, player] if seat else [player, opponent]
        if winner_of(Game(spots, rules), players) != seat:
            return True
    return False
