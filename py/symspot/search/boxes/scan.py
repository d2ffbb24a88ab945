"""The symbol in a box on a scan.

A trace does not show where the symbol's own lines end and a wall or a wire begins. So each line that comes in from
outside is followed, and is then kept only if the symbol's other copies have it too.
"""

from dataclasses import replace

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.arrays import Bools, Box, Ints, Points, among, bounds
from symspot.geometry.hull import Hull
from symspot.geometry.lines import distance_to_any, distance_to_segments, within
from symspot.ink.segments import Ink
from symspot.search.boxes.vector import clipped
from symspot.search.exact.example import Example, check_symbol_size
from symspot.search.exact.places import best_of_each_place
from symspot.search.exact.search import OWN_SIZE, as_it_stands_steps, search_steps
from symspot.search.preparing.prepared import Prepared, prepared
from symspot.steps import Progress, Steps

# Following a line. Lengths are in grains.
STRIDE = 3.0  # about a pen's width
BESIDE = 2.2  # how far a junction may pull the line aside
STEERS = 12.0  # the length of a segment whose heading is wholly trusted
LEAST_PULL = 0.3  # of the way onto a segment, however short
MOST_LOST = 3  # strides without ink: a junction's blot is no wider
PARALLEL = 0.45  # the sine of the widest angle at which a segment continues the line
MOST_TURN = 1.0  # radians in all: beyond, it has run into a curve of the symbol
PROBES = np.array([[0.1], [0.5], [0.9]])  # along a segment, all of which must lie on the line
LOOK_AHEAD = 100.0  # the line is followed among the segments this near, so that a stride costs the same in any box

INSIDE = 0.07  # of the box's side: a line with this much of the ink on both sides crosses the symbol
LEAST_LEFT = 0.35  # of the ink, for the rest to be searched for by itself
LEAST_SPAN = (0.5, 0.3)  # of the ink's length and breadth, for the rest
SCANT, AMPLE = 1.0, 2.2  # sides of the box: with this much, the rest is searched for as a last resort, or at once
PRESENT = 0.7  # of a segment, for a copy to have it
OWN_VOTES, CROSSING_VOTES = 0.4, 0.8  # of the other copies, to keep a line that comes in, and one that crosses
FEWEST_VOTES = 2  # a neighbour often shares the example's wire


def scan_boxed_steps(sheet: Sheet, box: Box) -> Steps[Example]:
    """The traced ink in a box. Each segment is a part of its own, and those of the symbol are kept."""
    ready = yield from prepared(sheet)
    grain, side = ready.ink.grain, max(box[2] - box[0], box[3] - box[1])
    low, high = complex(*box[:2]) - grain * (1 + 1j), complex(*box[2:]) + grain * (1 + 1j)
    ink, foreign, crossing = yield from _incoming_steps(ready, low, high)
    example = Example(ink, np.arange(len(ink)), np.zeros(len(ink), bool), ~crossing)
    if not foreign.any() or crossing.all():
        return example
    example = yield from as_it_stands_steps(sheet, example)
    # A door's leaf may be all of a piece with the wall, and its arc alone is too plain to find doors by.
    inner, amount = ~foreign, _substance(ink, ~foreign, side)
    tries = [inner] if amount >= AMPLE else [~crossing, inner] if amount >= SCANT else [~crossing]
    for kept in tries:
        votes, voters = yield from _vote_steps(sheet, replace(example, kept=kept))
        if voters:
            crossing_needs = max(CROSSING_VOTES * voters, FEWEST_VOTES)
            needed = np.where(crossing, crossing_needs, max(OWN_VOTES * voters, min(FEWEST_VOTES, voters)))
            return replace(example, kept=inner | (votes >= needed))
    return example


def _incoming_steps(sheet: Prepared, low: complex, high: complex) -> Steps[tuple[Ink, Bools, Bools]]:
    """The ink in a box, which of it lies on a line from outside, and which on one that crosses the symbol."""
    ink, segments, enters, leaves = clipped(sheet, low, high)
    check_symbol_size(ink)
    side = max((high - low).real, (high - low).imag)
    piece, heading = sheet.strokes.piece[segments], (ink.end - ink.start) / ink.lengths
    foreign, crossing = among(piece, piece[enters | leaves]), np.zeros(len(ink), bool)
    probes = ink.start + PROBES * (ink.end - ink.start)
    for at, way in zip([*ink.start[enters], *ink.end[leaves]], [*heading[enters], *-heading[leaves]], strict=True):
        yield Progress("Searching")
        track, goes_out = _followed(ink, at, way, low, high)
        on = _on_track(probes, track, BESIDE * ink.grain)
        aside = ((probes[1] - at) * np.sign(track[-1] - at).conj()).imag
        foreign |= on
        crossing |= on & (goes_out and min(aside.max(), -aside.min()) > INSIDE * side)
    return ink, foreign, crossing


def _on_track(probes: Points, track: Points, reach: float) -> Bools:
    """For each column of `probes`, whether all of it lies within reach of a polyline."""
    x0, y0, x1, y1 = bounds(track)
    on = within(probes[0], complex(x0 - reach, y0 - reach), complex(x1 + reach, y1 + reach))
    for row in probes:
        on[on] = distance_to_any(row[on], track[:-1], track[1:]) < reach
    return on


def _followed(ink: Ink, at: complex, way: complex, low: complex, high: complex) -> tuple[Points, bool]:
    """The track of a line from the edge of a box, across junctions, and whether it leaves the box again."""
    grain, first_way, track, lost = ink.grain, way, [at, at], 0
    looked_from = complex(np.inf)
    while lost < MOST_LOST and abs(np.angle(way / first_way)) < MOST_TURN:
        at += way * STRIDE * grain
        if not (low.real <= at.real <= high.real and low.imag <= at.imag <= high.imag):
            return np.array([*track, at]), True
        if abs(at - looked_from) > (LOOK_AHEAD - BESIDE) * grain:
            near = ink[distance_to_segments(np.array(at), ink.start, ink.end) < LOOK_AHEAD * grain]
            looked_from, heading = at, (near.end - near.start) / near.lengths
        turn = heading / way
        misfits = (
            distance_to_segments(np.array(at), near.start, near.end) / (BESIDE * grain),
            np.abs(turn.imag) / PARALLEL,
        )
        fitting = np.flatnonzero(np.maximum(*misfits) < 1)
        lost = 0 if len(fitting) else lost + 1
        if len(fitting):
            best = fitting[np.add(*misfits)[fitting].argmin()]
            trust = min(1.0, near.lengths[best] / (STEERS * grain))
            way *= np.exp(1j * trust * np.arctan(turn[best].imag / turn[best].real))
            at -= 1j * heading[best] * ((at - near.start[best]) / heading[best]).imag * max(trust, LEAST_PULL)
            track.append(at)
    return np.array(track), False


def _substance(ink: Ink, part: Bools, side: float) -> float:
    """How much ink a part has, in sides of the box. 0 if it is too little of the whole to find its copies by."""
    if ink.lengths[part].sum() <= LEAST_LEFT * ink.lengths.sum():
        return 0.0
    own, whole = (Hull.of(np.append(some.start, some.end)).widths for some in (ink[part], ink))
    spans = own.max() > LEAST_SPAN[0] * whole.max() and own.min() > LEAST_SPAN[1] * whole.min()
    return float(ink.lengths[part].sum() / side) if spans else 0.0


def _vote_steps(sheet: Sheet, example: Example) -> Steps[tuple[Ints, int]]:
    """How many other copies have each segment, and how many other copies there are."""
    search = yield from search_steps(sheet, example, OWN_SIZE)
    template, copies, count = search.template, search.evidence[search.faults < 1], len(example.kept)
    has = template.parts_present(copies.exact, count, PRESENT)
    lack = copies.missing + (~has * ~example.kept) @ example.offered.lengths / example.offered.lengths.sum()
    has = has[best_of_each_place(template, copies.poses, lack)]
    return has.sum(axis=0) - 1, max(len(has) - 1, 0)
