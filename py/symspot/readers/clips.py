"""Nested clips, applied to painted shapes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from symspot.drawing import Pen
from symspot.geometry.arrays import Bools, Ints, Points
from symspot.geometry.clip import Windows
from symspot.geometry.shapes import Shapes
from symspot.readers.pens import PenTable

UNCLIPPED = -1


class Painted(NamedTuple):
    shapes: Shapes
    pen: Ints
    source: Ints  # the shape that each came from


class Clips:
    """A table of clips. Each is one shape, and lies within its `parent`."""

    def __init__(self, shapes: Shapes, even_odd: Bools, parent: Ints) -> None:
        self.windows = Windows(shapes, even_odd)
        self.parent = parent

    def show(self, points: Points, clip: Ints) -> Bools:
        """Whether each point shows through its clip."""
        shown, clip = np.ones(len(points), bool), clip.copy()
        while len(waiting := np.flatnonzero(shown & (clip != UNCLIPPED))):
            shown[waiting] = self.windows.holds(points[waiting], clip[waiting])
            clip[waiting] = self.parent[clip[waiting]]
        return shown

    def apply(self, shapes: Shapes, pen: Ints, clip: Ints, table: PenTable) -> Painted:
        """What shows of each shape, in paint order. A shape that is cut becomes two: its fill and its stroke."""
        source = np.arange(len(shapes))
        while True:
            low, high = shapes.boxes
            waiting = np.flatnonzero((clip != UNCLIPPED) & np.isfinite(low + high))
            if not len(waiting):
                return Painted(shapes, pen, source)
            crossed = np.unique(waiting[self.windows.edges_near(low[waiting], high[waiting], clip[waiting])[0]])
            whole = np.ones(len(shapes), bool)
            whole[waiting] = self.windows.holds(low[waiting], clip[waiting])
            whole[crossed] = False
            if not whole.all():
                kept = np.flatnonzero(whole)
                parts = [Painted(shapes[kept], pen[kept], kept), *self._cut(shapes, pen, clip, crossed, table)]
                origin = np.concatenate([part.source for part in parts])
                order = np.argsort(origin, kind="stable")
                shapes = Shapes.joined([part.shapes for part in parts])[order]
                pen = np.concatenate([part.pen for part in parts])[order]
                source, clip = source[origin[order]], clip[origin[order]]
            clip = np.where(clip == UNCLIPPED, UNCLIPPED, self.parent[clip])

    def _cut(self, shapes: Shapes, pen: Ints, clip: Ints, crossed: Ints, table: PenTable) -> tuple[Painted, Painted]:
        fill, stroke = table.changed(pen[crossed], _fill_of), table.changed(pen[crossed], _stroke_of)
        filled, fill, stroked, stroke = crossed[fill >= 0], fill[fill >= 0], crossed[stroke >= 0], stroke[stroke >= 0]
        widths = np.array([table.pens[number].width for number in stroke])
        return (
            Painted(self.windows.clip_fills(shapes[filled], clip[filled]), fill, filled),
            Painted(self.windows.clip_lines(shapes[stroked], clip[stroked], widths), stroke, stroked),
        )


def _fill_of(pen: Pen) -> Pen | None:
    return Pen(None, fill=pen.fill, even_odd=pen.even_odd) if pen.fill and not pen.traced else None


def _stroke_of(pen: Pen) -> Pen | None:
    """What was traced is a line, even where it is the edge of a solid area."""
    return pen if pen.traced else replace(pen, fill=None, even_odd=False) if pen.stroke else None
