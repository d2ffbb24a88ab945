"""All that searches need of a sheet, worked out once."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from symspot.drawing import Sheet, once_per_sheet
from symspot.geometry.density import Density
from symspot.geometry.index import SegmentIndex
from symspot.ink.arrows import Arrows, arrows_of
from symspot.ink.dashes import unbroken_strokes
from symspot.ink.primitives import Primitives, primitives_of
from symspot.ink.segments import Ink
from symspot.ink.strokes import Strokes
from symspot.ink.visible import visible_ink
from symspot.search.preparing.anchors import LINE_LIKE, ROUND, Anchors, anchors_of
from symspot.search.preparing.corners import CornerTable
from symspot.search.preparing.faces import faces_of
from symspot.steps import Progress, Steps

VERSION = 2  # of what the fields hold, for those who store them


@dataclass(frozen=True, eq=False)
class Prepared:
    strokes: Strokes
    primitives: Primitives

    @property
    def ink(self) -> Ink:
        return self.strokes.ink

    @cached_property
    def index(self) -> SegmentIndex:
        return SegmentIndex(self.ink.start, self.ink.end)

    @cached_property
    def density(self) -> Density:
        """Of the segments."""
        return Density(self.ink.start)

    @cached_property
    def anchors(self) -> Anchors:
        return anchors_of(self.strokes, self.primitives)

    @cached_property
    def arrows(self) -> Arrows:
        return arrows_of(self.strokes, self.index)

    @cached_property
    def faces(self) -> Anchors:
        return faces_of(self.ink)

    @cached_property
    def lines(self) -> Anchors:
        return self.anchors[self.anchors.slimness >= LINE_LIKE]

    @cached_property
    def corners(self) -> CornerTable:
        strokes, bends = self.strokes, self.primitives
        places = np.zeros(len(strokes.degree), complex)
        places[strokes.nodes] = self.ink.start[strokes.piece_starts[:-1]], self.ink.end[strokes.piece_starts[1:] - 1]
        centres = self.anchors.centre[self.anchors.slimness < ROUND]
        return CornerTable(np.concatenate([places[strokes.degree > 0], bends.start, bends.end, centres]))


def shows_a_scan(sheet: Sheet) -> bool:
    """Whether any traced line is on the sheet. A scan that is switched off leaves only its grain behind."""
    return sheet.grain > 0 and bool(np.array([pen.traced for pen in sheet.pens], bool)[sheet.shape_pen].any())


def searched_ink_steps(sheet: Sheet) -> Steps[Ink]:
    """The sheet's visible ink, which is `traced` and has a scan's grain only if a scan shows."""
    traced = shows_a_scan(sheet)
    if sheet.grain and not traced:
        sheet = replace(sheet, grain=0.0, derived={})
    return replace((yield from visible_ink(sheet)), traced=traced)


@once_per_sheet
def prepared(sheet: Sheet) -> Steps[Prepared]:
    ink = yield from searched_ink_steps(sheet)
    yield Progress("Joining lines", 0.1)
    strokes = unbroken_strokes(ink)
    yield Progress("Finding arcs", 0.4)
    ready = Prepared(strokes, primitives_of(strokes))
    for done, part in ((0.6, "index"), (0.75, "lines"), (0.9, "corners")):
        yield Progress("Indexing", done)
        getattr(ready, part)
    return ready
