"""How long a move takes to draw."""

import random
import time
from collections.abc import Iterator
from itertools import islice, product

import numpy as np

from sprouts_rl.bench.common import Options
from sprouts_rl.drawing import add_move, relax, start_drawing
from sprouts_rl.game.position import RULES
from sprouts_rl.game.random_play import random_game

_SIZES = {"2 to 12 spots": range(2, 13), "20 and 30 spots": (20, 30)}


def report(_options: Options) -> Iterator[str]:
    for label, sizes in _SIZES.items():
        times = [t for spots, rules in product(sizes, RULES) for t in _seconds(spots, rules)]
        median, most = 1000 * np.percentile(times, [50, 95])
        yield (
            f"{label}, all rules: {len(times)} moves routed and relaxed in {median:.0f} ms at the"
            f" median, {most:.0f} ms at the 95th percentile, {1000 * max(times):.0f} ms at most"
        )


def _seconds(spots: int, rules: str) -> Iterator[float]:
    drawing = start_drawing(spots, rules)
    rng = random.Random(f"{spots} {rules}")
    for child in islice(random_game(drawing.game.position, rng), 1, None):
        move = drawing.game.move_to(child)
        began = time.perf_counter()
        drawing = relax(add_move(drawing, move))
        yield time.perf_counter() - began
