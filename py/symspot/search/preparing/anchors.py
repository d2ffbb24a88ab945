"""Anchors: parts of the ink that each fix a position, a size and (unless round) an axis.

Laying one anchor of a query on one of the sheet gives a pose. Lines, strokes, pieces, arcs and islands all serve,
since a wall or a wire that spoils one kind leaves the others whole.
"""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, runs_of
from symspot.geometry.moments import Moments
from symspot.ink.primitives import Primitives
from symspot.ink.strokes import Strokes

LINE_LIKE = 0.995  # slimness from which a part is taken for a straight line
ROUND = 0.08  # slimness below which a part has no axis to trust
MOST_OF_A_RING = np.radians(170)  # such an arc also stands for its whole circle, which may be cut in two
SMALLEST = 2.0  # grains of half-length: less is noise
SAME = 1 / 16  # grains between two listings of one part
AXES = 8  # steps in a radian, for the same
MIX = 0.7548 + 0.5698j  # irrational weights for x and y, so that parts on a grid get different sums


@dataclass(frozen=True, eq=False)
class Anchors:
    """Each part is summed up by its moments. For a straight line, `centre - axis` and `centre + axis` are its ends."""

    centre: Points
    axis: Points
    size: Floats  # the length of `axis`; rising
    slimness: Floats  # 1 for a line, 0 for a circle or a square
    winding: Floats  # length of ink over that of a line of this size

    def __len__(self) -> int:
        return len(self.size)

    def __getitem__(self, which: Ints | Bools | slice) -> "Anchors":
        return Anchors(
            self.centre[which], self.axis[which], self.size[which], self.slimness[which], self.winding[which]
        )

    def sized(self, least: float, most: float) -> "Anchors":
        first, last = np.searchsorted(self.size, (least, most))
        return self[first:last]


def anchors_of(strokes: Strokes, primitives: Primitives) -> Anchors:
    ink = strokes.ink
    pieces = Moments.of_segments(ink.start, ink.end).merged(strokes.piece)
    first = strokes.piece_starts[:-1]
    kinds = [
        pieces.merged(strokes.stroke[first]),
        pieces,
        pieces.merged(strokes.island[first]),
        *_of_primitives(primitives),
    ]
    parts = _distinct(Moments.joined(kinds), ink.grain)
    size = np.sqrt(3 * parts.spread)
    kept = np.flatnonzero(size > SMALLEST * ink.grain)
    kept = kept[size[kept].argsort()]
    parts, size = parts[kept], size[kept]
    return Anchors(
        parts.centre, size * np.exp(0.5j * np.angle(parts.lean)), size, parts.elongation, parts.length / size / 2
    )


def _distinct(parts: Moments, grain: float) -> Moments:
    """Most parts are listed under several kinds. Their centre, size and axis are hashed to one number."""
    place = np.rint(
        (parts.centre.real * MIX.real + parts.centre.imag * MIX.imag + np.sqrt(3 * parts.spread)) / (SAME * grain)
    )
    key = (place * 4 + np.sign(parts.lean.real)) * 8 * AXES + np.rint(np.angle(parts.lean) * AXES / 2)
    order = key.argsort()
    return parts[order[runs_of(key[order])[:-1]]]


def _of_primitives(primitives: Primitives) -> list[Moments]:
    lines, arcs = primitives[primitives.sweep == 0], primitives[primitives.sweep != 0]
    bisector = (arcs.start - arcs.centre) * np.exp(0.5j * arcs.sweep)
    inward = np.sinc(arcs.sweep / (2 * np.pi))  # an arc's centre of mass, in radii from that of its circle
    lean = bisector**2 * (np.sinc(arcs.sweep / np.pi) - inward**2)
    rings = arcs[np.abs(arcs.sweep) > MOST_OF_A_RING]
    return [
        Moments(2 * np.pi * rings.radius, rings.centre, rings.radius**2, np.zeros(len(rings), complex)),
        Moments.of_segments(lines.start, lines.end),
        Moments(arcs.lengths, arcs.centre + bisector * inward, arcs.radius**2 * (1 - inward**2), lean),
    ]
