"""How far an export's estimates may be from its checkpoint's."""

from collections.abc import Sequence

# In a region that is its own mirror image, an oriented network's handedness is pure rounding error,
# which it can magnify. That touches under one land in a hundred, and a real fault far more.
_SHARE_MAGNIFIED = 0.03
_LARGEST_MAGNIFIED = 0.25  # The shipped networks' are a few hundredths.


def is_only_rounding(gaps: Sequence[float], tolerance: float) -> bool:
    magnified = [gap for gap in gaps if not gap <= tolerance]
    are_few = len(magnified) <= _SHARE_MAGNIFIED * len(gaps)
    return are_few and all(gap <= _LARGEST_MAGNIFIED for gap in magnified)
