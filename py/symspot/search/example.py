"""The ink that the exact search looks for."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Ints, Points, sums
from symspot.ink.dashes import unbroken_strokes
from symspot.ink.segments import Ink

SMALL_PART = 0.3  # of the symbol's size
CLEARANCE = 0.04  # of the symbol's size, around a free end


@dataclass(frozen=True, eq=False)
class Example:
    """Ink in parts. A copy must have the parts that are kept, and may have the others."""

    offered: Ink
    part: Ints  # of each segment, in runs from 0
    doubtful: Bools  # of each part: it may belong to the surroundings, so proposals do not rely on it
    kept: Bools  # of each part
    free_ends: Points = field(default_factory=lambda: np.zeros(0, complex))  # known to touch nothing

    @classmethod
    def of(cls, ink: Ink) -> "Example":
        strokes = unbroken_strokes(ink)
        kept = np.ones(len(strokes.piece_starts) - 1, bool)
        return cls(strokes.ink, strokes.piece, ~kept, kept)

    @cached_property
    def ink(self) -> Ink:
        return self.offered[self.kept[self.part]]

    def trusting_long_parts(self) -> "Example | None":
        """This example with its small parts in doubt, if they are much of it but not all."""
        x0, y0, x1, y1 = self.ink.box
        lengths = sums(self.part, self.offered.lengths) * self.kept
        small = lengths < SMALL_PART * max(x1 - x0, y1 - y0)
        return (
            replace(self, doubtful=self.doubtful | small) if 0.15 < lengths[small].sum() / lengths.sum() < 0.7 else None
        )

    @property
    def fingerprint(self) -> bytes:
        ink = self.offered
        arrays = ink.start, ink.end, ink.tone, ink.solid, ink.dashed, self.doubtful, self.kept, self.free_ends
        return b"".join(array.tobytes() for array in arrays)
