"""The pens of a sheet that is being read."""

from collections.abc import Callable

import numpy as np

from symspot.drawing import Pen
from symspot.geometry.arrays import Ints


def rounded(length: float) -> float:
    """A pen's width or dash to three digits, so that rounding errors do not make two pens of one."""
    return float(f"{length:.3g}") if 0 < length < 1e15 else 0.0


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
