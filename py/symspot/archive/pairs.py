"""A signature of a whole sheet: its distinct pairs of neighbouring anchors, by measures that no pose changes.

One anchor says little, since all lines are alike. Two say how they lie to each other, whether or not they touch, and a
wall or a wire through a symbol leaves most of its pairs as they are. This is geometric hashing without the positions.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from symspot.geometry.arrays import Floats, Ints, first_of_runs
from symspot.geometry.index import SegmentIndex
from symspot.search.preparing.anchors import Anchors

# A column for each pair, and a row for each measure and last for the size. A value is in whole steps, modulo 256.
Pairs: TypeAlias = NDArray[np.uint8]

MEASURES = 8
ROWS = MEASURES + 1
MEASURE_STEP = 0.01  # in each measure, this is a change of about 1% of the pair's size
SIZE_STEP = 0.03  # of the logarithm of a pair's size
TOLERANCES = (1, 4)  # steps: for a plotted copy, and for a redrawn one. The first counts under both.
SMALLEST = 6  # grains: the measures of a smaller anchor are mostly rounding
MOST_UNEQUAL = 4  # the ratio of two partners' sizes
REACH = 2  # sizes of the larger partner, from centre to centre: the length of a line
PARTNERS = 12  # that an anchor keeps on a sheet. It keeps half as many in a query, so that clutter displaces none.
MOST_WANTED = 32  # pairs of a query, its largest: with two tolerances each, they are the bits of one word
CROWD = 24  # partners tried in a square of one anchor's size, so that hatching does not take quadratic time
ANCHORS_AT_ONCE = 2_000  # bounds the memory of finding partners
SCATTER = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23])  # weights with which different pairs have different sums


def pairs_of(anchors: Anchors, grain: float) -> Pairs:
    return _as_bytes(_quantised(anchors, grain, PARTNERS))


class WantedPairs:
    """The pairs of a query, as tables that answer for all of them at once."""

    def __init__(self, anchors: Anchors, grain: float) -> None:
        steps = _quantised(anchors, grain, PARTNERS // 2)
        steps = steps[:, np.argsort(-steps[MEASURES], kind="stable")[:MOST_WANTED]]
        self.count: int = steps.shape[1]
        steps, tolerance = np.tile(steps, len(TOLERANCES)), np.repeat(TOLERANCES, self.count)
        apart = (np.arange(256)[:, None] - steps[:MEASURES, None, :] + 128) % 256 - 128
        bits = np.uint64(1) << np.arange(len(tolerance), dtype=np.uint64)
        self._agreeing = ((np.abs(apart) <= tolerance) * bits).sum(axis=2).astype("<u8")  # by measure and value
        self._sizes = _as_bytes(steps[MEASURES])
        lengths = np.exp(steps[MEASURES] * SIZE_STEP)
        self._weights = lengths / lengths.sum()

    def share_in(self, held: Pairs) -> float:
        """The largest share of them, weighed by their sizes, that a sheet holds at one scale."""
        agreeing = self._agreeing[0].take(held[0]) & self._agreeing[1].take(held[1])
        alive = agreeing.nonzero()[0]  # the first two measures rule out most
        held, agreeing = held.take(alive, axis=1), agreeing[alive]
        for measure in range(2, MEASURES):
            agreeing &= self._agreeing[measure].take(held[measure])
        alive = agreeing.nonzero()[0]
        if not len(alive):
            return 0.0
        pair, wanted = np.divmod(np.unpackbits(agreeing[alive].view(np.uint8), bitorder="little").nonzero()[0], 64)
        scale = held[MEASURES, alive[pair]] - self._sizes[wanted]
        votes = np.zeros((len(self._sizes), 256), bool)
        votes[wanted, scale] = votes[wanted, scale + 1] = True  # a scale may fall between two steps
        return float((self._weights @ votes).max())


def _quantised(anchors: Anchors, grain: float, partners: int) -> Ints:
    anchors = anchors.sized(SMALLEST * grain, np.inf)
    one, other = (anchors[side] for side in _neighbours(anchors, partners))
    size = np.sqrt(one.size * other.size)
    steps = np.rint([*_measures(one, other, size) / MEASURE_STEP, np.log(size) / SIZE_STEP])
    return steps[:, np.unique(SCATTER @ steps, return_index=True)[1]].astype(np.intp)


def _measures(larger: Anchors, smaller: Anchors, size: Floats) -> Floats:
    """None jumps when a part becomes round, or when two parts of one size change places."""
    offset = (smaller.centre - larger.centre) / size
    distance = np.abs(offset)
    heading = offset**2 / np.maximum(distance, np.finfo(float).tiny)  # an axis has no sign, so angles are doubled
    leans = [(anchors.axis / anchors.size) ** 2 * anchors.slimness for anchors in (larger, smaller)]
    along = [(lean * heading.conj()).real for lean in leans]
    bends = [np.sqrt(np.abs(1 - anchors.slimness)) for anchors in (larger, smaller)]
    # The divisors even out how far each measure moves when a copy is redrawn.
    return np.array(
        [
            distance / 1.5,
            np.log(larger.size / smaller.size),
            (along[0] + along[1]) / 5,
            np.abs(along[0] - along[1]) / 5,
            (leans[0] * leans[1].conj()).real / 3,
            (bends[0] + bends[1]) / 2,
            np.abs(bends[0] - bends[1]) / 2,
            np.log(larger.winding * smaller.winding) / 2,
        ]
    )


def _neighbours(anchors: Anchors, partners: int) -> Ints:
    """Two rows of indices: each anchor beside the smaller ones that are nearest to it in place and size."""
    found, size, first = [np.zeros((2, 0), np.intp)], anchors.size, 0
    while first < len(anchors):  # an octave of sizes at a time, or a long line would meet every speck around it
        least, last = np.searchsorted(size, [size[first] / MOST_UNEQUAL, 2 * size[first]])
        tried = least + _uncrowded(anchors[least:last], size[first])
        index = SegmentIndex(anchors.centre[tried], anchors.centre[tried])
        for start in range(first, last, ANCHORS_AT_ONCE):
            some = anchors[start : min(start + ANCHORS_AT_ONCE, last)]
            one, other, distance = index.near(some.centre, REACH * some.size)
            one, other = one + start, tried[other]
            inequality = np.log(size[one] / size[other]) / np.log(MOST_UNEQUAL)
            remoteness = (inequality + distance / size[one] / REACH) / 2  # from 0 to 1
            fit = np.flatnonzero((other < one) & (inequality < 1))
            found.append(np.array([one, other])[:, fit[_least_of_each(one[fit], remoteness[fit], partners)]])
        first = last
    return np.concatenate(found, axis=1)


def _uncrowded(anchors: Anchors, side: float) -> Ints:
    """The largest CROWD anchors of each square of a grid."""
    cells = np.floor(anchors.centre.real / side) + np.floor(anchors.centre.imag / side) * np.pi
    return _least_of_each(np.unique(cells, return_inverse=True)[1], anchors.size[0] / anchors.size, CROWD)


def _least_of_each(group: Ints, cost: Floats, count: int) -> Ints:
    """The indices of the `count` cheapest members of each group. Costs are from 0 to 1."""
    order = (2 * group + cost).argsort()
    return order[first_of_runs(group[order], count)]


def _as_bytes(steps: Ints) -> Pairs:
    return (steps % 256).astype(np.uint8)
