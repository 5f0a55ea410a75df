"""One game between two agents, either of which may misbehave."""

import random
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from sprouts_rl.agents import Agent
from sprouts_rl.game import Game
from sprouts_rl.game.random_play import random_game
from sprouts_rl.solver import BudgetExceeded


class Outcome(NamedTuple):
    winner: int  # 0 for the first player.
    forfeit: str | None  # Why the loser could not go on.


def varied_openings(rules: str, count: int, spots: range, seed: int) -> list[Game]:
    """Two random moves from each size of start in turn."""
    return [opening(spots[i % len(spots)], rules, 2, seed + i) for i in range(count)]


def opening(spots: int, rules: str, moves: int, seed: int) -> Game:
    """After random moves, but fewer than there are spots, so that a game is left."""
    game = Game(spots, rules)
    positions = random_game(game.position, random.Random(seed))
    for position in islice(positions, 1, 1 + min(moves, spots - 1)):
        game.play(game.move_to(position))
    return game


def play_out(
    game: Game, players: Sequence[Agent], before_move: Callable[[], object] = lambda: None
) -> Outcome:
    while (winner := game.winner) is None:
        before_move()
        mover = len(game.moves) % 2
        if forfeit := _move(game, players[mover]):
            return Outcome(1 - mover, forfeit)
    return Outcome(winner, None)


def winner_of(game: Game, players: Sequence[Agent]) -> int:
    """Plays it out where a forfeit would spoil the figure, and is an error."""
    winner, forfeit = play_out(game, players)
    if forfeit:
        raise ValueError(forfeit)
    return winner


def _move(game: Game, agent: Agent) -> str | None:
    position = game.position
    try:
        child = agent.choose(position)
    except (ValueError, BudgetExceeded) as error:
        return str(error)
    try:
        game.play(game.move_to(child))
    except ValueError as error:
        return f"illegal move: from {position} to {child}: {error}"
    return None
