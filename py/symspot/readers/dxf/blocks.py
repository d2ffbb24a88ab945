"""Blocks and layouts as lists of parts. Each is worked out once, however often it is placed."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

import numpy as np
from ezdxf import protocols, reorder
from ezdxf.document import Drawing
from ezdxf.lldxf.const import DXFError
from ezdxf.path import make_path
from ezdxf.proxygraphic import ProxyGraphic
from ezdxf.render.mesh import MeshBuilder
from ezdxf.render.trace import TraceBuilder
from ezdxf.xclip import XClip

from symspot.geometry.affine import Affine
from symspot.readers import limits
from symspot.readers.dxf import figures, hatches, text
from symspot.readers.dxf.figures import Entity, Figure, flat
from symspot.readers.dxf.looks import Look, look_of
from symspot.steps import Progress, Steps

ENTITIES_A_STEP = 1000
STUBBY = 0.15  # of its extent: a wider polyline is a filled shape, such as a dot or an arrow, and no line
VIEWPORT_OFF = 0x20000  # a flag
_LEFT_OUT = {
    **dict.fromkeys(("IMAGE", "PDFUNDERLAY", "DWFUNDERLAY", "DGNUNDERLAY"), "images and underlays in other files"),
    **dict.fromkeys(("XLINE", "RAY"), "endless construction lines"),
    **dict.fromkeys(("3DSOLID", "REGION", "BODY", "SURFACE"), "3D solids and regions"),
}
# What ezdxf raises for an entity that makes no sense.
DAMAGE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, AssertionError, DXFError)


class Drawn(NamedTuple):
    look: Look
    figure: Figure
    paint: Literal["line", "pattern", "fill", "band", "tint", "wipe"] = "line"
    width: float = 0.0


class Written(NamedTuple):
    look: Look
    line: text.Line


class Placed(NamedTuple):
    """An insert or a viewport."""

    look: Look
    block: str  # the handle of its record
    matrix: Affine
    window: Figure | None = None  # what it is clipped to, in the coordinates of its holder
    rows: int = 1
    columns: int = 1
    spacing: tuple[complex, complex] = (0, 0)  # from row to row, and from column to column
    frozen: frozenset[str] | None = None  # the layers that a viewport hides

    def shifts(self) -> Iterator[Affine]:
        """To each place of an array."""
        down, across = self.spacing
        return (Affine.shift(row * down + n * across) for row in range(self.rows) for n in range(self.columns))


Part = Drawn | Written | Placed


def windows_of(layout: Entity) -> list[Entity]:
    """A layout's viewports onto the model. Another shows the paper itself: number 1, or one that changes nothing."""
    return [
        viewport
        for viewport in layout.query("VIEWPORT")
        if (dxf := viewport.dxf).id != 1
        and not dxf.flags & VIEWPORT_OFF
        and not (dxf.center.isclose(dxf.view_center_point) and math.isclose(dxf.height, dxf.view_height))
    ]


class Blocks:
    def __init__(self, document: Drawing, skip: Callable[[str], None]) -> None:
        self.parts: dict[str, list[Part]] = {}
        self._document = document
        self._skip = skip
        self._sizes: dict[str, tuple[int, int]] = {}

    def load_steps(self, handle: str) -> Steps[int]:
        """Work out a block and all that it places. Returns how many parts it unfolds to."""
        waiting, done, rows = [handle], 0, 0
        while waiting:
            if (key := waiting.pop()) in self.parts:
                continue
            parts = self.parts[key] = []
            for entity in self._in_paint_order(key):
                if (done := done + 1) % ENTITIES_A_STEP == 0:
                    yield Progress("Reading the drawing", min(done / len(self._document.entitydb), 1))
                new = self._sound_parts(entity)
                parts += new
                rows += sum(len(part.figure) for part in new if isinstance(part, Drawn))
                limits.SEGMENTS.check(rows / 2)
            waiting += [part.block for part in parts if isinstance(part, Placed)]
        return self._measure(handle, set())[0]

    def _in_paint_order(self, handle: str) -> Iterable[Entity]:
        record: Entity = self._document.entitydb[handle]
        block = record.block_layout
        if block.block.is_xref and not len(block):
            self._skip("references to other drawings")
        order = dict(block.get_redraw_order())
        windows = windows_of(block) if record.is_any_paperspace else []
        ordered = reorder.ascending(block, order) if order else block
        return [*windows, *(entity for entity in ordered if entity.dxftype() != "VIEWPORT")]

    def _measure(self, handle: str, above: set[str]) -> tuple[int, int]:
        """How many parts and levels a block unfolds to, so that a file past a limit is refused before any work."""
        if handle not in self._sizes:
            above.add(handle)
            limits.NESTING.check(len(above))
            parts = [part for part in self.parts[handle] if not isinstance(part, Placed) or part.block not in above]
            if len(parts) < len(self.parts[handle]):
                self._skip("blocks that hold themselves")
            count, levels = len(parts), 1
            for part in parts:
                if isinstance(part, Placed):
                    inside, below = self._measure(part.block, above)
                    count, levels = count + part.rows * part.columns * max(inside, 1), max(levels, below + 1)
            above.remove(handle)
            limits.ELEMENTS.check(count)
            limits.NESTING.check(levels)
            self.parts[handle], self._sizes[handle] = parts, (count, levels)
        return self._sizes[handle]

    def _sound_parts(self, entity: Entity) -> list[Part]:
        try:
            return list(self._parts(entity))
        except (*DAMAGE, RecursionError):
            self._skip("damaged entities")
            return []

    def _parts(self, entity: Entity) -> Iterator[Part]:
        kind, dxf = entity.dxftype(), entity.dxf
        if not hasattr(entity, "graphic_properties"):
            yield from self._stand_in(entity)
            return
        if dxf.get("invisible"):
            return
        look = look_of(entity)
        match kind:
            case "LINE":
                yield Drawn(look, figures.of_points([dxf.start, dxf.end]))
            case "CIRCLE" | "ARC" | "ELLIPSE":
                yield Drawn(look, figures.of_arc(entity))
            case "LWPOLYLINE" | "POLYLINE" if kind == "LWPOLYLINE" or entity.is_2d_polyline:
                yield _polyline(entity, look)
            case "SPLINE" | "HELIX" | "POLYLINE" if kind != "POLYLINE" or entity.is_3d_polyline:
                yield Drawn(look, figures.of_paths([make_path(entity)]))
            case "SOLID" | "TRACE":
                yield Drawn(look, figures.of_points(entity.wcs_vertices(), closed=True), "fill")
            case "3DFACE":
                corners = [*entity.wcs_vertices(), dxf.vtx0]
                edges = (n for n in range(len(corners) - 1) if not entity.is_invisible_edge(n))
                yield from (Drawn(look, figures.of_points(corners[n : n + 2])) for n in edges)
            case "MESH":
                faces = MeshBuilder.from_mesh(entity).faces_as_vertices()
                yield from (Drawn(look, figures.of_points(face, closed=True)) for face in faces)
            case "WIPEOUT":
                yield Drawn(look, figures.of_points(entity.boundary_path_wcs()), "wipe")
            case "HATCH" | "MPOLYGON":
                yield from self._hatch(entity, look)
            case "TEXT" | "MTEXT" | "ATTRIB" | "ATTDEF":
                if kind in ("TEXT", "MTEXT") or (not entity.is_invisible and (kind == "ATTRIB" or entity.is_const)):
                    yield from (Written(look, line) for line in text.lines_of(entity))
            case "POINT":
                style, size = (self._document.header.get(name, 0) for name in ("$PDMODE", "$PDSIZE"))
                if style > 1 and look.layer.lower() != "defpoints":
                    yield from self._pieces(entity.virtual_entities(size if size > 0 else 1, style), look)
            case "INSERT":
                yield from self._insert(entity, look)
            case "VIEWPORT":
                yield from self._viewport(entity)
            case "POLYLINE":
                yield from self._pieces(entity.virtual_entities(), look)
            case _ if isinstance(entity, protocols.SupportsVirtualEntities):
                yield from self._pieces(protocols.virtual_entities(entity), look)
            case _:
                yield from self._stand_in(entity)

    def _pieces(self, entities: Iterable[Entity], whole: Look) -> Iterator[Part]:
        """Of a dimension, a leader or the like, which stands to its pieces as an insert does."""
        for entity in entities:
            yield from (part._replace(look=part.look.inside(whole)) for part in self._parts(entity))

    def _stand_in(self, entity: Entity) -> Iterator[Part]:
        """An entity of a CAD add-on may carry a plain picture of itself."""
        pieces = (
            list(ProxyGraphic(entity.proxy_graphic, self._document).virtual_entities()) if entity.proxy_graphic else []
        )
        if not pieces:
            self._skip(_LEFT_OUT.get(entity.dxftype(), f"entities of the kind {entity.dxftype()[:40]}"))
        yield from self._pieces(pieces, Look())

    def _hatch(self, hatch: Entity, look: Look) -> Iterator[Part]:
        area = hatches.area_of(hatch)
        if hatch.dxf.solid_fill:
            yield Drawn(look, area, "fill")
        elif hatch.pattern and hatch.pattern.lines:
            if (pattern := hatches.pattern_of(hatch, area)) is None:
                self._skip("very fine patterns, shown as a tint")
            yield Drawn(look, area, "tint") if pattern is None else Drawn(look, pattern, "pattern")
        if hatch.dxftype() == "MPOLYGON":
            yield Drawn(look, area)

    def _insert(self, insert: Entity, look: Look) -> Iterator[Part]:
        block, dxf, clip = insert.block(), insert.dxf, XClip(insert)
        if block is None:
            self._skip("inserts of missing blocks")
            return
        window = None
        if clip.has_clipping_path and clip.is_clipping_enabled:
            window = figures.of_points(clip.get_wcs_clipping_path().vertices)
        across = cmath.rect(1, math.radians(dxf.rotation))
        plane = figures.plane_of(insert)
        spacing = plane.vector(across * 1j * dxf.row_spacing), plane.vector(across * dxf.column_spacing)
        rows, columns = max(dxf.row_count, 1) if spacing[0] else 1, max(dxf.column_count, 1) if spacing[1] else 1
        placed = Placed(look, block.block_record_handle, _from_above(insert.matrix44()), window, rows, columns, spacing)
        yield placed
        attributes = [part for part in self._pieces(insert.attribs, look) if isinstance(part, Written)]
        limits.ELEMENTS.check(rows * columns * (1 + len(attributes)))
        for own, line in attributes:
            yield from (Written(own, line._replace(frame=shift @ line.frame)) for shift in placed.shifts())

    def _viewport(self, viewport: Entity) -> Iterator[Part]:
        if not viewport.is_top_view:
            self._skip("viewports that do not look from above")
            return
        yield Placed(
            Look(),
            self._document.modelspace().block_record_handle,
            _from_above(viewport.get_transformation_matrix()),
            figures.of_paths([make_path(viewport)]),
            frozen=frozenset(name.lower() for name in viewport.frozen_layers),
        )


def _from_above(matrix: Entity) -> Affine:
    return Affine(flat(matrix.ux), flat(matrix.uy), flat(matrix.origin))


def _polyline(entity: Entity, look: Look) -> Drawn:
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
    faces = TraceBuilder.from_polyline(entity, segments=48).polygons_wcs(entity.ocs(), elevation)
    return Drawn(look, np.concatenate([figures.of_points(face, closed=True) for face in faces]), "band")
