"""Affine maps of the plane, which unlike a `Pose` may stretch and shear."""

import cmath
import math
from typing import NamedTuple, TypeVar

from symspot.geometry.arrays import Box, Points

Z = TypeVar("Z", complex, Points)


class Affine(NamedTuple):
    """Takes (x, y) to `x * across + y * down + origin`."""

    across: complex = 1
    down: complex = 1j
    origin: complex = 0

    @classmethod
    def of(cls, a: float, b: float, c: float, d: float, e: float, f: float) -> "Affine":
        """From the six numbers of an SVG or PDF matrix."""
        return cls(complex(a, b), complex(c, d), complex(e, f))

    @classmethod
    def shift(cls, by: complex) -> "Affine":
        return cls(1, 1j, by)

    @classmethod
    def turn(cls, radians: float) -> "Affine":
        across = cmath.rect(1, radians)
        return cls(across, across * 1j)

    @classmethod
    def onto(cls, box: Box) -> "Affine":
        """Takes the unit square to a box."""
        x0, y0, x1, y1 = box
        return cls(x1 - x0, (y1 - y0) * 1j, complex(x0, y0))

    def __call__(self, z: Z) -> Z:
        return z.real * self.across + z.imag * self.down + self.origin

    def __matmul__(self, first: "Affine") -> "Affine":
        return Affine(self.vector(first.across), self.vector(first.down), self(first.origin))

    def vector(self, z: complex) -> complex:
        return z.real * self.across + z.imag * self.down

    @property
    def determinant(self) -> float:
        return (self.across.conjugate() * self.down).imag

    @property
    def scale(self) -> float:
        """How much lengths grow, on average over directions."""
        return math.sqrt(abs(self.determinant))

    def inverse(self) -> "Affine":
        a, d, size = self.across, self.down, self.determinant
        linear = Affine(complex(d.imag, -a.imag) / size, complex(-d.real, a.real) / size)
        return linear._replace(origin=-linear(self.origin))


IDENTITY = Affine()
