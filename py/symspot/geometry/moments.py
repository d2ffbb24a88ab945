"""The moments of ink up to the second order: how much there is, where it lies, and how it spreads."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, point_sums, sums


@dataclass(frozen=True, eq=False)
class Moments:
    """One entry for each of several figures, none of zero length. Means are taken along a figure's lines.

    They are held about each figure's own centre, so a speck far from the origin loses no precision.
    """

    length: Floats
    centre: Points
    spread: Floats  # the mean of |z - centre|²
    lean: Points  # the mean of (z - centre)², which points at twice the angle of the long axis

    @classmethod
    def of_segments(cls, start: Points, end: Points) -> "Moments":
        along = end - start
        squared = along.real**2 + along.imag**2
        return cls(np.sqrt(squared), (start + end) / 2, squared / 12, along**2 / 12)

    @classmethod
    def joined(cls, parts: Sequence["Moments"]) -> "Moments":
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def __getitem__(self, which: Ints | Bools) -> "Moments":
        return Moments(self.length[which], self.centre[which], self.spread[which], self.lean[which])

    def merged(self, group: Ints) -> "Moments":
        """The moments of the unions of these figures, by the parallel axis theorem. No group may be empty."""
        length = sums(group, self.length)
        share = self.length / length[group]
        centre = point_sums(group, share * self.centre)
        off = self.centre - centre[group]
        spread = sums(group, share * (self.spread + off.real**2 + off.imag**2))
        return Moments(length, centre, spread, point_sums(group, share * (self.lean + off**2)))

    @cached_property
    def radius(self) -> Floats:
        """Of gyration."""
        return np.sqrt(self.spread)

    @cached_property
    def axis(self) -> Points:
        """The elongation, at twice the angle of the long axis."""
        return self.lean / self.spread

    @cached_property
    def elongation(self) -> Floats:
        """0 for a circle or a square, and 1 for a straight line."""
        return np.abs(self.axis)
