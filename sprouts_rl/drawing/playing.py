"""Starting a sheet, playing strokes and moves on it, and making room."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any, Literal

import _sprouts_core as core
from numpy.typing import ArrayLike

from sprouts_rl.drawing.drawing import SIZE, Drawing
from sprouts_rl.drawing.points import checked_pairs
from sprouts_rl.game import Game, Move

Reason = Literal[
    "too-short", "no-spot", "dead-spot", "loop", "off-sheet", "through-spot", "crossing", "touch"
]


class RefusedStroke(ValueError):
    """It makes no legal move. `reason` names the rule, and `at` is the place as (x, y)."""

    def __init__(self, reason: Reason, message: str, at: complex) -> None:
        super().__init__(message)
        self.reason = reason
        self.at = (float(at.real), float(at.imag))

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets a process pool pass it back."""
        return RefusedStroke, (self.reason, str(self), complex(*self.at))


def start_drawing(
    spots: int | ArrayLike, rules: str = "normal", *, size: tuple[float, float] = SIZE
) -> Drawing:
    """`spots` is how many to place, or a place for each: x to the right, and y down from 0."""
    sides = float(size[0]), float(size[1])
    if isinstance(spots, Integral):
        places = core.spread_spots(Game(spots, rules).spots, sides)
    else:
        places = checked_pairs(spots)
    return Drawing(core.Drawing.read(rules, sides, places, [], []), rules, size)


def add_stroke(
    drawing: Drawing,
    points: ArrayLike,
    spot: Sequence[float] | None = None,
    *,
    reach: float | None = None,
    pen: float | None = None,
    radii: Sequence[float] | None = None,
) -> Drawing:
    """Play the move that a pen's stroke makes, or raise `RefusedStroke`. Nothing else moves.

    Args:
        points: as `[x, y]`, from one spot to another. Two are enough.
        spot: the new spot goes on the curve near here, or else where there is most room.
        reach: how far from a spot a stroke may begin or end.
        pen: how wide you show a curve. By default it is a tenth of the reach.
        radii: how large you show each spot. By default they are a quarter of the reach.
    """
    near = None if spot is None else tuple(checked_pairs([spot])[0])
    shown = None if radii is None else list(radii)
    stroke = checked_pairs(points)
    try:
        return drawing._with(drawing._core.with_stroke(stroke, near, reach, pen, shown))
    except ValueError as error:
        if len(error.args) == 1:
            raise
        message, reason, at = error.args
        raise RefusedStroke(reason, message, complex(*at)) from None


def add_move(drawing: Drawing, move: Move) -> Drawing:
    """Draw a move as a smooth curve, clear of the rest. Nothing else moves."""
    game = drawing.game
    game.play(move)
    return drawing._with(drawing._core.with_move(*game.moves[-1]))


def relax(drawing: Drawing) -> Drawing:
    """With more room where it was tight. One that is not tight comes back as it is."""
    roomier = drawing._core.relaxed()
    return drawing if roomier is None else drawing._with(roomier)
