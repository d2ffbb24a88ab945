"""Ink as a flat list of straight segments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Box, Floats, Ints, Points, bounds
from symspot.geometry.pose import Pose


@dataclass(frozen=True, eq=False)
class Ink:
    """Segments of non-zero length, y down. Those of one path follow each other in order."""

    start: Points
    end: Points
    tone: Floats  # contrast with the ground, from 0 (none) to 1 (black on white)
    solid: Bools  # the edge of a filled area
    dashed: Bools  # part of a dashed line, which is held unbroken
    grain: float = 0.0  # as `Sheet.grain`
    traced: bool = False  # from an image, where close lines run together and junctions are blots

    @classmethod
    def plain(cls, start: Points, end: Points, grain: float = 0.0) -> "Ink":
        """Black, unbroken strokes."""
        drawn = start != end
        no = np.zeros(np.count_nonzero(drawn), bool)
        return cls(start[drawn], end[drawn], np.ones(len(no)), no, no, grain)

    @classmethod
    def of_polylines(cls, lines: Sequence[Points], grain: float = 0.0) -> "Ink":
        return cls.plain(np.concatenate([line[:-1] for line in lines]), np.concatenate([z[1:] for z in lines]), grain)

    @classmethod
    def joined(cls, parts: Sequence["Ink"]) -> "Ink":
        start, end, tone, solid, dashed = (
            np.concatenate([getattr(part, name) for part in parts])
            for name in ("start", "end", "tone", "solid", "dashed")
        )
        return cls(start, end, tone, solid, dashed, max(p.grain for p in parts), any(p.traced for p in parts))

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, which: Ints | Bools | slice) -> "Ink":
        looks = self.tone[which], self.solid[which], self.dashed[which]
        return Ink(self.start[which], self.end[which], *looks, self.grain, self.traced)

    def moved(self, pose: Pose) -> "Ink":
        return replace(self, start=pose(self.start), end=pose(self.end), grain=self.grain * pose.scale)

    @cached_property
    def only_pen(self) -> tuple[float, bool, bool] | None:
        """The tone, and whether it is solid and dashed, if all the ink is alike."""
        looks = self.tone, self.solid, self.dashed
        alike = len(self) and all((look == look[0]).all() for look in looks)
        return (float(self.tone[0]), bool(self.solid[0]), bool(self.dashed[0])) if alike else None

    @cached_property
    def lengths(self) -> Floats:
        return np.abs(self.end - self.start)

    @cached_property
    def box(self) -> Box:
        return bounds(np.concatenate([self.start, self.end]))
