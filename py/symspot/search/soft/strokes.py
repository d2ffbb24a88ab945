"""Pen strokes as ink, without the hand's jitter and the hooks where the pen lands and lifts."""

from collections.abc import Sequence

import numpy as np

from symspot.geometry.arrays import Points, bounds
from symspot.ink.segments import Ink

STEP = 1 / 50  # of the sketch's size: finer detail than this is jitter
HOOK_STEPS = 3  # a hook is at most this long
SHORTEST_HOOKED = 4 * HOOK_STEPS  # steps: a shorter stroke may be an arrow head
HOOK_TURN = 1.2  # radians: a sharper turn so near the end of a stroke was not meant


def clean(strokes: Sequence[Points]) -> Ink:
    """The ink of a sketch. It is empty if the pen only tapped."""
    lines = steadied(strokes)
    return Ink.of_polylines(lines or [np.zeros(1, complex)])


def steadied(strokes: Sequence[Points]) -> list[Points]:
    """Each stroke as evenly spaced points, whatever the speed of the pen."""
    drawn = [stroke for stroke in strokes if len(stroke) and (stroke != stroke[0]).any()]
    if not drawn:
        return []
    x0, y0, x1, y1 = bounds(np.concatenate(drawn))
    step = STEP * max(x1 - x0, y1 - y0)
    return [_smoothed(_unhooked(_resampled(stroke, step))) for stroke in drawn]


def _resampled(stroke: Points, step: float) -> Points:
    along = np.concatenate([[0], np.cumsum(np.abs(np.diff(stroke)))])
    even: Points = np.interp(np.linspace(0, along[-1], int(along[-1] / step) + 2), along, stroke)
    return even


def _unhooked(line: Points) -> Points:
    for _ in range(2):
        if len(line) > SHORTEST_HOOKED:
            knees = np.arange(1, HOOK_STEPS + 1)
            turns = np.abs(np.angle((line[knees + HOOK_STEPS] - line[knees]) * (line[knees] - line[0]).conj()))
            if turns.max() > HOOK_TURN:
                line = line[knees[turns.argmax()] :]
        line = line[::-1]
    return line


def _smoothed(line: Points) -> Points:
    return np.concatenate([line[:1], (line[:-2] + 2 * line[1:-1] + line[2:]) / 4, line[-1:]])
