"""Many shapes, each of several polylines, in one array."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Bools, Box, Floats, Ints, Points, offsets_of, ranges


@dataclass(frozen=True, eq=False)
class Shapes:
    """Laid out as in a `Sheet`. Every path has at least two points, while a shape may have no path."""

    points: Points
    path_starts: Ints
    shape_starts: Ints

    @classmethod
    def of_paths(cls, points: Points, path_starts: Ints, owner: Ints, count: int) -> "Shapes":
        """`count` shapes from paths, given the shape that each path belongs to, in rising order."""
        return cls(points, path_starts, offsets_of(np.bincount(owner, minlength=count)))

    @classmethod
    def of_polylines(cls, lines: Sequence[Points]) -> "Shapes":
        """One shape of all these lines."""
        sizes = np.array([len(line) for line in lines], np.intp)
        return cls(np.concatenate([np.empty(0, complex), *lines]), offsets_of(sizes), np.array([0, len(lines)]))

    @classmethod
    def of_box(cls, box: Box) -> "Shapes":
        x0, y0, x1, y1 = box
        return cls.of_polylines([np.array([x0, x1, x1, x0, x0]) + 1j * np.array([y0, y0, y1, y1, y0])])

    @classmethod
    def joined(cls, parts: Sequence["Shapes"]) -> "Shapes":
        if len(parts) == 1:
            return parts[0]
        none = np.empty(0, np.intp)
        return cls(
            np.concatenate([np.empty(0, complex), *(part.points for part in parts)]),
            offsets_of(np.concatenate([none, *(np.diff(part.path_starts) for part in parts)])),
            offsets_of(np.concatenate([none, *(np.diff(part.shape_starts) for part in parts)])),
        )

    def __len__(self) -> int:
        return len(self.shape_starts) - 1

    def __getitem__(self, which: Ints) -> "Shapes":
        path_counts = np.diff(self.shape_starts)[which]
        _, paths = ranges(self.shape_starts[which], path_counts)
        sizes = np.diff(self.path_starts)[paths]
        _, points = ranges(self.path_starts[paths], sizes)
        return Shapes(self.points[points], offsets_of(sizes), offsets_of(path_counts))

    @cached_property
    def sizes(self) -> Ints:
        """How many points each shape has."""
        return np.diff(self.path_starts[self.shape_starts])

    @cached_property
    def path_owner(self) -> Ints:
        return np.repeat(np.arange(len(self)), np.diff(self.shape_starts))

    @cached_property
    def boxes(self) -> tuple[Points, Points]:
        """Each shape's lowest and highest corner. Those of a shape without paths are not a number."""
        low, high = np.full((2, len(self)), complex(np.nan, np.nan))
        drawn = self.sizes > 0
        first = self.path_starts[self.shape_starts[:-1][drawn]]
        for corner, extreme in ((low, np.minimum), (high, np.maximum)):
            corner.real[drawn] = extreme.reduceat(self.points.real, first)
            corner.imag[drawn] = extreme.reduceat(self.points.imag, first)
        return low, high

    @property
    def areas(self) -> Floats:
        """The area that each path encloses, positive where it runs clockwise as displayed."""
        if not len(self.points):
            return np.empty(0)
        z = self.points - np.repeat(self.points[self.path_starts[:-1]], np.diff(self.path_starts))
        areas: Floats = np.add.reduceat((z.conj() * np.roll(z, -1)).imag, self.path_starts[:-1]) / 2
        return areas

    @property
    def lengths(self) -> Floats:
        """Of each path."""
        steps = np.abs(np.diff(self.points, append=0))
        steps[self.path_starts[1:] - 1] = 0
        return np.add.reduceat(steps, self.path_starts[:-1]) if len(steps) else steps

    def moved(self, by: Affine | Sequence[Affine]) -> "Shapes":
        """Under one map, or under one for each shape."""
        if isinstance(by, Affine):
            return Shapes(by(self.points), self.path_starts, self.shape_starts)
        if by and by.count(by[0]) == len(by):
            return self.moved(by[0])
        across, down, origin = (np.repeat(column, self.sizes) for column in np.array(by, complex).reshape(-1, 3).T)
        return Shapes(self.points.real * across + self.points.imag * down + origin, self.path_starts, self.shape_starts)

    def merged(self) -> "Shapes":
        """All the paths as one shape."""
        return Shapes(self.points, self.path_starts, np.array([0, len(self.path_starts) - 1]))

    def closed(self, which: Bools | None = None) -> "Shapes":
        """With the open paths of these shapes, or of all, led back to their first point, as a fill does."""
        first, after = self.points[self.path_starts[:-1]], self.path_starts[1:]
        gap = first != self.points[after - 1]
        if which is not None:
            gap &= which[self.path_owner]
        points = np.insert(self.points, after[gap], first[gap])
        return Shapes(points, self.path_starts + offsets_of(gap.astype(np.intp)), self.shape_starts)

    def segments(self) -> tuple[Points, Points, Ints]:
        """The start, the end and the path of every segment that has a length, in order."""
        drawn = self.points[:-1] != self.points[1:]
        drawn[self.path_starts[1:-1] - 1] = False
        path = np.repeat(np.arange(len(self.path_starts) - 1), np.diff(self.path_starts))
        return self.points[:-1][drawn], self.points[1:][drawn], path[:-1][drawn]
