"""The quickest test of a pose: is there a corner or a line's end about here?"""

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, bounds

SLOTS_PER_CORNER = 48  # a corner takes four, so that fewer than 1 in 12 answers is a false yes
ROW_STRIDE = np.int32(0x3C6EF35F)  # odd and large: scatters rows over the table
PLANES = 15  # bits in a slot, one for each cell size; each is twice the last
COARSEST = 1 / 32  # of the sheet's extent: what a symbol that fills the sheet needs


class CornerTable:
    """A hashed bit table of the cells that have a corner within half a cell."""

    def __init__(self, corners: Points) -> None:
        x0, y0, x1, y1 = bounds(corners) if len(corners) else (0, 0, 1, 1)
        self._finest = COARSEST * (max(x1 - x0, y1 - y0) or 1) / 2 ** (PLANES - 1)
        self._origin = complex(x0, y0) - self._finest * 2**PLANES * (1 + 1j)
        halves = (corners - self._origin) * (2 / self._finest)
        x, y = halves.real.astype(np.int32), halves.imag.astype(np.int32)
        distinct = np.unique((x.astype(np.int64) << 32) + y, return_index=True)[1]  # lines meet in their corners
        x, y = x[distinct], y[distinct]
        self._slots = np.zeros(1 << (SLOTS_PER_CORNER * len(x)).bit_length(), np.int16)
        for plane in range(PLANES):
            first = (((x >> plane) - 1) >> 1) + (((y >> plane) - 1) >> 1) * ROW_STRIDE
            for beside in (0, 1, ROW_STRIDE, ROW_STRIDE + 1):
                self._slots[(first + beside) & (len(self._slots) - 1)] |= 1 << plane

    def frame(self, centre: Points, axis: Points, reach: Floats) -> tuple[Points, Points, Ints]:
        """Centres and axes in units of cells that forgive `reach`, and the bit of each one's plane."""
        limits = self._finest / 2 * 2.0 ** np.arange(PLANES - 1)
        plane = np.searchsorted(limits, reach)
        cells = (0.5 ** np.arange(PLANES) / self._finest)[plane]
        return (centre - self._origin) * cells, axis * cells, (1 << plane).astype(np.int16)

    def holds(self, points: Points, bit: Ints) -> Bools:
        """Never false within reach of a corner, and seldom true far from one. Points are in cells."""
        with np.errstate(invalid="ignore"):  # a pose far off the sheet may land anywhere
            slot = points.real.astype(np.int32) + points.imag.astype(np.int32) * ROW_STRIDE
        marked: Bools = (self._slots[slot & (len(self._slots) - 1)] & bit) != 0
        return marked
