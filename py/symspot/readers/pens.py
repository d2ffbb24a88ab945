"""The pens of a sheet that is being read."""

from collections.abc import Callable, Sequence

import numpy as np

from symspot.drawing import Pen
from symspot.geometry.arrays import Ints

TINT = 64  # the opacity, of 255, that stands for a pattern too fine to draw
TINTED = "very fine patterns, shown as a tint"
LONGEST = 1e15  # sheet units. A longer width or dash comes of an overflow.


def rounded(length: float) -> float:
    """A pen's width or dash to three digits, so that rounding errors do not make two pens of one."""
    return float(f"{length:.3g}") if 0 < length < LONGEST else 0.0


def dashes_of(lengths: Sequence[float], scale: float) -> tuple[float, ...]:
    """For a `Pen`, from dashes and gaps in turn. An odd list is repeated, and one without gaps is a whole line."""
    dashes = tuple(rounded(length * scale) for length in lengths) * (1 + len(lengths) % 2)
    return dashes if any(dashes[1::2]) and min(lengths) >= 0 else ()


class PenTable:
    """Gives each distinct pen a number."""

    def __init__(self) -> None:
        self.pens: list[Pen] = []
        self._numbers: dict[Pen, int] = {}

    def number(self, pen: Pen) -> int:
        number = self._numbers.setdefault(pen, len(self.pens))
        if number == len(self.pens):
            self.pens.append(pen)
        return number

    def changed(self, numbers: Ints, change: Callable[[Pen], Pen | None]) -> Ints:
        """The number of each of these pens after a change, or -1 where it leaves no pen."""
        distinct, which = np.unique(numbers, return_inverse=True)
        changed = [change(self.pens[number]) for number in distinct]
        return np.array([self.number(pen) if pen else -1 for pen in changed], np.intp)[which]
