"""Anchors: parts of the ink that each fix a position, a size and (unless round) an axis.

Laying one anchor of a query on one of the sheet gives a pose. Lines, strokes, pieces, arcs and islands all serve,
since a wall or a wire that spoils one kind leaves the others whole.
"""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, point_sums, runs_of, sums
from symspot.ink.primitives import Primitives
from symspot.ink.segments import Ink
from symspot.ink.strokes import Strokes

LINE_LIKE = 0.995  # slimness from which a part is taken for a straight line
ROUND = 0.08  # slimness below which a part has no axis to trust
MOST_OF_A_RING = np.radians(170)  # such an arc also stands for its whole circle, which may be cut in two
SMALLEST = 2.0  # grains of half-length: less is noise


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
    parts = [_of_groups(ink, group) for group in (strokes.stroke, strokes.piece, strokes.island)]
    centre, spread, lean, length = map(np.concatenate, zip(*parts, *_of_primitives(primitives), strict=True))
    size = np.sqrt(3 * spread)
    # Most parts are listed under several kinds.
    fingerprint = np.rint((centre.real * 0.7548 + centre.imag * 0.5698 + size) / ink.grain * 16) * 4 + np.sign(
        lean.real
    )
    fingerprint = fingerprint * 64 + np.rint(np.angle(lean) * 4)
    order = fingerprint.argsort()
    kept = order[runs_of(fingerprint[order])[:-1]]
    kept = kept[size[kept] > SMALLEST * ink.grain]
    kept = kept[size[kept].argsort()]
    size, lean = size[kept], lean[kept]
    axis = size * np.exp(0.5j * np.angle(lean))
    return Anchors(centre[kept], axis, size, np.abs(lean) / spread[kept], length[kept] / size / 2)


Moments = tuple[Points, Floats, Points, Floats]  # mean of z; about it, means of |z|^2 and of z^2; length


def _of_groups(ink: Ink, group: Ints) -> Moments:
    middle, along, weight = (ink.start + ink.end) / 2, ink.end - ink.start, ink.lengths
    length = sums(group, weight)
    centre = point_sums(group, middle * weight) / length
    middle = middle - centre[group]
    spread = sums(group, (middle.real**2 + middle.imag**2 + weight**2 / 12) * weight)
    return centre, spread / length, point_sums(group, (middle**2 + along**2 / 12) * weight) / length, length


def _of_primitives(primitives: Primitives) -> list[Moments]:
    lines, arcs = primitives[primitives.sweep == 0], primitives[primitives.sweep != 0]
    half = lines.end - lines.centre
    bisector = (arcs.start - arcs.centre) * np.exp(0.5j * arcs.sweep)
    inward = np.sinc(arcs.sweep / (2 * np.pi))
    lean = bisector**2 * (np.sinc(arcs.sweep / np.pi) - inward**2)
    rings = arcs[np.abs(arcs.sweep) > MOST_OF_A_RING]
    return [
        (rings.centre, rings.radius**2, np.zeros(len(rings), complex), 2 * np.pi * rings.radius),
        (lines.centre, lines.radius**2 / 3, half**2 / 3, lines.lengths),
        (arcs.centre + bisector * inward, arcs.radius**2 * (1 - inward**2), lean, arcs.lengths),
    ]
