"""The close look at one drawn shape: which design it is, and how surely. A wrong name is worse than none."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from symspot.geometry.arrays import Floats, Ints
from symspot.ink.primitives import primitives_of
from symspot.ink.segments import Ink
from symspot.library.design import Design
from symspot.search.soft.compare import compare
from symspot.search.soft.shapes import Shapes

CLOSE = 3  # designs that are worth the elastic fit

# Soft distances.
NAMED = 0.16  # below this a shape is counted under a name
GUESSED = 0.3  # below this the name is offered
LACKING = 0.15  # added where a design's curves or solid areas are missing: the elastic fit sees neither

MARKED, TRACE = 0.35, 0.15  # shares of ink: from the first a trait marks a design, and below the second it is missing
FILLET = 0.1  # of a shape's size: a curve of a smaller radius only rounds a corner
SWING = 0.65  # and one of a larger radius is like a door's, not like the hook of a letter
STRICTER = 2.0  # the factor on the distance to a simple design
PLAIN_LEAD = 1.4  # a name counts only if every plain shape is this many times as far away


@dataclass(frozen=True)
class Verdict:
    design: Design | None  # None if it is like none
    distance: float


def judge(ink: Ink, designs: Sequence[Design], shapes: Shapes, among: Ints, penalty: Floats, factor: Floats) -> Verdict:
    """Of the designs `among`, whose inks are `shapes`. Each has a `factor` on its distance, and a `penalty`."""
    weighed = []
    for like in compare(ink, shapes, among):
        distance = float(like.distance * factor[like.index] + penalty[like.index])
        if distance < GUESSED and not designs[like.index].sketched:
            model = designs[like.index].ink
            if (marked := _traits(model) > MARKED).any() and (_traits(ink)[marked] < TRACE).any():
                distance += LACKING
            if designs[like.index].simple:
                distance *= STRICTER
        weighed.append((distance, like.distance, like.index))
    distance, unweighed, index = min(weighed)
    if distance >= GUESSED:
        return Verdict(None, distance)
    plain = compare(ink, plain_shapes(), fits=2)[0].distance if unweighed > NAMED / 4 or distance >= NAMED else np.inf
    if plain < unweighed:
        return Verdict(None, GUESSED)
    return Verdict(designs[index], distance if plain > PLAIN_LEAD * unweighed else max(distance, NAMED))


@cache
def plain_shapes() -> Shapes:
    """Outlines that are nearly any symbol with its detail left out, and so are none."""
    turn = np.exp(2j * np.pi * np.linspace(0, 1, 33))
    box = np.array([0, 1, 1 + 1j, 1j, 0])
    outlines = [box, box[:3], box[:4], box[[0, 1, 2, 0]], turn, turn[:17], turn[:9]]
    figures = [[z.real + 1j * z.imag * aspect] for z in outlines for aspect in (1, 2.5)] + [[turn, turn * 0.55]]
    return Shapes.of([Ink.of_polylines(lines) for lines in figures])


@lru_cache(maxsize=512)  # holds the designs of a large library
def _traits(ink: Ink) -> Floats:
    """The shares of the ink that curve, that swing wide, and that bound solid areas."""
    parts, (x0, y0, x1, y1) = primitives_of(ink), ink.box
    radius = (parts.sweep != 0) * parts.radius / max(x1 - x0, y1 - y0)
    lengths = parts.lengths[radius > FILLET], parts.lengths[radius > SWING], ink.lengths[ink.solid]
    shares: Floats = np.array([part.sum() for part in lengths]) / ink.lengths.sum()
    return shares
