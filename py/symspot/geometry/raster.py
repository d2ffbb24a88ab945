"""Ink on a square grid, at one bit a cell, for asking about many points at once."""

from dataclasses import dataclass, replace

import numpy as np

from symspot.geometry import bitmap
from symspot.geometry.arrays import Bools, Box, Ints, Points, batches
from symspot.geometry.lines import points_along

MARGIN = 16  # blank cells on each side, which is more than a raster is ever grown by
POINTS_AT_ONCE = 500_000  # bounds the memory of painting


@dataclass(frozen=True, eq=False)
class Raster:
    bits: bitmap.Bitmap
    origin: complex  # the top left corner of the first cell
    pitch: float  # the side of a cell

    @classmethod
    def blank(cls, box: Box, pitch: float) -> "Raster":
        """Its cells start at the box's top left corner."""
        x0, y0, x1, y1 = box
        rows, columns = (int(side / pitch) + 2 * MARGIN + 1 for side in (y1 - y0, x1 - x0))
        bits = np.zeros((rows, columns // bitmap.WORD + 1), np.uint64)
        return cls(bits, complex(x0, y0) - MARGIN * pitch * (1 + 1j), pitch)

    def paint(self, points: Points) -> None:
        """The points must lie in the box."""
        bitmap.set_all(self.bits, self._cells(points))

    def paint_segments(self, start: Points, end: Points) -> None:
        """With a point for each cell's length."""
        for some in batches(np.abs(end - start) / self.pitch + 1, POINTS_AT_ONCE):
            self.paint(points_along(start[some], end[some], self.pitch))

    def grown(self, cells: int) -> "Raster":
        return replace(self, bits=bitmap.grown(self.bits, cells))

    def holds(self, points: Points) -> Bools:
        """Whether each point's cell has ink. Outside the box, none has."""
        return bitmap.are_set(self.bits, self._cells(points))

    def _cells(self, points: Points) -> Ints:
        rows, columns = len(self.bits), bitmap.WORD * self.bits.shape[1]
        cells = (points - self.origin) * (1 / self.pitch)
        with np.errstate(invalid="ignore"):  # a pose far off the sheet may land anywhere
            x, y = cells.real.astype(np.int32), cells.imag.astype(np.int32)
        # Read as unsigned, a negative number is large too, so one limit sends both sides to the margin.
        flat = np.minimum(y.view(np.uint32), rows - 1) * np.uint32(columns) + np.minimum(x.view(np.uint32), columns - 1)
        found: Ints = flat.view(np.int32)
        return found
