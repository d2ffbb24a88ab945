"""The ink that the exact search looks for."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Ints, Points, sums
from symspot.geometry.lines import within
from symspot.ink.dashes import unbroken_strokes
from symspot.ink.segments import Ink

RIM = 0.15  # of the box, on each side: where neighbours stand
NOTABLE = 0.12  # of the ink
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

    def warier(self) -> Iterator["Example"]:
        """This example with more in doubt: all but its middle, and then all but its long parts."""
        x0, y0, x1, y1 = self.ink.box
        low, size, ink = complex(x0, y0), complex(x1 - x0, y1 - y0), self.offered
        lengths = sums(self.part, ink.lengths) * self.kept
        outer = sums(self.part, ~within((ink.start + ink.end) / 2, low + RIM * size, low + (1 - RIM) * size)) > 0
        for doubtful in (outer, lengths < SMALL_PART * max(size.real, size.imag)):
            if NOTABLE < lengths[doubtful].sum() / lengths.sum() < 1 - 2 * NOTABLE:
                yield replace(self, doubtful=self.doubtful | doubtful)

    @property
    def fingerprint(self) -> bytes:
        ink = self.offered
        arrays = ink.start, ink.end, ink.tone, ink.solid, ink.dashed, self.doubtful, self.kept, self.free_ends
        return b"".join(array.tobytes() for array in arrays)
