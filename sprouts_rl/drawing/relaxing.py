"""Making room: for one new curve, or everywhere."""

from collections.abc import Sequence

import numpy as np

from sprouts_rl.drawing.crowding import Needs
from sprouts_rl.drawing.drawing import Drawing
from sprouts_rl.drawing.ink import Parts, WetInk

# A drawing is relaxed when its tightest place falls below one ease, until it reaches the other.
_TIGHT, _EASY = 0.54, 0.7

# By round. Tension takes in slack, but also reshapes what had room, so it comes in slowly. It
# goes again at the end, since rings under tension crush what they hold.
_TENSIONS = (0.03, 0.05, 0.05, 0.06, 0.15, *[0.3] * 7, 0.15, *[0.04] * 5)
_ROUNDS_TO_CALM = 4  # The first push leaves ripples.

# Vertices times rounds. A large drawing gets fewer rounds, and goes on after the next move.
_WORK, _FEWEST_ROUNDS = 7000, 7
_JAMMED, _RESCUE_ROUNDS = 0.3, 30  # Below that ease, it gets up to so many more.

_NEW_CURVE_GAP = 1.15  # In gaps. It takes more room than it needs, where there is some.
_NEW_CURVE_TENSION = 0.25
_NEW_CURVE_ROUNDS = 24
_SETTLED = 0.025  # Gaps of length, over two rounds.


def relax(drawing: Drawing) -> Drawing:
    """With more room where it was tight. One that is not tight comes back as it is."""
    if not drawing.strands:
        return drawing
    everything = Parts(range(len(drawing.strands)), range(len(drawing.nodes)))
    ink = WetInk(drawing, everything, (), Needs.of(drawing, drawing.gap))
    ink.coarsen()
    if ink.ease() >= _TIGHT:
        return drawing
    rounds = int(np.clip(_WORK / ink.vertices, _FEWEST_ROUNDS, len(_TENSIONS)))
    for count, index in enumerate(np.linspace(0, len(_TENSIONS) - 1, rounds).round(), start=1):
        if (ease := ink.flow(_TENSIONS[int(index)])) >= _EASY and count >= _ROUNDS_TO_CALM:
            break
    for _ in range(_RESCUE_ROUNDS):
        if ease >= _JAMMED:
            break
        ease = ink.flow(_TENSIONS[-1])
    return ink.dried()


def shape_last_curve(drawing: Drawing, around: Sequence[int]) -> Drawing:
    """Makes it taut, smooth and clear of the strands `around`. Nothing else moves."""
    last = 2 * len(drawing.curves)
    strands, nodes = [last - 2, last - 1], [len(drawing.spots) - 1]
    if drawing.has_crosses:
        strands += [len(drawing.strands) - 2, len(drawing.strands) - 1]
        nodes += [len(drawing.nodes) - 2, len(drawing.nodes) - 1]
    needs = Needs.of(drawing, _NEW_CURVE_GAP * drawing.gap)
    needs = needs._replace(spots=needs.spots / 2)  # Or a short curve would buckle.
    ink = WetInk(drawing, Parts(strands, nodes), around, needs)
    lengths = [np.inf, ink.length]
    for _ in range(_NEW_CURVE_ROUNDS):
        ink.flow(_NEW_CURVE_TENSION)
        lengths.append(ink.length)
        if np.ptp(lengths[-3:]) < _SETTLED:
            break
    return ink.dried()
