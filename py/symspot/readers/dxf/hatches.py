"""The areas and the patterns of hatches."""

import cmath
import math

import numpy as np
from ezdxf.entities.boundary_paths import LineEdge
from ezdxf.math import Vec2
from ezdxf.path import from_hatch_boundary_path

from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Points, ranges
from symspot.geometry.clip import Windows
from symspot.geometry.shapes import Shapes
from symspot.readers.dxf import figures
from symspot.readers.dxf.figures import Entity, Figure, flat

MOST_DASHES = 300_000  # in one family of lines. A denser pattern reads as a tint.
DOT = 0.002  # the length of a dot, as a share of the period of its line


def area_of(hatch: Entity) -> Figure:
    """To be filled by the even-odd rule."""
    loops = list(hatch.paths.rendering_paths(hatch.dxf.get("hatch_style", 0)))
    for loop in loops:
        if getattr(loop, "edges", None):
            loop.edges = _in_order(loop.edges)
    return figures.of_paths(from_hatch_boundary_path(loop, hatch.ocs(), hatch.dxf.elevation.z) for loop in loops)


def _in_order(edges: list[Entity]) -> list[Entity]:
    """Some programs list a boundary's edges as they were picked. Each is followed by the one that ends nearest."""
    ends = np.array([(flat(edge.real_start_point), flat(edge.real_end_point)) for edge in edges])
    if np.allclose(ends[:-1, 1], ends[1:, 0]):
        return edges
    ordered, here = [], ends[0, 0]
    for _ in edges:
        nearest, side = divmod(int(np.abs(ends - here).argmin()), 2)
        # ezdxf turns an edge round only if it joins exactly.
        bridge = LineEdge()  # type: ignore[no-untyped-call]
        bridge.start, bridge.end = (Vec2(z.real, z.imag) for z in (here, ends[nearest, side]))
        ordered += [edges[nearest]] if bridge.start.isclose(bridge.end) else [bridge, edges[nearest]]
        here, ends[nearest] = ends[nearest, 1 - side], np.inf
    return ordered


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
    dashes = np.stack([ends - np.maximum(lengths, DOT * period), ends], axis=1)[lengths >= 0].ravel()
    points: Points = ((origins[row] + repeat * period)[:, None] + dashes).ravel()
    return frame(points)
