"""Lines that were drawn dash by dash, joined up, so that they are the same ink as a line with a dashed style."""

from dataclasses import replace

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, components, sums
from symspot.geometry.index import SegmentIndex
from symspot.ink.segments import Ink
from symspot.ink.strokes import Strokes, strokes_of

WIDEST_GAP = 1.6  # lengths of the longer dash beside it
REACHES = WIDEST_GAP / np.array([16, 4, 1])  # near first, since most tips have a partner there, or a wall
LONGEST_DASH = 12.0  # gaps: a longer line is only broken, as by a crossing
SHARPEST_TURN = np.radians(25)  # from a dash to the gap after it, which allows twelve dashes to a circle
EVEN = 0.2  # how much gaps in a row may differ
CLEAR = 0.3  # gaps: most dashes end this far from any other ink
FEWEST_GAPS = 3  # in a row: fewer may be chance


def bridged(strokes: Strokes) -> Ink | None:
    """The ink with its rows of dashes marked and their gaps filled. None if it has none."""
    ink, first, last = strokes.ink, strokes.starts[:-1], strokes.starts[1:] - 1
    # Tip 2 * i is where stroke i starts, and tip 2 * i + 1 where it ends.
    segment = np.array([first, last]).T.ravel()
    free = np.flatnonzero((strokes.degree[strokes.stroke_nodes.T.ravel()] == 1) & ~(ink.solid | ink.dashed)[segment])
    if len(free) < 2 * FEWEST_GAPS:
        return None
    segment, stroke, at_end = segment[free], free >> 1, free & 1 == 1
    tip = np.where(at_end, ink.end[segment], ink.start[segment])
    onward = (ink.end - ink.start)[segment] / ink.lengths[segment] * np.where(at_end, 1, -1)
    one, other = _facing(tip, onward, strokes.lengths[stroke], np.bincount(stroke)[stroke] == 2)
    gap = np.abs(tip[other] - tip[one])
    dash = np.minimum(strokes.lengths[stroke[one]], strokes.lengths[stroke[other]])
    usable = (dash < LONGEST_DASH * gap) & (stroke[one] != stroke[other])
    one, other, gap = one[usable], other[usable], gap[usable]
    row = _rows(free[one], free[other], gap, len(first), ink.grain)
    kept = np.flatnonzero(np.bincount(row)[row] >= FEWEST_GAPS)
    if len(kept):
        touched = _touched(strokes, stroke[one[kept]], tip[one[kept]], gap[kept])
        kept = kept[(2 * sums(row[kept], touched) < np.bincount(row[kept]))[row[kept]]]
    if not len(kept):
        return None
    one, other, dashes = one[kept], other[kept], np.zeros(len(first), bool)
    dashes[stroke[one]] = dashes[stroke[other]] = True
    gaps = replace(ink[segment[one]], start=tip[one], end=tip[other], dashed=np.ones(len(one), bool))
    return Ink.joined([replace(ink, dashed=ink.dashed | dashes[strokes.stroke]), gaps])


def _rows(one: Ints, other: Ints, gap: Floats, strokes: int, grain: float) -> Ints:
    """For gaps between pairs of tips, equal numbers where they are alike and have one dash between them."""
    beside = np.full((strokes, 2), -1)
    beside.flat[one] = beside.flat[other] = np.arange(len(gap))
    before, after = beside[(beside >= 0).all(axis=1)].T
    even = np.abs(gap[before] - gap[after]) < EVEN * gap[before] + grain
    return components(len(gap), before[even], after[even])


def _touched(strokes: Strokes, stroke: Ints, tip: Points, gap: Floats) -> Bools:
    """Whether other ink meets each of some strokes, at a tip or in its middle.

    The fronts of a row of chairs are in line too, but end on the chairs' sides. A capacitor's plate has its wire.
    """
    ink, count = strokes.ink, len(stroke)
    reach = np.append(np.maximum(CLEAR * gap, ink.grain), np.full(count, ink.grain))
    asker, near, _ = SegmentIndex(ink.start, ink.end).near(np.append(tip, strokes.marks[3, stroke]), reach)
    return sums(asker % count, strokes.stroke[near] != stroke[asker % count], count) > 0


def _facing(tip: Points, onward: Points, length: Floats, loose: Bools) -> tuple[Ints, Ints]:
    """Pairs of tips that face each other across a gap, each the other's nearest. Only `loose` ones look."""
    looking = np.flatnonzero(loose)
    index, found = SegmentIndex(tip, tip), []
    for reach in REACHES:
        ahead = onward[looking] * length[looking] * reach
        side = np.tan(SHARPEST_TURN) * 1j * ahead
        corners = tip[looking] + np.array([0 * ahead, ahead + side, ahead - side])
        x, y = corners.real, corners.imag
        asker, other = index.in_boxes(x.min(axis=0) + 1j * y.min(axis=0), x.max(axis=0) + 1j * y.max(axis=0))
        one = looking[asker]
        found.append((one, other))
        looking = looking[sums(asker, one != other, len(looking)) == 0]
    one, other = np.concatenate(found, axis=1)
    gap = tip[other] - tip[one]
    # On a line or an arc, both dashes turn to the gap by the same angle.
    leaving, arriving = np.angle(gap * onward[one].conj()), np.angle(-onward[other] * gap.conj())
    fits = np.flatnonzero(
        (np.abs(leaving) < SHARPEST_TURN) & (np.abs(leaving - arriving) < SHARPEST_TURN / 2) & (gap != 0)
    )
    fits = fits[np.argsort(-np.abs(gap[fits]))]
    nearest = np.full(len(tip), -1)
    nearest[one[fits]] = other[fits]
    one = np.flatnonzero(nearest >= 0)
    other = nearest[one]
    unanswered = nearest[other] < 0
    paired = np.where(
        unanswered, np.bincount(other, minlength=len(tip))[other] == 1, (nearest[other] == one) & (one < other)
    )
    return one[paired], other[paired]


def unbroken_strokes(ink: Ink) -> Strokes:
    """The strokes of some ink, running on through the gaps of dashed lines."""
    strokes = strokes_of(ink)
    mended = bridged(strokes)
    return strokes_of(mended) if mended else strokes
