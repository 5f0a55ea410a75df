"""An episode in pictures. Nothing is drawn until a frame is asked for."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sprouts_rl.game import Position

if TYPE_CHECKING:
    from sprouts_rl.drawing import Drawing


class Film:
    def __init__(self, spots: int, rules: str) -> None:
        self._spots, self._rules = spots, rules
        self._positions: list[Position] = []
        self._drawing: Drawing | None = None

    def restart(self, position: Position) -> None:
        self._positions, self._drawing = [position], None

    def add(self, position: Position) -> None:
        self._positions.append(position)

    def frame(self) -> NDArray[np.uint8]:
        # SciPy takes longer to import than most episodes take to play.
        from sprouts_rl.drawing import add_move, relax, start_drawing, to_image

        if self._positions[0] != Position.start(self._spots, self._rules):
            raise ValueError("an episode that began in mid-game has no curves to draw; use ansi")
        drawing = self._drawing or start_drawing(self._spots, self._rules)
        for position in self._positions[1 + len(drawing.moves) :]:
            drawing = relax(add_move(drawing, drawing.game.move_to(position)))
        self._drawing = drawing
        return np.array(to_image(drawing))
