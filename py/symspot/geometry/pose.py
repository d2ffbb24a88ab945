"""Where a copy stands: a similarity that may mirror."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points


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


@dataclass(frozen=True, eq=False)
class Poses:
    """Many poses, as arrays."""

    a: Points
    b: Points
    mirrored: Bools

    @classmethod
    def of(cls, poses: Sequence[Pose]) -> "Poses":
        a, b = np.array([p.a for p in poses], complex), np.array([p.b for p in poses], complex)
        return cls(a, b, np.array([p.mirrored for p in poses], bool))

    @classmethod
    def joined(cls, parts: Sequence["Poses"]) -> "Poses":
        parts = parts or [cls.of([])]
        return cls(*(np.concatenate([getattr(p, name) for p in parts]) for name in ("a", "b", "mirrored")))

    def __len__(self) -> int:
        return len(self.a)

    def __getitem__(self, which: Ints | Bools | slice) -> "Poses":
        return Poses(self.a[which], self.b[which], self.mirrored[which])

    def __call__(self, points: Points) -> Points:
        """Every point under every pose: (poses, points)."""
        return self.a[:, None] * np.where(self.mirrored[:, None], points.conj(), points) + self.b[:, None]

    def turned(self, headings: Points) -> Points:
        """Every unit vector under every pose: (poses, headings)."""
        return (self.a / self.scale)[:, None] * np.where(self.mirrored[:, None], headings.conj(), headings)

    def bounds(self, points: Points) -> tuple[Points, Points]:
        """The low and high corners of the box around the points, under each pose."""
        placed = self(points)
        x, y = placed.real, placed.imag
        return x.min(axis=1) + 1j * y.min(axis=1), x.max(axis=1) + 1j * y.max(axis=1)

    def undo(self, which: Ints, points: Points) -> Points:
        """Each point taken back through the pose that `which` names for it."""
        back = (points - self.b[which]) * (1 / self.a)[which]
        back.imag *= np.where(self.mirrored, -1.0, 1.0)[which]
        return back

    def after(self, a: Points | complex, b: Points | complex) -> "Poses":
        """These poses, applied to `a * z + b`."""
        a, b = np.where(self.mirrored, np.conj(a), a), np.where(self.mirrored, np.conj(b), b)
        return Poses(self.a * a, self.a * b + self.b, self.mirrored)

    def each(self) -> list[Pose]:
        return list(map(Pose, self.a.tolist(), self.b.tolist(), self.mirrored.tolist()))

    @cached_property
    def scale(self) -> Floats:
        return np.sqrt(self.a.real**2 + self.a.imag**2)
