"""The lines and arcs that ink is made of, however it was cut or flattened."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import (
    Bools,
    Floats,
    Ints,
    Points,
    components,
    offsets_of,
    peaks,
    point_sums,
    ranges,
    runs_of,
    sums,
)
from symspot.geometry.index import SegmentIndex
from symspot.geometry.lines import TINY, simplified
from symspot.ink.segments import Ink
from symspot.ink.strokes import STRAIGHT, Strokes, strokes_of

FEWEST_FACETS = 3  # any two lie on a circle
ROUNDNESS = 0.004  # of an arc's length: how far its vertices may lie off the circle
WIDEST_FACET = np.radians(50)
UNEVEN_FACETS = 4.0  # the longest facet of an arc, over their mean
SPECK = 4  # grains: a shorter line has no direction to share with another
LINE_MEETS_CURVE = 2.5  # ratio of neighbouring facets' lengths


@dataclass(frozen=True, eq=False)
class Primitives:
    """Lines and circular arcs. A circle is an arc that ends where it starts."""

    start: Points
    end: Points
    sweep: Floats  # radians from start to end, positive from +x towards +y; 0 for a line
    centre: Points  # of an arc's circle; a line's midpoint

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, which: Ints | Bools | slice) -> "Primitives":
        return Primitives(self.start[which], self.end[which], self.sweep[which], self.centre[which])

    @cached_property
    def radius(self) -> Floats:
        """Half the length, for a line."""
        return np.abs(self.start - self.centre)

    @cached_property
    def lengths(self) -> Floats:
        return self.radius * np.where(self.sweep == 0, 2, np.abs(self.sweep))


def primitives_of(drawn: Ink | Strokes) -> Primitives:
    strokes = drawn if isinstance(drawn, Strokes) else strokes_of(drawn)
    grain = strokes.ink.grain
    points, starts = strokes.polylines()
    fixed = np.zeros(len(points), bool)
    fixed[starts[:-1]] = fixed[starts[1:] - 1] = True
    kept = np.flatnonzero(simplified(points, fixed, STRAIGHT * grain))
    points, starts = points[kept], np.searchsorted(kept, starts)

    first, last = starts[:-1], starts[1:] - 1
    lines, arcs = [first[:0]], [Primitives(points[:0], points[:0], np.zeros(0), points[:0])]
    while len(first):
        few = last - first < FEWEST_FACETS
        lines.append(ranges(first[few], (last - first)[few])[1])
        first, last = first[~few], last[~few]
        if len(first):
            fitted, fits, middle = _fit_arcs(points, first, last, grain)
            arcs.append(fitted[fits])
            first, last = np.append(first[~fits], middle[~fits]), np.append(middle[~fits], last[~fits])
    line = np.concatenate(lines)
    start, end = _merged(points[line], points[line + 1], grain)
    parts = [Primitives(start, end, np.zeros(len(start)), (start + end) / 2), *arcs]
    return Primitives(*(np.concatenate([getattr(p, n) for p in parts]) for n in ("start", "end", "sweep", "centre")))


def _fit_arcs(points: Points, first: Ints, last: Ints, grain: float) -> tuple[Primitives, Bools, Ints]:
    """An arc through each run of points, whether it fits, and where best to split the run if not."""
    facets = last - first
    run, at = ranges(first, facets)
    starts = offsets_of(facets)
    one, other = points[at], points[at + 1]
    # Kasa's fit, about the mean, of both ends of every facet: |z|^2 = 2 Re(conj(c) z) + k.
    mean = point_sums(run, one + other) / (2 * facets)
    one, other = one - mean[run], other - mean[run]
    squares = (one * one.conj()).real, (other * other.conj()).real
    spread, lean = sums(run, squares[0] + squares[1]), point_sums(run, one * one + other * other)
    pull = point_sums(run, one * squares[0] + other * squares[1])
    centre = (spread * pull - lean * pull.conj()) / np.maximum(spread**2 - np.abs(lean) ** 2, 1e-12 * spread**2 + TINY)
    radius = np.sqrt(spread / (2 * facets) + np.abs(centre) ** 2)
    one, other = one - centre[run], other - centre[run]

    length, turn = np.abs(other - one), np.angle(other * one.conj())
    total, sweep = sums(run, length), sums(run, turn)
    off = np.maximum(np.abs(np.abs(one) - radius[run]), np.abs(np.abs(other) - radius[run]))
    bad = (off > (ROUNDNESS * np.minimum(total, np.pi * radius) + grain)[run]) | (np.abs(turn) > WIDEST_FACET)
    bad |= (length > (UNEVEN_FACETS * total / facets)[run]) | (turn * sweep[run] <= 0)

    before = np.roll(length, 1)
    jump = np.maximum(length, before) / (np.minimum(length, before) + TINY)
    fitness = np.where(jump > LINE_MEETS_CURVE, jump, -np.abs(at - ((first + last) / 2)[run]))
    fitness[starts[:-1]] = -np.inf
    fitted = Primitives(points[first], points[last], np.clip(sweep, -2 * np.pi, 2 * np.pi), centre + mean)
    return fitted, sums(run, bad) == 0, at[peaks(fitness, starts)]


def _merged(start: Points, end: Points, grain: float) -> tuple[Points, Points]:
    """Lines that overlap on one straight line become one."""
    length = np.abs(end - start)
    heading = (end - start) / (length + TINY)
    tip, host, _ = SegmentIndex(start, end).near(np.append(start, end), grain)
    guest = tip % max(len(start), 1)
    off = [np.abs(((z[guest] - start[host]) * heading[host].conj()).imag) for z in (start, end)]
    lies_on = (guest != host) & (length[guest] <= length[host]) & (np.maximum(*off) <= grain)
    lies_on &= length[guest] > SPECK * grain
    line = components(len(start), guest[lies_on], host[lies_on])
    order = line.argsort()
    starts = runs_of(line[order])
    longest = order[peaks(length[order], starts)]
    origin, axis = start[longest], heading[longest]
    run = np.repeat(np.arange(len(longest)), np.diff(starts))
    along = [((z[order] - origin[run]) * axis[run].conj()).real for z in (start, end)]
    low, high = (
        np.minimum.reduceat(np.minimum(*along), starts[:-1]),
        np.maximum.reduceat(np.maximum(*along), starts[:-1]),
    )
    return origin + low * axis, origin + high * axis
