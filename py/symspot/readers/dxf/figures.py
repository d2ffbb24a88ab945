"""The geometry of DXF entities, as seen from above."""

import cmath
import math
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from ezdxf.math import OCS, Vec3
from ezdxf.path import Command, Path

from symspot.geometry.affine import IDENTITY, Affine
from symspot.geometry.arrays import Points
from symspot.geometry.shapes import Shapes
from symspot.readers.curves import ARC, CUBIC, LINE, MOVE, Curves

Entity: TypeAlias = Any  # ezdxf looks attributes up by name, so no type checker knows them
Figure: TypeAlias = Points  # a row for each step of `Curves`: verb, end, first, second and sweep
Row: TypeAlias = tuple[int, complex, complex, complex, float]

FLATTEST = 1e-9  # the bulge under which an arc is a line
WHOLE_TURN = 1e-9  # radians by which an arc may miss being closed


def flat(point: Vec3) -> complex:
    return complex(point[0], point[1])


def plane_of(entity: Entity, elevation: float = 0.0) -> Affine:
    """From an entity's own plane to the world. Mirroring in CAD turns that plane over."""
    system: OCS = entity.ocs()
    return Affine(flat(system.ux), flat(system.uy), flat(system.uz) * elevation) if system.transform else IDENTITY


def shapes_of(figures: Sequence[Figure]) -> Shapes:
    verb, end, first, second, sweep = np.concatenate([np.empty((0, 5), complex), *figures]).T
    owner = np.repeat(np.arange(len(figures)), np.array([len(figure) for figure in figures], np.intp))
    return Curves(owner, verb.real.astype(np.intp), end, first, second, sweep.real, len(figures)).flattened()


def of_shapes(shapes: Shapes) -> Figure:
    figure = np.zeros((len(shapes.points), 5), complex)
    figure[:, 0], figure[:, 1] = LINE, shapes.points
    figure[shapes.path_starts[:-1], 0] = MOVE
    return figure


def of_points(points: Iterable[Vec3], closed: bool = False) -> Figure:
    ends = [flat(point) for point in points]
    return _figure([(LINE if n else MOVE, end, 0, 0, 0) for n, end in enumerate(ends + ends[: int(closed)])])


def of_paths(paths: Iterable[Path]) -> Figure:
    rows: list[Row] = []
    for path in paths:
        rows.append((MOVE, flat(path.start), 0, 0, 0))
        commands: list[Any] = path.commands()
        for command in commands:
            start, end = rows[-1][1], flat(command.end)
            if command.type == Command.CURVE4_TO:
                rows.append((CUBIC, end, flat(command.ctrl1), flat(command.ctrl2), 0))
            elif command.type == Command.CURVE3_TO:
                rows.append((CUBIC, end, (start + 2 * flat(command.ctrl)) / 3, (end + 2 * flat(command.ctrl)) / 3, 0))
            else:
                rows.append((MOVE if command.type == Command.MOVE_TO else LINE, end, 0, 0, 0))
    return _figure(rows)


def of_arc(entity: Entity) -> Figure:
    """A CIRCLE, an ARC or an ELLIPSE."""
    dxf = entity.dxf
    if entity.dxftype() == "ELLIPSE":
        oval = Affine(flat(dxf.major_axis), flat(entity.minor_axis), flat(dxf.center))
        first, last = dxf.start_param, dxf.end_param
    else:
        oval = plane_of(entity, dxf.center.z) @ Affine(abs(dxf.radius), abs(dxf.radius) * 1j, flat(dxf.center))
        whole = entity.dxftype() == "CIRCLE"
        first, last = (0, math.tau) if whole else (math.radians(dxf.start_angle), math.radians(dxf.end_angle))
    sweep = (last - first) % math.tau
    whole = first != last and min(sweep, math.tau - sweep) < WHOLE_TURN
    start = cmath.rect(1, first)
    end = start if whole else cmath.rect(1, last)
    arc: Row = (ARC, oval(end), oval.origin, oval.vector(start * 1j), math.tau if whole else sweep)
    return _figure([(MOVE, oval(start), 0, 0, 0), arc])


def of_bulges(vertices: Sequence[tuple[complex, float]], closed: bool, plane: Affine) -> Figure:
    """A polyline. A vertex's bulge is the tangent of a quarter of the arc that leaves it."""
    rows: list[Row] = [(MOVE, plane(point), 0, 0, 0) for point, _ in vertices[:1]]
    for (start, bulge), (end, _) in zip(vertices, [*vertices[1:], *vertices[: int(closed)]], strict=False):
        if abs(bulge) > FLATTEST and start != end:
            centre = (start + end) / 2 + 1j * (end - start) * (1 / bulge - bulge) / 4
            rows.append((ARC, plane(end), plane(centre), plane.vector((start - centre) * 1j), 4 * math.atan(bulge)))
        else:
            rows.append((LINE, plane(end), 0, 0, 0))
    return _figure(rows)


def _figure(rows: list[Row]) -> Figure:
    return np.array(rows, complex).reshape(-1, 5)
