"""The low moments of ink. They add up over its parts, and give a fingerprint that no turn or mirror changes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from symspot.geometry.arrays import Floats, Ints, Points
from symspot.ink.segments import Ink

Keys = NDArray[np.int64]

SIZE_STEP = 0.015  # relative: copies agree far better than this, and different designs seldom do
SHAPE_STEP = 0.02  # of the elongation, which runs from 0 to 1
OFF_ROUND = 0.37  # of a step: keeps round numbers, which drawings are full of, off the edges of the steps


@dataclass(frozen=True)
class Moments:
    """Integrals along the ink of each of several figures: of 1, z, |z|² and z²."""

    length: Floats
    first: Points
    polar: Floats
    second: Points

    @classmethod
    def of_segments(cls, ink: Ink) -> "Moments":
        middle, along, length = (ink.start + ink.end) / 2, ink.end - ink.start, ink.lengths
        polar = np.abs(middle) ** 2 + length**2 / 12
        return cls(length, length * middle, length * polar, length * (middle**2 + along**2 / 12))

    def __getitem__(self, which: Ints) -> "Moments":
        return Moments(self.length[which], self.first[which], self.polar[which], self.second[which])

    def summed(self, starts: Ints) -> "Moments":
        """The moments of the runs of figures that begin at `starts`."""
        return Moments(*(np.add.reduceat(sums, starts) for sums in (self.length, self.first, self.polar, self.second)))

    @cached_property
    def centre(self) -> Points:
        return self.first / self.length

    @cached_property
    def radius(self) -> Floats:
        """Of gyration."""
        variance = self.polar / self.length - self.centre.real**2 - self.centre.imag**2
        return np.sqrt(np.maximum(variance, 1e-12 * self.length**2))

    @cached_property
    def axis(self) -> Points:
        """The elongation, at twice the angle of the long axis."""
        axis = (self.second / self.length - self.centre**2) / self.radius**2
        return axis / np.maximum(np.abs(axis), 1)  # rounding swamps a speck that lies far from the origin

    @cached_property
    def elongation(self) -> Floats:
        """0 for a circle or a square, and 1 for a straight line."""
        return np.abs(self.axis)

    def fingerprints(self, blur: float, shift: float = 0.0) -> Keys:
        """Equal for congruent figures. Lengths below `blur` are told apart less finely. `shift` moves the steps."""
        length, radius = (np.log(size + blur) / SIZE_STEP + shift for size in (self.length, self.radius))
        return mixed(length, radius, self.elongation / SHAPE_STEP + OFF_ROUND + shift)

    def proportions(self) -> Keys:
        """Equal for figures that differ in size alone."""
        return mixed(np.log(self.length / self.radius) / SIZE_STEP, self.elongation / SHAPE_STEP + OFF_ROUND)

    def layouts(self, one: Ints, others: "Moments", other: Ints, blur: float) -> Keys:
        """Equal for pairs (one of these, one of `others`) that stand to each other in the same way."""
        size = self.radius[one] + others.radius[other] + blur
        apart = (others.centre[other] - self.centre[one]) / size
        square, axis, other_axis = (apart**2).conj() / (1 + np.abs(apart) ** 2), self.axis[one], others.axis[other]
        facing, faced = (square * axis).real, (square * other_axis).real
        angles = (np.minimum(facing, faced), np.maximum(facing, faced), (axis * other_axis.conj()).real)
        return mixed(np.abs(apart) / SIZE_STEP + OFF_ROUND, *((a + 1) / (2 * SHAPE_STEP) + OFF_ROUND for a in angles))


def mixed(*numbers: Floats | Ints) -> Keys:
    """One hash for each row of the whole parts of `numbers`."""
    key = np.zeros(len(numbers[0]), np.int64)
    for number in numbers:
        key = (key ^ (key >> 29)) * 0x2545F4914F6CDD1D + number.astype(np.int64)
    return key


def frequencies(keys: Keys) -> Ints:
    """How often each of `keys` occurs among them."""
    _, kind, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[kind]
