"""Boxes around a sheet's fills, to find in bulk which fills a line may touch."""

from typing import NamedTuple

import numpy as np

from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Ints, Points, offsets_of, peaks, spread
from symspot.geometry.index import SegmentIndex
from symspot.geometry.regions import box_of, boxes_touch
from symspot.geometry.shapes import Shapes

POINTS_A_SLAB = 150
MOST_SLABS = 16  # of one fill
ALL_PAIRS = 400_000  # of a line and a box: up to so many, trying them all is quicker than an index
LOOSE = 10  # times a fill's area. An upright box that is larger stands around something thin and slanted.
FEWEST_PARALLEL = 50  # thin fills of one slant, to the degree, that are worth boxes turned their way


class _Boxes(NamedTuple):
    """The lowest and highest corners of some slabs, once all points are multiplied by `turn`."""

    turn: complex
    slab: Ints
    low: Points
    high: Points


class FillBoxes:
    """Intricate fills are cut into upright slabs, in which a point meets few edges. Others are one slab each.

    `source` is the fill of each of `slabs`, and `low` and `high` are the corners of its upright box.
    """

    def __init__(self, shapes: Shapes) -> None:
        self.slabs, self.source, self.low, self.high = _in_slabs(shapes)
        turned = _turned_boxes(self.slabs, np.flatnonzero(shapes.sizes[self.source] < POINTS_A_SLAB))
        upright = np.ones(len(self.slabs), bool)
        for boxes in turned:
            upright[boxes.slab] = False
        self._boxes = [_Boxes(1, np.flatnonzero(upright), self.low[upright], self.high[upright]), *turned]

    def near(self, start: Points, end: Points, margin: float) -> tuple[Ints, Ints]:
        """Pairs of a slab and a line within `margin` of its box, by line and then in paint order."""
        slab, line = np.concatenate([_pairs(boxes, start, end, margin) for boxes in self._boxes], axis=1)
        order = np.argsort(line.astype(np.int64) * len(self.slabs) + slab)
        return slab[order], line[order]


def _pairs(boxes: _Boxes, start: Points, end: Points, margin: float) -> tuple[Ints, Ints]:
    start, end = start * boxes.turn, end * boxes.turn
    low, high = boxes.low - margin * (1 + 1j), boxes.high + margin * (1 + 1j)
    left, right = box_of(start, end)
    near = np.flatnonzero((high.real >= left.real.min(initial=np.inf)) & (low.real <= right.real.max(initial=-np.inf)))
    if len(near) * len(left) <= ALL_PAIRS:
        line, box = np.nonzero(boxes_touch(left[:, None], right[:, None], low[near], high[near]))
    else:
        box, line = SegmentIndex(start, end).in_boxes(low[near], high[near])
    return boxes.slab[near[box]], line


def _in_slabs(shapes: Shapes) -> tuple[Shapes, Ints, Points, Points]:
    """A slab's outline takes short cuts on either side of its box, which changes nothing inside."""
    counts = np.minimum(1 + shapes.sizes // POINTS_A_SLAB, MOST_SLABS)
    source, rank = spread(counts)
    low, high = (corner[source] for corner in shapes.boxes)
    step = (high - low).real / counts[source]
    low, high = low + rank * step, low.real + (rank + 1) * step + 1j * high.imag
    if len(source) == len(shapes):
        return shapes, source, low, high
    slabs = shapes[source]
    x = slabs.points.real
    side = (x > np.repeat(high.real, slabs.sizes)).astype(np.int8) - (x < np.repeat(low.real, slabs.sizes))
    kept = (side == 0) | (side != np.roll(side, 1)) | (side != np.roll(side, -1))
    kept[slabs.path_starts[:-1]] = kept[slabs.path_starts[1:] - 1] = True
    path_starts = offsets_of(kept.astype(np.intp))[slabs.path_starts]
    return Shapes(slabs.points[kept], path_starts, slabs.shape_starts), source, low, high


def _turned_boxes(shapes: Shapes, tried: Ints) -> list[_Boxes]:
    """For each slant that many thin fills share, as in hatching drawn with fills. Their upright boxes all overlap."""
    low, high = (corner[tried] for corner in shapes.boxes)
    areas = np.bincount(shapes.path_owner, np.abs(shapes.areas), len(shapes))[tried]
    thin = tried[(high - low).real * (high - low).imag > LOOSE * areas]
    if len(thin) < FEWEST_PARALLEL:
        return []
    outlines = shapes[thin]
    firsts = outlines.path_starts[outlines.shape_starts]
    edges = np.diff(outlines.points, append=0)
    edges[outlines.path_starts[1:] - 1] = 0
    slant = np.angle(edges[peaks(np.abs(edges), firsts)])
    degrees = np.rint(np.degrees(slant)).astype(np.intp) % 180
    found = []
    for shared in np.flatnonzero(np.bincount(degrees) >= FEWEST_PARALLEL):
        members = np.flatnonzero(degrees == shared)
        turn = Affine.turn(-slant[members[0]])
        found.append(_Boxes(turn.across, thin[members], *outlines[members].moved(turn).boxes))
    return found
