"""What a network predicts."""

from typing import Literal

import _sprouts_core as core

# What a search takes a node to be: a land with a nimber, or a whole position that is lost or won.
Valuation = Literal["nimber", "outcome"]

# The valuations that each kind of head learns. It plays by the first.
HEADS: dict[str, tuple[Valuation, ...]] = {
    "nimber": ("nimber",),
    "winloss": ("outcome",),
    "hybrid": ("outcome", "nimber"),
}
CLASSES: dict[Valuation, int] = {"nimber": core.NIMBER_CLASSES, "outcome": 2}
