"""The areas and the patterns of hatches."""

import cmath
import math

import numpy as np
from ezdxf.path import from_hatch_boundary_path

from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Points, ranges
from symspot.geometry.clip import Windows
from symspot.geometry.shapes import Shapes
from symspot.readers.dxf import figures
from symspot.readers.dxf.figures import Entity, Figure, flat

MOST_DASHES = 300_000  # in one family of lines. A denser pattern reads as a tint.


def area_of(hatch: Entity) -> Figure:
    """To be filled by the even-odd rule."""
    loops = hatch.paths.rendering_paths(hatch.dxf.get("hatch_style", 0))
    return figures.of_paths(from_hatch_boundary_path(loop, hatch.ocs(), hatch.dxf.elevation.z) for loop in loops)


def pattern_of(hatch: Entity, area: Figure) -> Figure | None:
    """The lines of the pattern inside the area. None if they are too many."""
    outline, plane = figures.shapes_of([area]), figures.plane_of(hatch, hatch.dxf.elevation.z)
    if not len(outline.points):
        return area
    families = [_family(line, plane, outline.points) for line in hatch.pattern.lines]
    if any(family is None for family in families):
        return None
    points = np.concatenate([family for family in families if family is not None])
    lines = Shapes(points, np.arange(0, len(points) + 1, 2), np.array([0, len(points) // 2]))
    return figures.of_shapes(Windows(outline, np.array([True])).clip_lines(lines, np.array([0]), np.zeros(1)))


def _family(line: Entity, plane: Affine, cover: Points) -> Points | None:
    """The ends, in pairs, of parallel dashed lines that cover some points."""
    heading = cmath.rect(1, math.radians(line.angle))
    frame = plane @ Affine(heading, heading * 1j, flat(line.base_point))
    step, cover = flat(line.offset) / heading, frame.inverse()(cover)
    left, right = cover.real.min(), cover.real.max()
    period = sum(map(abs, line.dash_length_items))
    repeats = (right - left) / period + 2 if period else 1
    if np.ptp(cover.imag) * repeats * max(len(line.dash_length_items), 1) >= MOST_DASHES * abs(step.imag):
        return None
    ranks = cover.imag / step.imag
    origins = np.arange(np.ceil(ranks.min()), ranks.max()) * step
    if not period:
        whole: Points = (1j * origins.imag[:, None] + [left, right]).ravel()
        return frame(whole)
    origins += np.floor((left - origins.real) / period) * period
    row, repeat = ranges(np.zeros(len(origins), np.intp), np.full(len(origins), int(repeats)))
    lengths = np.array(line.dash_length_items)
    ends = np.cumsum(np.abs(lengths))
    dashes = np.stack([ends - lengths, ends], axis=1)[lengths > 0].ravel()
    points: Points = ((origins[row] + repeat * period)[:, None] + dashes).ravel()
    return frame(points)
