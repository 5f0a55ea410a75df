"""How far an export's estimates may be from its checkpoint's."""

from collections.abc import Sequence

# In a region that is its own mirror image, an oriented network's handedness is pure rounding error,
# which it can magnify. That touches under one land in a hundred, and a real fault far more.
_SHARE_MAGNIFIED = 0.03


def is_only_rounding(gaps: Sequence[float], tolerance: float) -> bool:
    return sum(not gap <= tolerance for gap in gaps) <= _SHARE_MAGNIFIED * len(gaps)
