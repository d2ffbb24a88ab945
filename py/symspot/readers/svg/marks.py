"""What a walk over an SVG file finds, before its geometry is worked out in bulk."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from symspot.drawing import Pen, Picture, Text
from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Box, Ints, bounds
from symspot.geometry.clip import Windows
from symspot.geometry.shapes import Shapes
from symspot.readers import limits
from symspot.readers.clips import UNCLIPPED, Clips
from symspot.readers.pens import PenTable
from symspot.readers.svg.outlines import box_outline
from symspot.readers.svg.pathdata import parse_paths


class Outline(NamedTuple):
    data: str  # path data
    matrix: Affine
    pen: Pen
    layer: str
    clip: "Clip | None"


class Label(NamedTuple):
    text: Text
    layer: str
    clip: "Clip | None"


class Image(NamedTuple):
    picture: Picture
    layer: str
    clip: "Clip | None"


Mark = Outline | Label | Image


@dataclass(frozen=True, eq=False)
class Clip:
    """Shows what lies in any of its `parts` and in its `parent`. An inverted clip shows what lies in no part."""

    parts: Sequence[Outline]
    parent: "Clip | None"
    inverted: bool = False

    @classmethod
    def to_box(cls, box: Box, matrix: Affine, parent: "Clip | None") -> "Clip":
        return cls([Outline(box_outline(box), matrix, AREA, "", None)], parent)


AREA = Pen(None, fill=(0, 0, 0, 255))
REACH = 100  # how far the outside of an inverted clip extends, in its own sizes


def shapes_of(outlines: Sequence[Outline]) -> tuple[Shapes, int]:
    """One shape for each outline, and how many distinct outlines hold an error."""
    distinct: dict[str, int] = {}
    which = np.array([distinct.setdefault(outline.data, len(distinct)) for outline in outlines], np.intp)
    curves, _, damaged = parse_paths(list(distinct))
    shapes = curves.flattened()
    if len(distinct) < len(outlines):
        limits.SEGMENTS.check((shapes.sizes - np.diff(shapes.shape_starts))[which].sum(dtype=float))
        shapes = shapes[which]
    return shapes.moved([outline.matrix for outline in outlines]), int(damaged.sum())


def extent_of(outlines: Sequence[Outline]) -> Box | None:
    """None unless the outlines span an area."""
    points = shapes_of(outlines)[0].points
    box = bounds(points) if len(points) and np.isfinite(points).all() else (0, 0, 0, 0)
    return box if box[2] > box[0] and box[3] > box[1] else None


def clips_of(marks: Sequence[Mark]) -> tuple[Clips, Ints]:
    """The table of the clips that these marks use, and each mark's place in it."""
    numbers: dict[Clip | None, int] = {None: UNCLIPPED}
    clips: list[Clip] = []
    for clip in dict.fromkeys(mark.clip for mark in marks):
        while clip is not None and clip not in numbers:
            numbers[clip] = len(clips)
            clips.append(clip)
            clip = clip.parent
    plain = [len(clip.parts) == 1 and clip.parts[0].clip is None and not clip.inverted for clip in clips]
    simple = [clip.parts[0] for clip, is_plain in zip(clips, plain, strict=True) if is_plain]
    unions = [_union(clip) for clip, is_plain in zip(clips, plain, strict=True) if not is_plain]
    place = np.argsort(np.argsort(np.logical_not(plain), kind="stable"))
    shapes = Shapes.joined([shapes_of(simple)[0], *unions])[place]
    even_odd = np.array([part.pen.even_odd for part in simple] + [False] * len(unions), bool)[place]
    table = Clips(shapes, even_odd, np.array([numbers[clip.parent] for clip in clips], np.intp))
    return table, np.array([numbers[mark.clip] for mark in marks], np.intp)


def _union(clip: Clip) -> Shapes:
    """A clip's area as one shape under the nonzero rule."""
    pens = PenTable()
    pen = np.array([pens.number(Pen(None, fill=AREA.fill, even_odd=part.pen.even_odd)) for part in clip.parts], np.intp)
    inner, which = clips_of(clip.parts)
    parts, pen, _ = inner.apply(shapes_of(clip.parts)[0], pen, which, pens)
    if not len(parts.points) or not np.isfinite(parts.points).all():
        return Shapes.of_box((-1e9, -1e9, 1e9, 1e9)) if clip.inverted else Shapes.of_polylines([])
    x0, y0, x1, y1 = bounds(parts.points)
    reach = REACH * (x1 - x0 + y1 - y0)
    around = Shapes.of_box((x0 - reach, y0 - reach, x1 + reach, y1 + reach))
    # Seen through a part, a plain box becomes that part with a winding number of 1, so that parts add up.
    windows = Windows(parts, np.array([pens.pens[number].even_odd for number in pen]))
    union = windows.clip_fills(around[np.zeros(len(parts), np.intp)], np.arange(len(parts))).merged()
    if clip.inverted:
        union = Windows(union, np.array([False])).clip_fills(around, np.array([0]))
        return Shapes.joined([union, Shapes.of_polylines([around.points[::-1]])]).merged()
    return union
