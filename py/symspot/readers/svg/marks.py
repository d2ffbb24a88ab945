"""What a walk over an SVG file finds, before its geometry is worked out in bulk."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from symspot.drawing import BLACK, Pen, Picture, Text
from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Box, bounds
from symspot.geometry.shapes import Shapes
from symspot.readers.builder import copies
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
    """Shows what lies in any of its `parts`, in none of its `holes`, and in its `parent`."""

    parts: Sequence[Outline]
    parent: "Clip | None"
    holes: Sequence[Outline] = ()


AREA = Pen(None, fill=BLACK)
EVEN_ODD_AREA = Pen(None, fill=BLACK, even_odd=True)


def shapes_of(outlines: Sequence[Outline]) -> tuple[Shapes, int]:
    """One shape for each outline, and how many distinct outlines hold an error."""
    distinct: dict[str, int] = {}
    which = np.array([distinct.setdefault(outline.data, len(distinct)) for outline in outlines], np.intp)
    curves, _, damaged = parse_paths(list(distinct))
    shapes = curves.flattened()
    if len(distinct) < len(outlines):
        shapes = copies(shapes, which)
    return shapes.moved([outline.matrix for outline in outlines]), int(damaged.sum())


def extent_of(outlines: Sequence[Outline]) -> Box | None:
    """None unless the outlines span an area."""
    points = shapes_of(outlines)[0].points
    box = bounds(points) if len(points) and np.isfinite(points).all() else (0, 0, 0, 0)
    return box if box[2] > box[0] and box[3] > box[1] else None
