"""Filled areas, indexed to tell in bulk which points they hold and which edges lie near."""

from collections.abc import Iterator

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, batches, offsets_of, ranges
from symspot.geometry.shapes import Shapes

PAIRS_AT_ONCE = 200_000  # bounds the memory of a query to a few tens of MB
TOUCH = 1e-4  # of an edge's length: an edge that ends this close to a segment still cuts it


class Regions:
    """The areas of shapes. The edges of each are filed in horizontal bands, so that a point meets few of them."""

    def __init__(self, shapes: Shapes, even_odd: Bools) -> None:
        self.even_odd = even_odd
        self.start, self.end, path = shapes.closed().segments()
        self.owner = shapes.path_owner[path]
        low, high = (np.nan_to_num(corner) for corner in shapes.boxes)
        top, bottom = np.minimum(self.start.imag, self.end.imag), np.maximum(self.start.imag, self.end.imag)
        # As many bands as will file the average edge in two.
        climb = np.bincount(self.owner, bottom - top, len(shapes))
        self._top = low.imag
        self._density = np.bincount(self.owner, minlength=len(shapes)) / np.where(climb > 0, climb, np.inf)
        self._last = np.nan_to_num(np.floor((high - low).imag * self._density), posinf=0)
        self._first = offsets_of(self._last.astype(np.intp) + 1)
        first = self._band(top, self.owner)
        edge, band = ranges(first, self._band(bottom, self.owner) - first + 1)
        self._filed = edge[np.argsort(band)]
        self._tops, self._bottoms = top[self._filed], bottom[self._filed]
        self._lefts = np.minimum(self.start.real, self.end.real)[self._filed]
        self._rights = np.maximum(self.start.real, self.end.real)[self._filed]
        self._band_starts = offsets_of(np.bincount(band, minlength=self._first[-1]))

    def winding(self, points: Points, region: Ints) -> Ints:
        """How often the outline of each point's region runs around it, clockwise as displayed."""
        turns = np.zeros(len(points), np.intp)
        for part, point, entry in self._level_with(points.imag, points.imag, region):
            y = points.imag[part][point]
            level = np.flatnonzero((self._tops[entry] <= y) & (y < self._bottoms[entry]))
            point, edge = point[level], self._filed[entry[level]]
            z = points[part][point]
            start, end = self.start[edge] - z, self.end[edge] - z
            sense = np.sign(end.imag - start.imag)
            ahead = (start.real * end.imag - start.imag * end.real) * sense > 0
            turns[part] = np.bincount(point, sense * ahead, part.stop - part.start)
        return turns

    def holds(self, points: Points, region: Ints) -> Bools:
        turns = self.winding(points, region)
        inside: Bools = np.where(self.even_odd[region], turns & 1, turns) != 0
        return inside

    def edges_near(self, one: Points, other: Points, region: Ints) -> tuple[Ints, Ints]:
        """Pairs of a box, given by opposite corners, and an edge of its region whose own box touches it."""
        low, high = box_of(one, other)
        boxes, edges = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
        for part, box, entry in self._level_with(low.imag, high.imag, region):
            left, right = low.real[part][box], high.real[part][box]
            abreast = np.flatnonzero((self._lefts[entry] <= right) & (left <= self._rights[entry]))
            box, entry = box[abreast] + part.start, entry[abreast]
            top = np.maximum(low.imag[box], self._tops[entry])
            near = top <= np.minimum(high.imag[box], self._bottoms[entry])
            # An edge is filed in several bands. It counts in the first that it shares with the box.
            near &= entry < self._band_starts[self._band(top, region[box]) + 1]
            boxes.append(box[near])
            edges.append(self._filed[entry[near]])
        return np.concatenate(boxes), np.concatenate(edges)

    def crossings(self, start: Points, end: Points, region: Ints) -> tuple[Ints, Floats]:
        """Where segments cross the outlines of their regions: which segment, and how far along it."""
        segment, edge = self.edges_near(start, end, region)
        along, along_edge = meeting(start[segment], end[segment], self.start[edge], self.end[edge])
        crosses = (along > 0) & (along < 1) & (np.abs(along_edge - 0.5) <= 0.5 + TOUCH)
        return segment[crosses], along[crosses]

    def _band(self, y: Floats, region: Ints) -> Ints:
        rank = np.fmin(np.fmax((y - self._top[region]) * self._density[region], 0), self._last[region])
        band: Ints = self._first[region] + rank.astype(np.intp)
        return band

    def _level_with(self, top: Floats, bottom: Floats, region: Ints) -> Iterator[tuple[slice, Ints, Ints]]:
        """For a slice of the queries at a time: pairs of a query in that slice and an entry of `_filed`."""
        first = self._band_starts[self._band(top, region)]
        counts = self._band_starts[self._band(bottom, region) + 1] - first
        for part in batches(counts, PAIRS_AT_ONCE):
            yield part, *ranges(first[part], counts[part])


def box_of(one: Points, other: Points) -> tuple[Points, Points]:
    """The lowest and highest corners of the boxes that these pairs of points span."""
    low = np.minimum(one.real, other.real) + 1j * np.minimum(one.imag, other.imag)
    return low, np.maximum(one.real, other.real) + 1j * np.maximum(one.imag, other.imag)


def boxes_touch(low: Points, high: Points, other_low: Points, other_high: Points) -> Bools:
    ahead, behind = other_high - low, high - other_low
    return (ahead.real >= 0) & (ahead.imag >= 0) & (behind.real >= 0) & (behind.imag >= 0)


def meeting(start: Points, end: Points, other_start: Points, other_end: Points) -> tuple[Floats, Floats]:
    """How far along each of two segments their lines meet, from 0 to 1 within them. Not finite if parallel."""
    one, other, gap = (end - start).conj(), other_end - other_start, other_start - start
    across = (one * other).imag
    with np.errstate(divide="ignore", invalid="ignore"):
        return (gap.conj() * other).imag / across, -(one * gap).imag / across


def cut(start: Points, end: Points, segment: Ints, along: Floats) -> tuple[Points, Points, Ints]:
    """Segments cut at these places, still in order: each piece's start, its end and the segment it came from."""
    order = np.lexsort((along, segment))
    segment, along = segment[order], along[order]
    at = start[segment] + along * (end[segment] - start[segment])
    source = np.insert(np.arange(len(start)), segment, segment)
    start, end = np.insert(start, segment + 1, at), np.insert(end, segment, at)
    drawn = start != end
    return start[drawn], end[drawn], source[drawn]
