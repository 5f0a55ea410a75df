"""From a move to a curve."""

from sprouts_rl.drawing.drawing import Drawing
from sprouts_rl.drawing.inking import inked, with_spot
from sprouts_rl.drawing.relaxing import shape_last_curve
from sprouts_rl.drawing.routing import route, strands_around
from sprouts_rl.game import Move


def add_move(drawing: Drawing, move: Move) -> Drawing:
    """Draw a move as a smooth curve, clear of the rest. Nothing else moves."""
    game = drawing.game
    game.play(move)
    move = game.moves[-1]
    rough = inked(drawing, move, with_spot(drawing, route(drawing, move)))
    around = [i for i in strands_around(drawing, move) if i < 2 * len(drawing.curves)]
    arms = range(2 * len(rough.curves), len(rough.strands))
    return shape_last_curve(rough, [*around, *arms])
