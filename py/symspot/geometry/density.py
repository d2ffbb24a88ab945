"""About how many points lie in a box, at a cost that does not depend on the answer."""

import numpy as np

from symspot.geometry.arrays import Ints, Points, evenly, ordered

STRIPS = 128  # each way
SAMPLES = 16 * STRIPS  # of the points, from which the borders between strips are taken


class Density:
    """A summed-area table. Its strips hold equal shares of the points, so a stray one far away does not coarsen it."""

    def __init__(self, points: Points) -> None:
        self._xs, self._ys = (evenly(ordered(evenly(values, SAMPLES)), STRIPS) for values in (points.real, points.imag))
        row, column = self._cells(points)
        counts = np.bincount(row * (STRIPS + 1) + column, minlength=(STRIPS + 1) ** 2).reshape(STRIPS + 1, -1)
        self._totals = counts.cumsum(axis=0).cumsum(axis=1)

    def in_boxes(self, low: Points, high: Points) -> Ints:
        """For each box, given by its low and high corners."""
        (top, left), (bottom, right), totals = self._cells(low), self._cells(high), self._totals
        counts: Ints = totals[bottom, right] - totals[top, right] - totals[bottom, left] + totals[top, left]
        return counts

    def _cells(self, points: Points) -> tuple[Ints, Ints]:
        return np.searchsorted(self._ys, points.imag), np.searchsorted(self._xs, points.real)
