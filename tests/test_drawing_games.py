"""Whole random games. `SPROUTS_DRAWN_GAMES=1000` draws that many, and 30 large ones."""

import math
import os
import random
from itertools import pairwise

import pytest
from drawn_position import crossings, position_of, strands_of
from helpers import random_move

from sprouts_rl.drawing import add_move, from_dict, relax, start_drawing, to_dict
from sprouts_rl.game.position import RULES

GAMES = int(os.environ.get("SPROUTS_DRAWN_GAMES", "16"))
SMALL = [(2 + seed % 11, RULES[seed % 4], seed) for seed in range(GAMES)]
LARGE = [(20 + seed % 11, RULES[seed % 4], seed) for seed in range(max(1, GAMES * 3 // 100))]


def assert_shows(drawing, game):
    fields = to_dict(drawing)
    assert crossings(fields) == 0
    assert position_of(fields) == game.position


@pytest.mark.parametrize(("spots", "rules", "seed"), SMALL + LARGE)
def test_every_move_is_drawn_and_the_curves_show_the_position(spots, rules, seed):
    rng = random.Random(seed)
    drawing = start_drawing(spots, rules)
    game = drawing.game
    while not game.is_over:
        drawing = relax(add_move(drawing, random_move(game, rng)))
        assert_shows(drawing, game)
        strands = strands_of(to_dict(drawing))[0]
        assert min(math.dist(*ends) for strand in strands for ends in pairwise(strand)) > 0.01
    read = from_dict(to_dict(drawing))
    assert to_dict(read) == to_dict(drawing)
    assert read.moves == game.moves


@pytest.mark.parametrize("rules", RULES)
def test_a_game_can_be_finished_with_nothing_ever_moved(rules):
    rng = random.Random(rules)
    drawing = start_drawing([[40 + 55 * i, 60 + i % 2] for i in range(5)], rules, size=(320, 200))
    game = drawing.game
    while not game.is_over:
        before = to_dict(drawing)
        drawing = add_move(drawing, random_move(game, rng))
        assert to_dict(drawing.after(len(game.moves) - 1)) == before
        assert_shows(drawing, game)


def test_the_check_notices_a_crossing_and_a_spot_on_the_wrong_side():
    line = {"points": [[1, 5], [4, 5], [9, 5]], "spot": [4, 5]}
    over = {"points": [[5, 1], [5, 4], [5, 9]], "spot": [5, 4]}
    sheet = {"rules": "normal", "size": [10, 10], "spots": [[1, 5], [9, 5], [5, 1], [5, 9]]}
    assert crossings(sheet | {"curves": [line, over]}) == 1
    loop = {"points": [[1, 5], [3, 2], [3, 8], [1, 5]], "spot": [3, 2]}
    inside, outside = (
        sheet | {"spots": [[1, 5], [x, 5], [9, 5]], "curves": [loop]} for x in (2, 4)
    )
    assert (str(position_of(inside)), str(position_of(outside))) == ("0.AB|0.AB", "0*2.AB|AB")
