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
LACKING = 0.15  # added where a trait of the design is missing: the elastic fit sees none of them

MARKED, TRACE = 0.35, 0.15  # shares of ink: from the first a trait marks a design, and below the second it is missing
FILLET = 0.1  # of a shape's size: a curve of a smaller radius only rounds a corner
SWING = 0.65  # and one of a larger radius is like a door's, not like the hook of a letter
STRICTER = 2.0  # the factor on the distance to a simple design
PLAIN_LEAD = 1.4  # a name counts only if every plain outline is this many times as far away
PLAIN_ASPECTS = (1, 2.5)  # at which each plain outline is held
PLAIN_FITS = 2  # plain outlines that are worth the elastic fit


@dataclass(frozen=True)
class Judgement:
    design: Design | None  # None if it is like none
    distance: float

    @property
    def name(self) -> str:
        return self.design.name if self.design else ""


def judge(
    ink: Ink, designs: Sequence[Design], shapes: Shapes, among: Ints, penalty: Floats, factor: Floats
) -> Judgement:
    """The best of the designs `among`, whose inks are `shapes`. Each has a `penalty`, and a `factor` on its misfit."""
    weighed = []
    for like in compare(ink, shapes, among):
        design, distance = designs[like.index], float(like.distance * factor[like.index] + penalty[like.index])
        if distance < GUESSED and not design.sketched:
            distance = (distance + LACKING * _lacks(ink, design.ink)) * (STRICTER if design.simple else 1)
        weighed.append((distance, like.distance, like.index))
    distance, unweighed, index = min(weighed)
    if distance >= GUESSED:
        return Judgement(None, distance)
    plain = compare(ink, plain_shapes(), fits=PLAIN_FITS)[0].distance
    if plain < unweighed:
        return Judgement(None, GUESSED)
    return Judgement(designs[index], distance if plain > PLAIN_LEAD * unweighed else max(distance, NAMED))


@cache
def plain_shapes() -> Shapes:
    """Outlines that are nearly any symbol with its detail left out, and so are none."""
    circle = np.exp(2j * np.pi * np.linspace(0, 1, 33))
    box = np.array([0, 1, 1 + 1j, 1j, 0])
    corner, trough, triangle, half, quarter = box[:3], box[:4], box[[0, 1, 2, 0]], circle[:17], circle[:9]
    crossed_box, ring = [box, box[[0, 2]], box[[1, 3]]], [circle, circle * 0.55]
    figures = [[box], [corner], [trough], [triangle], [circle], [half], [quarter], crossed_box]
    stretched = [[z.real + 1j * z.imag * aspect for z in lines] for lines in figures for aspect in PLAIN_ASPECTS]
    return Shapes.of([Ink.of_polylines(lines) for lines in [*stretched, ring]])


def _lacks(ink: Ink, model: Ink) -> bool:
    marked = _traits(model) > MARKED
    return bool(marked.any() and (_traits(ink)[marked] < TRACE).any())


@lru_cache(maxsize=512)  # holds the designs of a large library
def _traits(ink: Ink) -> Floats:
    """The shares of the ink that are straight, that curve, that swing wide, and that bound solid areas."""
    parts, (x0, y0, x1, y1) = primitives_of(ink), ink.box
    radius = (parts.sweep != 0) * parts.radius / max(x1 - x0, y1 - y0)
    is_swing = radius > SWING
    # Only a swing needs its straight leaf: a seat or a bowl may be drawn round or square.
    kinds = (parts.sweep == 0) & is_swing.any(), radius > FILLET, is_swing
    lengths = [*(parts.lengths[kind].sum() for kind in kinds), ink.lengths[ink.solid].sum()]
    shares: Floats = np.array(lengths) / ink.lengths.sum()
    return shares
