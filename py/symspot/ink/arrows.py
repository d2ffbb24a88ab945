"""The small, slanting arrows that stand free on a sheet."""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Bools, Ints, sums
from symspot.geometry.index import SegmentIndex
from symspot.geometry.moments import Moments
from symspot.ink.strokes import Strokes

MOST_SEGMENTS = 6  # a shaft and a closed head, drawn in one
SLIM = 0.7  # elongation: a letter has less, or stands upright
SLANT = np.sin(2 * np.radians(22))  # from both axes of the sheet
BARBED = 1.1  # ink over that of a bare line of its size
HEAD_GAP = 0.05  # of a shaft's length, between it and a head that is drawn apart
LARGEST_HEAD = 2.0  # the same, for the head's outline


@dataclass(frozen=True, eq=False)
class Arrows:
    figures: Moments
    stroke: Ints  # one of each
    index: SegmentIndex  # of their centres


def arrows_of(strokes: Strokes, index: SegmentIndex) -> Arrows:
    """`index` is of the strokes' segments."""
    ink = strokes.ink
    small = np.flatnonzero(np.bincount(strokes.island)[strokes.island] <= MOST_SEGMENTS)
    _, first, island = np.unique(strokes.island[small], return_index=True, return_inverse=True)
    figures = Moments.of_segments(ink.start[small], ink.end[small]).merged(island)
    slanting = np.flatnonzero((figures.elongation > SLIM) & (np.abs(figures.axis.imag) > SLANT * figures.elongation))
    figures, segment = figures[slanting], small[first[slanting]]
    headed = figures.length > BARBED * np.sqrt(12) * figures.radius
    headed[~headed] = _end_in_a_head(strokes, index, segment[~headed])
    figures = figures[headed]
    return Arrows(figures, strokes.stroke[segment[headed]], SegmentIndex(figures.centre, figures.centre))


def _end_in_a_head(strokes: Strokes, index: SegmentIndex, shafts: Ints) -> Bools:
    """Whether each of some segments has one end free, and the other on a short stroke."""
    ink, segment = strokes.ink, np.tile(shafts, 2)
    tips = np.append(ink.start[shafts], ink.end[shafts])
    tip, near, _ = index.near(tips, HEAD_GAP * ink.lengths[segment] + ink.grain)
    other = near != segment[tip]
    short = strokes.lengths[strokes.stroke[near]] < LARGEST_HEAD * ink.lengths[segment[tip]]
    touched, on_long = (sums(tip, some, len(tips)).reshape(2, -1) > 0 for some in (other, other & ~short))
    ends: Bools = (touched[0] ^ touched[1]) & ~on_long.any(axis=0)
    return ends
