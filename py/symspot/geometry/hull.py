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
        half, flat = len(FAN) // 2, points.ravel()  # the fan's other half points the opposite ways
        along = FAN.real[:half, None] * flat.real + FAN.imag[:half, None] * flat.imag
        depth: Floats = np.minimum(
            (self.reach[:half, None] - along).min(axis=0), (self.reach[half:, None] + along).min(axis=0)
        )
        return depth.reshape(points.shape)


def reaches(points: Points) -> Floats:
    """How far each point lies along each direction of FAN."""
    return (points[..., None] * FAN.conj()).real
