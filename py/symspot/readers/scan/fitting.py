"""Fit straight pieces to centre lines, and put corners and junctions where those pieces meet.

Thinning rounds corners and pulls junctions aside, so the pixels near them count for little here. Curves stay chains
of short pieces, from which `ink.primitives` makes arcs as it does for every other format.
"""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import (
    Bools,
    Floats,
    Ints,
    Points,
    components,
    offsets_of,
    point_sums,
    ranges,
    runs_of,
    sums,
)
from symspot.geometry.index import SegmentIndex
from symspot.geometry.lines import simplified
from symspot.readers.scan.skeleton import Skeleton
from symspot.steps import Progress, Steps

TOLERANCE = 0.2  # pens; how far a piece may stray from the centre line
LEAST_TOLERANCE = 0.7  # pixels; above the stair steps that smoothing leaves
SMOOTHING = 3  # rounds of a mean over three pixels: enough for stair steps, while more would round corners
PULLED = 1.0  # pens from a junction, within which a centre line is bent towards it
STRAIGHTENING = 3  # rounds, each over every other bend
GENTLE = np.radians(25)  # a sharper bend is a real one
RESIDUAL = 0.65  # of the tolerance: a fitted line passes nearer to a curve than its chord does
TINY_PIECE = 0.5  # pens; the ends of a shorter piece are one corner
BEVEL = 1.5  # pens; thinning cuts a corner, or splits a crossing, by pieces of up to this length
LONG_PIECE = 2.2  # pens; a piece whose heading can be trusted
FARTHEST_MOVE = 1.5  # pens, from the centre line to a corner
ANCHOR = 0.01  # how firmly a corner keeps its place, as a share of the pull of its pieces
WIDEST_GAP = 2.0  # pens between the tips of a broken line, each half a pen inside its ink; dashes lie farther apart
FACING = 0.8  # the cosine between a tip's heading and the gap
RING = np.exp(2j * np.pi * (np.arange(9) % 8) / 8)  # the outline of a dot


@dataclass(frozen=True)
class Trace:
    """Path `i` is `points[starts[i]:starts[i + 1]]`, in pixels."""

    points: Points
    starts: Ints
    solid: Bools  # whether each path is on the edge of a filled area

    def plus(self, paths: Points, solid: bool) -> "Trace":
        """With one more path for each row of `paths`."""
        count, size = paths.shape
        starts = np.append(self.starts, len(self.points) + size * np.arange(1, count + 1))
        return Trace(np.append(self.points, paths), starts, np.append(self.solid, np.full(count, solid)))


def fit_steps(skeleton: Skeleton) -> Steps[Trace]:
    lines = Trace(np.zeros(0, complex), skeleton.starts, np.zeros(0, bool))
    if len(skeleton.nodes):
        lines = yield from _path_steps(skeleton)
    radius = skeleton.width[skeleton.dots] / 2 - skeleton.pen / 4
    rings = skeleton.place[skeleton.dots, None] + radius[:, None] * RING
    return lines.plus(_bridges(lines, skeleton.pen), solid=False).plus(rings, solid=True)


def _path_steps(skeleton: Skeleton) -> Steps[Trace]:
    pen, nodes, starts = skeleton.pen, skeleton.nodes, skeleton.starts
    ends = np.append(starts[:-1], starts[1:] - 1)
    points = _smoothed(skeleton.place[nodes], ends)
    yield Progress("Fitting lines")
    tolerance = max(LEAST_TOLERANCE, TOLERANCE * pen)
    kept = np.sort(np.append(ends, _bends(points, starts, pen, tolerance)))
    for turn in range(STRAIGHTENING):
        yield Progress("Fitting lines")
        kept = np.delete(kept, _false_bends(skeleton, points, kept, turn % 2, RESIDUAL * tolerance))
    path = np.searchsorted(starts, kept, "right") - 1
    joined = np.flatnonzero(path[:-1] == path[1:])
    first, last, path = kept[joined], kept[joined + 1], path[joined]
    middle, heading = _lines(skeleton, first, last)
    yield Progress("Fitting lines")

    _, corner = np.unique(nodes[np.stack([first, last])], return_inverse=True)  # (2, pieces)
    tips = points[np.stack([first, last])]
    length = np.abs(tips[1] - tips[0]) / pen
    corner = _merged(corner, length)[corner]
    drawn = corner[0] != corner[1]
    place = _meeting_points(corner, tips, middle, heading, np.where(drawn, np.minimum(length, 10), 0), pen)

    counts = np.bincount(path[drawn], minlength=len(starts) - 1)
    solid = np.add.reduceat(skeleton.solid[nodes], starts[:-1], dtype=np.intp) > np.diff(starts) / 2
    offsets = offsets_of(counts[counts > 0])
    start, end = place[corner[:, drawn]]
    traced = np.insert(start, offsets[1:], end[offsets[1:] - 1])
    return Trace(traced, offsets + np.arange(len(offsets)), solid[counts > 0])


def _smoothed(points: Points, ends: Ints) -> Points:
    pinned = points[ends]
    for _ in range(SMOOTHING):
        points[1:-1] = (points[:-2] + points[1:-1] + points[2:]) * (1 / 3)
        points[ends] = pinned
    return points


def _bends(points: Points, starts: Ints, pen: float, tolerance: float) -> Ints:
    """The points at which paths bend, leaving out their ends, which junctions pull aside."""
    path, inner = _trimmed(starts[:-1], starts[1:] - 1, pen)
    offsets = runs_of(path)
    fixed = np.zeros(len(inner), bool)
    fixed[offsets[:-1]] = fixed[offsets[1:] - 1] = True
    return inner[simplified(points[inner], fixed, tolerance) & ~fixed]


def _false_bends(skeleton: Skeleton, points: Points, kept: Ints, parity: int, tolerance: float) -> Ints:
    """Of every other bend, those where one fitted line serves both sides. Chords between round corners make them."""
    bend = np.arange(1 + parity, len(kept) - 1, 2)
    path = np.searchsorted(skeleton.starts, kept, "right")
    before, at, after = (points[kept[bend + step]] for step in (-1, 0, 1))
    gentle = np.abs(np.angle((after - at) * (at - before).conj())) < GENTLE
    bend = bend[gentle & (path[bend - 1] == path[bend + 1])]
    first, last = kept[bend - 1], kept[bend + 1]
    middle, heading = _lines(skeleton, first, last)
    piece, inner = _trimmed(first, last, skeleton.pen)
    astray = np.abs(((points[inner] - middle[piece]) * heading[piece].conj()).imag) > tolerance
    return np.compress(sums(piece, astray) == 0, bend)


def _trimmed(first: Ints, last: Ints, pen: float) -> tuple[Ints, Ints]:
    """Pairs (piece, point), without the points near each piece's ends."""
    trim = np.minimum(round(PULLED * pen), (last - first) // 6)
    return ranges(first + trim, last - first + 1 - 2 * trim)


def _lines(skeleton: Skeleton, first: Ints, last: Ints) -> tuple[Points, Points]:
    """A point on each piece's least-squares line, and its unit heading."""
    piece, at = _trimmed(first, last, skeleton.pen)
    nodes = skeleton.nodes[at]
    # Where ink swells, another line has joined it, and its middle is no longer this line's.
    points, weight = skeleton.place[nodes], np.maximum(skeleton.width[nodes], skeleton.pen + 1) ** -4
    middle = point_sums(piece, points * weight) / sums(piece, weight)
    apart = points - middle[piece]
    return middle, np.exp(0.5j * np.angle(point_sums(piece, apart * apart * weight)))


def _merged(corner: Ints, length: Floats) -> Ints:
    """For each corner, the one that it becomes. Short pieces in a row are one corner, unless they add up to more."""
    count = corner.max() + 1
    short = length < LONG_PIECE
    run = components(count, corner[0, short], corner[1, short])[corner[0]]
    inner = np.bincount(corner.ravel())[corner].min(axis=0) > 1
    gone = (length < TINY_PIECE) | short & inner & (sums(run, length * short)[run] < BEVEL)
    return components(count, corner[0, gone], corner[1, gone])


def _meeting_points(corner: Ints, ends: Points, middle: Points, heading: Points, pull: Floats, pen: float) -> Points:
    """For each corner, the point nearest to the lines of its pieces, by least squares."""

    def total(values: Points | Floats) -> Points:
        return point_sums(corner.ravel(), np.broadcast_to(values, corner.shape).astype(complex).ravel())

    found = total(ends) / np.maximum(np.bincount(corner.ravel()), 1)
    normal = 1j * heading
    # A move m, projected on a normal n, is (m + n * n * conj(m)) / 2. So the equations are a * m + b * conj(m) = c.
    a, b = total(pull / 2).real + ANCHOR * (1 + total(pull).real), total(pull * normal * normal / 2)
    c = total(pull * normal * ((middle - found[corner]) * normal.conj()).real)
    move = (a * c - b * c.conj()) / (a * a - np.abs(b) ** 2)
    place: Points = found + move / np.maximum(1, np.abs(move) / (FARTHEST_MOVE * pen))
    return place


def _bridges(lines: Trace, pen: float) -> Points:
    """Pairs of free tips that face each other across a break in a faint line."""
    first, last = lines.starts[:-1], lines.starts[1:] - 1
    tip = lines.points[np.append(first, last)]
    heading = np.sign(tip - lines.points[np.append(first + 1, last - 1)])
    _, once, count = np.unique(tip, return_index=True, return_counts=True)
    tip, heading = tip[once[count == 1]], heading[once[count == 1]]
    one, other, gap = SegmentIndex(tip, tip).near(tip, WIDEST_GAP * pen)
    across = (tip[other] - tip[one]).conj()
    facing = np.minimum((heading[one] * across).real, -(heading[other] * across).real) > FACING * gap
    return np.stack([tip[one], tip[other]], axis=1).compress(facing & (one < other), axis=0)
