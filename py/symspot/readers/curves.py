"""Lines, Bézier curves and arcs, flattened in bulk."""

import math
from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Floats, Ints, Points, offsets_of, spread
from symspot.geometry.shapes import Shapes
from symspot.readers import limits

MOVE, LINE, CUBIC, ARC = range(4)

# Radians of turn to a segment. Going by angle gives a symbol the same vertices at every size.
TURN = math.radians(7.5)
# Segments by which a curve may run over before it gets another, so that rounding does not change the count.
SLACK = 0.25
# How far a segment may stray from its curve, as a share of the extent of all curves. Only very long ones reach it.
SAG = 1 / 1500
# A curve that turns by less, in radians, is a straight line. One that turns by more keeps a point in its middle.
STRAIGHT = math.radians(1)


@dataclass(frozen=True, eq=False)
class Curves:
    """The steps of a pen, each from the end of the one before. Every shape begins with a `MOVE`.

    A `CUBIC` has the control points `first` and `second`. An `ARC` of an ellipse runs through
    `first + (start - first) * cos(t) + second * sin(t)`, for t from 0 to `sweep`.
    """

    owner: Ints  # the shape of each step, in rising order
    verb: Ints
    end: Points
    first: Points
    second: Points
    sweep: Floats
    count: int  # of shapes

    @property
    def start(self) -> Points:
        return np.roll(self.end, 1)

    def flattened(self) -> Shapes:
        """As polylines that keep every end point exactly, and whose other vertices lie on the curves."""
        start = self.start
        cubic, arc = np.flatnonzero(self.verb == CUBIC), np.flatnonzero(self.verb == ARC)
        moves = self.verb == MOVE
        pieces = np.ones(len(moves), np.intp)
        pieces[moves & np.append(moves[1:], True)] = 0
        controls = start[cubic], self.first[cubic], self.second[cubic], self.end[cubic]
        sag = SAG * math.hypot(np.ptp(self.end.real), np.ptp(self.end.imag)) if len(moves) else 0
        pieces[cubic] = _pieces(_turn_of_cubics(*controls), np.abs(self.end - start)[cubic], sag)
        pieces[arc] = _pieces(np.abs(self.sweep[arc]), np.abs(self.end - start)[arc], sag)
        limits.SEGMENTS.check(pieces.sum(dtype=float))

        at = offsets_of(pieces)
        points = np.repeat(self.end, pieces)
        step, t, place = _inner_points(cubic, pieces, at)
        s = 1 - t
        points[place] = s * s * (s * start[step] + 3 * t * self.first[step]) + t * t * (
            3 * s * self.second[step] + t * self.end[step]
        )
        step, t, place = _inner_points(arc, pieces, at)
        t, centre = t * self.sweep[step], self.first[step]
        points[place] = centre + (start[step] - centre) * np.cos(t) + self.second[step] * np.sin(t)

        heads = np.flatnonzero(moves & (pieces > 0))
        return Shapes.of_paths(points, np.append(at[heads], len(points)), self.owner[heads], self.count)


def _pieces(turn: Floats, chord: Floats, sag: float) -> Ints:
    """How many segments stand for curves that turn by so many radians."""
    by_turn = np.maximum(np.ceil(turn / TURN - SLACK), 1 + (turn > STRAIGHT))
    by_sag = np.ceil(np.sqrt(chord * turn / 8 / (sag or np.inf)))
    pieces: Ints = np.nan_to_num(np.fmax(by_turn, by_sag), nan=1, posinf=1).astype(np.intp)
    return pieces


def _inner_points(steps: Ints, pieces: Ints, at: Ints) -> tuple[Ints, Floats, Ints]:
    """For each vertex inside these steps: its step, how far along that it lies, and its place among all points."""
    run, rank = spread(pieces[steps] - 1)
    step = steps[run]
    return step, (rank + 1) / pieces[step], at[step] + rank


def _turn_of_cubics(start: Points, first: Points, second: Points, end: Points) -> Floats:
    """How far the control polygon turns, which the curve never exceeds."""
    chord, middle = end - start, second - first
    least = np.abs(chord) * STRAIGHT / 4
    # A handle of no length has no direction, and handles that lie along the chord may cross without bending it.
    out, back = first - start, end - second
    middle = np.where(np.abs(middle) > least, middle, chord)
    out, back = np.where(np.abs(out) > least, out, middle), np.where(np.abs(back) > least, back, middle)
    turn = np.abs(np.angle(middle * out.conj())) + np.abs(np.angle(back * middle.conj()))
    aside = np.maximum(np.abs(((first - start) * chord.conj()).imag), np.abs(((second - end) * chord.conj()).imag))
    return np.where(aside < least * np.abs(chord), 0.0, turn)
