"""A spatial index over segments, asked in bulk."""

import numpy as np

from symspot.geometry.arrays import Floats, Ints, Points, spread
from symspot.geometry.lines import distance_to_segments

SIDE = 3  # a node's children are tiled SIDE by SIDE
FANOUT = SIDE * SIDE
LONGEST_BIT = 2.0  # mean segment lengths: long lines are cut, or their boxes would cover everything
QUERIES_AT_ONCE = 20_000  # bounds the memory of a descent


class SegmentIndex:
    """A packed R-tree (sort-tile-recursive, Leutenegger et al. 1997).

    A tree, because one sheet may hold both fine detail and empty miles, which no one grid cell suits.
    """

    def __init__(self, start: Points, end: Points) -> None:
        self.start, self.end = start, end
        lengths = np.abs(end - start)
        longest = LONGEST_BIT * lengths.mean() if lengths.any() else 1.0
        cuts = np.maximum(np.ceil(lengths / longest), 1).astype(np.intp)
        segment, rank = spread(cuts)
        step = ((end - start) / cuts)[segment]
        first = start[segment] + rank * step
        order = _tiled(first + step / 2)
        self._segment, self._follows = segment[order], rank[order] > 0
        self._first, self._step = first[order], step[order]
        edges = _edges(self._first, self._first + self._step)
        self._levels: list[Floats] = []  # root first; each is (4, nodes, FANOUT), the edges of the children's boxes
        while not self._levels or edges.shape[1] > 1:
            level = np.full((4, max(-(-edges.shape[1] // FANOUT), 1) * FANOUT), np.inf)
            level[:, : edges.shape[1]] = edges
            self._levels.insert(0, level.reshape(4, -1, FANOUT))
            edges = self._levels[0].min(axis=2)

    def in_boxes(self, low: Points, high: Points) -> tuple[Ints, Ints]:
        """Pairs (box, segment), by box, each once: all segments that touch a box, and a few that pass close by."""
        limits = np.array([high.real, high.imag, -low.real, -low.imag])
        found = [self._descend(limits, first) for first in range(0, max(len(low), 1), QUERIES_AT_ONCE)]
        box, bit = found[0] if len(found) == 1 else np.concatenate(found, axis=1)
        later = np.flatnonzero(self._follows.take(bit))
        if len(later):  # of a segment's bits in a box, only the first speaks
            first = self._first.take(bit[later])
            before = _edges(first - self._step.take(bit[later]), first)
            new = np.ones(len(box), bool)
            new[later] = (before > limits.take(box[later], axis=1)).any(axis=0)
            box, bit = box[new], bit[new]
        return box, self._segment.take(bit)

    def near(self, points: Points, radius: float | Floats) -> tuple[Ints, Ints, Floats]:
        """Triples (point, segment, distance), by point, for each segment within `radius` of a point."""
        point, segment = self.in_boxes(points - radius * (1 + 1j), points + radius * (1 + 1j))
        distance = distance_to_segments(points.take(point), self.start.take(segment), self.end.take(segment))
        close = distance <= (radius.take(point) if isinstance(radius, np.ndarray) else radius)
        return point[close], segment[close], distance[close]

    def _descend(self, limits: Floats, first: int) -> tuple[Ints, Ints]:
        box = np.arange(first, min(first + QUERIES_AT_ONCE, limits.shape[1]))
        node = np.zeros(len(box), np.intp)
        for level in self._levels:
            within = level.take(node, axis=1) <= limits.take(box, axis=1)[:, :, None]
            hit = np.flatnonzero(within[0] & within[1] & within[2] & within[3])
            pair = hit // FANOUT
            box, node = box.take(pair), (node.take(pair) - pair) * FANOUT + hit
        return box, node


def _edges(one: Points, other: Points) -> Floats:
    """Left, top, minus right and minus bottom, so that one comparison serves all four."""
    xs, ys = (one.real, other.real), (one.imag, other.imag)
    return np.array([np.minimum(*xs), np.minimum(*ys), -np.maximum(*xs), -np.maximum(*ys)])


def _tiled(centres: Points) -> Ints:
    """An order in which every aligned run of FANOUT ** k points is compact."""
    count = len(centres)
    ranks = np.empty((2, count), np.int64)
    ranks[0, centres.real.argsort()] = ranks[1, centres.imag.argsort()] = np.arange(count)
    order, place = np.arange(count), np.arange(count, dtype=np.int64)
    run = FANOUT
    while run < count:
        run *= FANOUT
    while run > FANOUT:
        for rank in ranks:
            order = order[(place // run * count + rank[order]).argsort()]
            run //= SIDE
    return order
