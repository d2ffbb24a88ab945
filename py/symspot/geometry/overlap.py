"""Which boxes stand in the same place, and which points lie in a polygon."""

from collections.abc import Sequence

import numpy as np

from symspot.geometry.arrays import Bools, Box, Floats, Ints, Points
from symspot.geometry.index import SegmentIndex


def overlaps(one: Sequence[Box], other: Sequence[Box], least: float) -> tuple[Ints, Ints]:
    """Index pairs whose intersection over union is at least `least` (above 0), the closest pair first."""
    a, b = _rows(one), _rows(other)
    # Boxes that overlap this much are alike in size, which bounds how far off the other's centre can be.
    middles, reach = centres(other), (a[:, 2] - a[:, 0] + 1j * (a[:, 3] - a[:, 1])) / (2 * least)
    i, j = SegmentIndex(middles, middles).in_boxes(centres(one) - reach, centres(one) + reach)
    shared = _area(np.hstack([np.maximum(a[i, :2], b[j, :2]), np.minimum(a[i, 2:], b[j, 2:])]))
    share = shared / np.maximum(_area(a)[i] + _area(b)[j] - shared, np.finfo(float).tiny)
    best = np.argsort(-share, kind="stable")[: np.count_nonzero(share >= least)]
    return i[best], j[best]


def one_to_one(one: Ints, other: Ints) -> dict[int, int]:
    """Of index pairs that come best first, those that take neither index a second time."""
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for i, j in zip(one.tolist(), other.tolist(), strict=True):
        if i not in pairs and j not in taken:
            pairs[i] = j
            taken.add(j)
    return pairs


def centres(boxes: Sequence[Box]) -> Points:
    rows = _rows(boxes)
    return ((rows[:, :2] + rows[:, 2:]) / 2).view(np.complex128).ravel()


def inside(points: Points, polygon: Sequence[complex]) -> Bools:
    """By the even-odd rule. A point on the edge between two polygons lies in one of them."""
    within = np.zeros(len(points), bool)
    for a, b in zip(polygon, [*polygon[1:], polygon[0]], strict=True):
        if a.imag != b.imag:
            crossing = a.real + (points.imag - a.imag) * (b.real - a.real) / (b.imag - a.imag)
            within ^= ((a.imag > points.imag) != (b.imag > points.imag)) & (points.real < crossing)
    return within


def area(polygon: Sequence[complex]) -> float:
    corners = np.array(polygon) - polygon[0]
    return abs(float((corners.conj() * np.roll(corners, -1)).imag.sum())) / 2


def _rows(boxes: Sequence[Box]) -> Floats:
    return np.array(boxes, float).reshape(-1, 4)


def _area(rows: Floats) -> Floats:
    return np.maximum(rows[:, 2] - rows[:, 0], 0) * np.maximum(rows[:, 3] - rows[:, 1], 0)
