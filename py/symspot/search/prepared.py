"""All that searches need of a sheet, worked out once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.drawing import Sheet, once_per_sheet
from symspot.geometry.index import SegmentIndex
from symspot.ink.primitives import Primitives, primitives_of
from symspot.ink.segments import Ink
from symspot.ink.strokes import Strokes, strokes_of
from symspot.ink.visible import visible_ink
from symspot.search.anchors import LINE_LIKE, Anchors, anchors_of
from symspot.search.corners import CornerTable
from symspot.steps import Progress, Steps


@dataclass(frozen=True, eq=False)
class Prepared:
    strokes: Strokes
    primitives: Primitives
    anchors: Anchors
    index: SegmentIndex  # of `ink`

    @property
    def ink(self) -> Ink:
        return self.strokes.ink

    @cached_property
    def lines(self) -> Anchors:
        return self.anchors[self.anchors.slimness >= LINE_LIKE]

    @cached_property
    def corners(self) -> CornerTable:
        starts = self.strokes.piece_starts
        ends = self.ink.start[starts[:-1]], self.ink.end[starts[1:] - 1], self.primitives.start, self.primitives.end
        return CornerTable(np.concatenate(ends))


@once_per_sheet
def prepared(sheet: Sheet) -> Steps[Prepared]:
    ink = yield from visible_ink(sheet)
    yield Progress("Joining lines", 0.1)
    strokes = strokes_of(ink)
    yield Progress("Finding arcs", 0.4)
    primitives = primitives_of(strokes)
    yield Progress("Indexing", 0.7)
    anchors = anchors_of(strokes, primitives)
    yield Progress("Indexing", 0.85)
    return Prepared(strokes, primitives, anchors, SegmentIndex(strokes.ink.start, strokes.ink.end))
