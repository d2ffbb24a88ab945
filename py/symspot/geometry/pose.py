"""Where a copy stands: a similarity that may mirror."""

import cmath
import math
from dataclasses import dataclass

from symspot.geometry.arrays import Points


@dataclass(frozen=True)
class Pose:
    """The map `a * z + b`, with z conjugated first if `mirrored`. y points down."""

    a: complex = 1
    b: complex = 0
    mirrored: bool = False

    def __call__(self, points: Points) -> Points:
        return self.a * (points.conj() if self.mirrored else points) + self.b

    def inverse(self) -> "Pose":
        a, b = 1 / self.a, -self.b / self.a
        return Pose(a.conjugate(), b.conjugate(), True) if self.mirrored else Pose(a, b)

    @property
    def scale(self) -> float:
        return abs(self.a)

    @property
    def rotation(self) -> float:
        """Degrees anticlockwise as displayed, from 0 up to 360, after mirroring left to right."""
        return round(-math.degrees(cmath.phase(-self.a if self.mirrored else self.a)), 3) % 360
