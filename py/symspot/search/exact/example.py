"""The ink that the exact search looks for."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from symspot.errors import Error
from symspot.geometry.arrays import Bools, Ints, Points, sums
from symspot.geometry.lines import within
from symspot.ink.dashes import unbroken_strokes
from symspot.ink.segments import Ink

MOST_SEGMENTS = 20_000  # ten times a tree drawn leaf by leaf: more is a drawing
RIM = 0.15  # of the box, on each side: where neighbours stand
NOTABLE = 0.12  # of the ink: to doubt less changes nothing, and twice as much must be left
SMALL_PART = 0.3  # of the symbol's size: a letter or a hatch line is shorter
CLEARANCE = 0.04  # of the symbol's size, around a free end


def check_symbol_size(ink: Ink) -> None:
    if len(ink) > MOST_SEGMENTS:
        raise Error(f"That is past the limit of {MOST_SEGMENTS:,} segments for a symbol. Take just one symbol.")


def _no_points() -> Points:
    return np.zeros(0, complex)


@dataclass(frozen=True, eq=False)
class Example:
    """Ink in parts. A copy must have the parts that are kept, and may have the others."""

    offered: Ink
    part: Ints  # of each segment, in runs from 0
    doubtful: Bools  # of each part: it may belong to the surroundings, so proposals do not rely on it
    kept: Bools  # of each part
    free_ends: Points = field(default_factory=_no_points)  # known to touch nothing
    cores: Points = field(default_factory=_no_points)  # on a scan: where the middle of a pen must have passed
    complete: bool = False  # all that hangs on it is known. A design, by contrast, has had its wires taken off.

    @classmethod
    def of(cls, ink: Ink) -> "Example":
        strokes = unbroken_strokes(ink)
        kept = np.ones(len(strokes.piece_starts) - 1, bool)
        return cls(strokes.ink, strokes.piece, ~kept, kept)

    def to_lists(self) -> dict[str, Any]:
        """As JSON can hold it. Points are x and y in turn."""
        ink = self.offered
        return {
            "segments": np.stack([ink.start, ink.end], axis=1).view(float).tolist(),
            "tone": ink.tone.tolist(),
            "solid": np.flatnonzero(ink.solid).tolist(),
            "dashed": np.flatnonzero(ink.dashed).tolist(),
            "grain": ink.grain,
            "traced": ink.traced,
            "part": self.part.tolist(),
            "doubtful": self.doubtful.tolist(),
            "kept": self.kept.tolist(),
            "free_ends": self.free_ends.view(float).tolist(),
            "cores": self.cores.view(float).tolist(),
            "complete": self.complete,
        }

    @classmethod
    def from_lists(cls, data: dict[str, Any]) -> "Example":
        start, end = np.array(data["segments"], float).view(complex).T
        solid, dashed = (
            np.bincount(np.array(data[name], np.intp), minlength=len(start)) > 0 for name in ("solid", "dashed")
        )
        return cls(
            Ink(start, end, np.array(data["tone"], float), solid, dashed, float(data["grain"]), data["traced"]),
            np.array(data["part"], np.intp),
            np.array(data["doubtful"], bool),
            np.array(data["kept"], bool),
            np.array(data["free_ends"], float).view(complex),
            np.array(data["cores"], float).view(complex),
            data["complete"],
        )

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
        looks = ink.start, ink.end, ink.tone, ink.solid, ink.dashed
        arrays = *looks, self.doubtful, self.kept, self.free_ends, self.cores, np.array(self.complete)
        return b"".join(array.tobytes() for array in arrays)
