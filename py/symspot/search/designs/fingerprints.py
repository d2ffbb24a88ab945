"""Hashes of moments that no turn or mirror changes, so that equal figures are found by sorting."""

import numpy as np
from numpy.typing import NDArray

from symspot.geometry.arrays import Floats, Ints
from symspot.geometry.moments import Moments

Keys = NDArray[np.int64]

SIZE_STEP = 0.015  # relative: copies agree far better than this, and different designs seldom do
SHAPE_STEP = 0.02  # of the elongation, which runs from 0 to 1
OFF_ROUND = 0.37  # of a step: keeps round numbers, which drawings are full of, off the edges of the steps
MULTIPLIER = 0x2545F4914F6CDD1D  # of xorshift64*


def congruence_keys(figures: Moments, blur: float, shift: float = 0.0) -> Keys:
    """Equal for congruent figures. Lengths below `blur` are told apart less finely. `shift` moves the steps."""
    length, radius = (np.log(size + blur) / SIZE_STEP + shift for size in (figures.length, figures.radius))
    return hashed(length, radius, figures.elongation / SHAPE_STEP + OFF_ROUND + shift)


def similarity_keys(figures: Moments) -> Keys:
    """Equal for figures that differ in size alone."""
    return hashed(np.log(figures.length / figures.radius) / SIZE_STEP, figures.elongation / SHAPE_STEP + OFF_ROUND)


def layout_keys(figures: Moments, one: Ints, others: Moments, other: Ints, blur: float) -> Keys:
    """Equal for pairs (`figures[one]`, `others[other]`) that stand to each other in the same way."""
    size = figures.radius[one] + others.radius[other] + blur
    apart = (others.centre[other] - figures.centre[one]) / size
    bearing, axis, other_axis = (apart**2).conj() / (1 + np.abs(apart) ** 2), figures.axis[one], others.axis[other]
    facing, faced = (bearing * axis).real, (bearing * other_axis).real
    cosines = (np.minimum(facing, faced), np.maximum(facing, faced), (axis * other_axis.conj()).real)
    return hashed(np.abs(apart) / SIZE_STEP + OFF_ROUND, *((c + 1) / (2 * SHAPE_STEP) + OFF_ROUND for c in cosines))


def hashed(*columns: Floats | Ints) -> Keys:
    """One key for each row of the whole parts of `columns`."""
    key = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        key = (key ^ (key >> 29)) * MULTIPLIER + column.astype(np.int64)
    return key


def frequencies(keys: Keys) -> Ints:
    """How often each of `keys` occurs among them."""
    _, kind, counts = np.unique(keys, return_inverse=True, return_counts=True)
    return counts[kind]
