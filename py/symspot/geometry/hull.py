"""A convex outline, as how far points reach in a fixed fan of directions."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Floats, Points

FAN = np.exp(2j * np.pi * np.arange(32) / 32)  # within 0.5% of a circle


@dataclass(frozen=True, eq=False)
class Hull:
    corners: Points  # the farthest point in each direction of FAN

    @classmethod
    def of(cls, points: Points) -> "Hull":
        return cls(points[reaches(points).argmax(axis=0)])

    @cached_property
    def reach(self) -> Floats:
        return (self.corners * FAN.conj()).real

    @property
    def widths(self) -> Floats:
        return self.reach[: len(FAN) // 2] + self.reach[len(FAN) // 2 :]

    def depth(self, points: Points) -> Floats:
        """How far inside each point lies; negative outside."""
        depth: Floats = (self.reach - reaches(points)).min(axis=-1)
        return depth


def reaches(points: Points) -> Floats:
    """How far each point lies along each direction of FAN."""
    return (points[..., None] * FAN.conj()).real
