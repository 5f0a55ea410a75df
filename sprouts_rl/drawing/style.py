"""How every picture looks."""

from typing import NamedTuple

from sprouts_rl.drawing.drawing import Drawing

PAPER = "#fbf7ec"
INKS = ("#1f4e8c", "#b23a2e")  # The first player's, and the second's.
SPOT = "#22201c"
DEAD_SPOT = "#9b9485"


class Sizes(NamedTuple):
    pen: float
    spot: float
    dead_spot: float

    @classmethod
    def of(cls, drawing: Drawing) -> "Sizes":
        spot = drawing.gap * (0.1 if drawing.has_crosses else 0.2)
        return cls(drawing.gap * 0.07, spot, min(spot, drawing.gap * 0.11))
