"""The quickest test of a pose: is there a corner or a line's end about here?"""

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points

SLOTS_PER_CORNER = 48  # a corner takes four, so that fewer than 1 in 12 answers is a false yes
ROW_STRIDE = np.int32(0x3C6EF35F)  # odd and large: scatters rows over the table
PLANES = 16  # bits in a slot, one for each cell size


class CornerTable:
    """A hashed bit table with one plane for each cell size, filled when that size is first asked for."""

    def __init__(self, corners: Points) -> None:
        self._origin = complex(corners.real.min(initial=0), corners.imag.min(initial=0))
        self._corners = corners - self._origin
        self._slots = np.zeros(1 << (SLOTS_PER_CORNER * len(corners)).bit_length(), np.uint16)
        self._filled: set[int] = set()

    def frame(self, centre: Points, axis: Points, reach: Floats) -> tuple[Points, Points, Ints]:
        """Centres and axes in units of cells that forgive `reach`, and the plane of each."""
        level = np.frexp(2 * reach)[1]
        for each in set(range(level.min(), level.max() + 1)) - self._filled:
            self._fill(each)
        cells = np.ldexp(1.0, -level)
        return (centre - self._origin) * cells, axis * cells, (1 << (level % PLANES)).astype(np.int16)

    def holds(self, points: Points, plane: Ints) -> Bools:
        """Never false within reach of a corner, and seldom true far from one. Points are in cells."""
        marked: Bools = (self._slots.take(self._slot(points)).view(np.int16) & plane) != 0
        return marked

    def _slot(self, points: Points) -> Ints:
        with np.errstate(invalid="ignore"):  # a pose far off the sheet may land anywhere
            return (points.real.astype(np.int32) + points.imag.astype(np.int32) * ROW_STRIDE) & (len(self._slots) - 1)

    def _fill(self, level: int) -> None:
        points = self._corners * 2.0**-level
        for shift in (-0.5 - 0.5j, 0.5 - 0.5j, -0.5 + 0.5j, 0.5 + 0.5j):
            self._slots[self._slot(points + shift)] |= 1 << (level % PLANES)
        self._filled.add(level)
