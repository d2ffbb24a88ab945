"""A spatial index over segments, asked in bulk."""

import numpy as np
from numpy.typing import NDArray

from symspot.geometry.arrays import Bools, Floats, Ints, Points, spread
from symspot.geometry.lines import distance_to_segments

Edges = NDArray[np.float32]

SIDE = 3  # a node's children are tiled SIDE by SIDE
FANOUT = SIDE * SIDE
LONGEST_BIT = 2.0  # mean segment lengths: long lines are cut, or their boxes would cover everything
QUERIES_AT_ONCE = 4_000  # bounds the memory of a descent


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
        # Single precision halves the bytes to move. Rounding keeps order, so it can only add near misses.
        self._origin = complex(first[order[len(order) // 2]]) if len(start) else 0j
        edges = _edges(first - self._origin, first + step - self._origin).astype(np.float32)
        edges, self._before = edges.take(order, axis=0), edges.take(order - 1, axis=0)
        self._levels: list[Edges] = []  # root first; a node's row holds the four edges of each child's box
        while not self._levels or len(edges) > 1:
            level = np.full((max(-(-len(edges) // FANOUT), 1), FANOUT, 4), np.inf, np.float32)
            level.reshape(-1, 4)[: len(edges)] = edges
            self._levels.insert(0, level.reshape(len(level), -1))
            edges = level.min(axis=1)

    def in_boxes(self, low: Points, high: Points) -> tuple[Ints, Ints]:
        """Pairs (box, segment), by box, each once: all segments that touch a box, and a few that pass close by."""
        low, high = low - self._origin, high - self._origin
        limits = np.array([high.real, high.imag, -low.real, -low.imag], np.float32).T
        found = [self._descend(limits, first) for first in range(0, max(len(low), 1), QUERIES_AT_ONCE)]
        box, bit = found[0] if len(found) == 1 else np.concatenate(found, axis=1)
        later = self._follows[bit].nonzero()[0]
        if len(later):  # of a segment's bits in a box, only the first speaks
            new = np.ones(len(box), bool)
            new[later] = ~_meet(self._before.take(bit[later], axis=0), limits.take(box[later], axis=0))
            kept = new.nonzero()[0]
            box, bit = box[kept], bit[kept]
        return box, self._segment[bit]

    def near(self, points: Points, radius: float | Floats) -> tuple[Ints, Ints, Floats]:
        """Triples (point, segment, distance), by point, for each segment within `radius` of a point."""
        point, segment = self.in_boxes(points - radius * (1 + 1j), points + radius * (1 + 1j))
        distance = distance_to_segments(points[point], self.start[segment], self.end[segment])
        close = (distance <= (radius[point] if isinstance(radius, np.ndarray) else radius)).nonzero()[0]
        return point[close], segment[close], distance[close]

    def _descend(self, limits: Edges, first: int) -> tuple[Ints, Ints]:
        rows = np.concatenate([limits[first : first + QUERIES_AT_ONCE]] * FANOUT, axis=1)
        box, node = np.arange(len(rows)), np.zeros(len(rows), np.intp)
        for level in self._levels:
            hit = _meet(level.take(node, axis=0), rows.take(box, axis=0)).nonzero()[0]
            pair = hit // FANOUT
            box, node = box[pair], (node[pair] - pair) * FANOUT + hit
        return box + first, node


def _meet(edges: Edges, limits: Edges) -> Bools:
    """Whether each four edges are all within their limits. Four answers are read as one word, for speed."""
    met: Bools = np.less_equal(edges, limits, order="C").reshape(-1).view(np.uint32) == 0x01010101
    return met


def _edges(one: Points, other: Points) -> Floats:
    """Left, top, minus right and minus bottom, so that one comparison serves all four."""
    xs, ys = (one.real, other.real), (one.imag, other.imag)
    return np.array([np.minimum(*xs), np.minimum(*ys), -np.maximum(*xs), -np.maximum(*ys)]).T.copy()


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
