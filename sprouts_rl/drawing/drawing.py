"""A game together with its ink, which the core keeps. See csrc/drawing."""

from copy import copy
from functools import cached_property
from typing import Any, NamedTuple

import _sprouts_core as core

from sprouts_rl.drawing.points import Points, as_points
from sprouts_rl.game.game import Corner, Game, Move, as_move, replay

SIZE = (1000.0, 1000.0)


class Curve(NamedTuple):
    """From the centre of one spot to that of another, in the direction of its move."""

    points: Points
    spot_index: int  # Of the point that is its new spot.


class Drawing:
    """It never changes. Make one with `start_drawing`, `draw_game` or `from_dict`."""

    def __init__(self, ink: core.Drawing, rules: str, size: tuple[float, float]) -> None:
        self._core, self._rules, self._size = ink, rules, size
        self._moves = tuple(map(as_move, ink.moves()))

    @property
    def size(self) -> tuple[float, float]:
        return self._size

    @property
    def game(self) -> Game:
        """A copy, so that playing on it leaves the drawing as it is."""
        return copy(self._game)

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._moves

    @cached_property
    def spots(self) -> Points:
        return as_points(self._core.spots())

    @cached_property
    def curves(self) -> tuple[Curve, ...]:
        return tuple(Curve(as_points(pairs), middle) for pairs, middle in self._core.curves())

    @property
    def lives(self) -> list[int]:
        """By a spot's number less one."""
        return list(self._game.lives.values())

    @property
    def has_crosses(self) -> bool:
        return self._rules == "brussels"

    @property
    def gap(self) -> float:
        """The room to aim for between two curves. It shrinks as the sheet fills."""
        return self._core.gap()

    @property
    def all_arms(self) -> dict[Corner, complex]:
        """The tips of the arms of crosses, used or not."""
        return {Corner(*arm): complex(*tip) for arm, tip in self._core.all_arms()}

    @property
    def arms(self) -> dict[Corner, complex]:
        """The tips of the free ones."""
        used = {corner for move in self.moves for corner in move[:2]}
        return {arm: tip for arm, tip in self.all_arms.items() if arm not in used}

    def after(self, moves: int) -> "Drawing":
        """With only the first so many curves, as they lie now."""
        if not 0 <= moves <= len(self.moves):
            raise ValueError(f"the drawing has {len(self.moves)} moves, not {moves}")
        return self._with(self._core.after(moves))

    @cached_property
    def _game(self) -> Game:
        return replay(len(self.spots) - len(self.moves), self._rules, self.moves)

    def _with(self, ink: core.Drawing) -> "Drawing":
        return Drawing(ink, self._rules, self._size)

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets `copy` and process pools carry a drawing."""
        from sprouts_rl.drawing.polylines import from_dict, to_dict

        return from_dict, (to_dict(self),)

    def __repr__(self) -> str:
        return f"<Drawing of {self._game!r}>"

    def _repr_svg_(self) -> str:
        """What a notebook shows. With no width it would fill the page."""
        from sprouts_rl.drawing.svg import to_svg

        return to_svg(self, numbers=True).replace("<svg ", '<svg width="400" ', 1)
