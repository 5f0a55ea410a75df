"""How long a move takes to draw."""

import random
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product

import numpy as np

from sprouts_rl.bench.common import Options
from sprouts_rl.drawing import add_move, relax, start_drawing
from sprouts_rl.game import Game
from sprouts_rl.game.position import RULES
from sprouts_rl.game.random_play import random_game

SMALL_SIZES = range(2, 13)

_SIZES = {"2 to 12 spots": SMALL_SIZES, "20 and 30 spots": (20, 30)}


def report(_options: Options) -> Iterator[str]:
    for label, sizes in _SIZES.items():
        yield f"{label}, all rules: {timed_moves(sizes, _seconds)}"


def timed_moves(sizes: Iterable[int], seconds: Callable[[Game], Iterator[float]]) -> str:
    times = [t for spots, rules in product(sizes, RULES) for t in seconds(_played(spots, rules))]
    median, most = 1000 * np.percentile(times, [50, 95])
    return (
        f"{len(times)} moves routed and relaxed in {median:.0f} ms at the median,"
        f" {most:.0f} ms at the 95th percentile, {1000 * max(times):.0f} ms at most"
    )


def _played(spots: int, rules: str) -> Game:
    game = Game(spots, rules)
    for child in islice(random_game(game.position, random.Random(f"{spots} {rules}")), 1, None):
        game.play(game.move_to(child))
    return game


def _seconds(game: Game) -> Iterator[float]:
    drawing = start_drawing(game.spots, game.rules)
    for move in game.moves:
        began = time.perf_counter()
        drawing = relax(add_move(drawing, move))
        yield time.perf_counter() - began
