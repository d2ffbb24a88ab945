"""Flat polylines, which may bulge and have a width."""

import numpy as np
from ezdxf.render.trace import TraceBuilder

from symspot.readers.dxf import figures
from symspot.readers.dxf.figures import Entity
from symspot.readers.dxf.looks import Look
from symspot.readers.dxf.parts import Drawn

STUBBY = 0.15  # of its extent: a wider polyline is a filled shape, such as a dot or an arrow, and no line
SEGMENTS_A_TURN = 48  # of a wide arc, as fine as other curves are flattened


def polyline_of(entity: Entity, look: Look) -> Drawn:
    """A line if its width is slight and even, and otherwise the band that it covers."""
    if entity.dxftype() == "LWPOLYLINE":
        rows, elevation = entity.lwpoints.values.tolist(), entity.dxf.elevation
        usual = (entity.dxf.const_width,) * 2
    else:
        drawn = [each.dxf for each in entity.vertices if not each.dxf.flags & each.SPLINE_FRAME_CONTROL_POINT]
        rows = [(*each.location.vec2, each.start_width, each.end_width, each.bulge) for each in drawn]
        elevation, usual = entity.dxf.elevation.z, (entity.dxf.default_start_width, entity.dxf.default_end_width)
    vertices = [(complex(x, y), bulge) for x, y, _, _, bulge in rows]
    figure = figures.of_bulges(vertices, entity.is_closed, figures.plane_of(entity, elevation))
    widths = {width for row in rows[: len(figure) - 1] for width in (row[2:4] if any(row[2:4]) else usual)}
    if not any(widths):
        return Drawn(look, figure)
    if len(widths) == 1 and max(widths) < STUBBY * np.abs(figure[:, 1] - figure[0, 1]).max():
        return Drawn(look, figure, width=max(widths))
    faces = TraceBuilder.from_polyline(entity, segments=SEGMENTS_A_TURN).polygons_wcs(entity.ocs(), elevation)
    return Drawn(look, np.concatenate([figures.of_points(face, closed=True) for face in faces]), "band")
