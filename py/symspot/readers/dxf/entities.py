"""Turns each kind of DXF entity into parts."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator

from ezdxf import protocols
from ezdxf.audit import Auditor
from ezdxf.document import Drawing
from ezdxf.lldxf.const import DXFError
from ezdxf.path import make_path
from ezdxf.proxygraphic import ProxyGraphic
from ezdxf.render.mesh import MeshBuilder
from ezdxf.xclip import XClip

from symspot.geometry.affine import Affine
from symspot.readers import limits
from symspot.readers.dxf import figures, hatches, text
from symspot.readers.dxf.figures import Entity, Figure, flat
from symspot.readers.dxf.looks import Look, look_of
from symspot.readers.dxf.parts import Drawn, Part, Placed, Written
from symspot.readers.dxf.polylines import polyline_of
from symspot.readers.pens import TINTED

_LEFT_OUT = {
    **dict.fromkeys(("IMAGE", "PDFUNDERLAY", "DWFUNDERLAY", "DGNUNDERLAY"), "images and underlays in other files"),
    **dict.fromkeys(("XLINE", "RAY"), "endless construction lines"),
    **dict.fromkeys(("3DSOLID", "REGION", "BODY", "SURFACE"), "3D solids and regions"),
}
# What ezdxf raises for an entity that makes no sense.
DAMAGE = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, AssertionError, DXFError)


class Entities:
    def __init__(self, document: Drawing, skip: Callable[[str], None]) -> None:
        self._document = document
        self._auditor = Auditor(document)
        self._skip = skip

    def parts_of(self, entity: Entity) -> list[Part]:
        """A damaged entity is counted as skipped, and has no parts."""
        try:
            entity.audit(self._auditor)  # repairs what it can, such as a normal of no length
            return list(self._parts(entity))
        except (*DAMAGE, RecursionError):
            self._skip("damaged entities")
            return []

    def _parts(self, entity: Entity) -> Iterable[Part]:
        if not hasattr(entity, "graphic_properties"):
            return self._proxy(entity)
        if vars(entity.dxf).get("invisible"):
            return ()
        kind, look = entity.dxftype(), look_of(entity)
        if (lines := _lines_of(entity, kind)) is not None:
            return (Drawn(look, figure) for figure in lines)
        match kind:
            case "LWPOLYLINE" | "POLYLINE" if kind == "LWPOLYLINE" or entity.is_2d_polyline:
                return [polyline_of(entity, look)]
            case "POLYLINE":  # a mesh
                return self._pieces(entity.virtual_entities(), look)
            case "SOLID" | "TRACE":
                return [Drawn(look, figures.of_points(entity.wcs_vertices(), closed=True), "fill")]
            case "WIPEOUT":
                return [Drawn(look, figures.of_points(entity.boundary_path_wcs()), "wipe")]
            case "HATCH" | "MPOLYGON":
                return self._hatch(entity, look)
            case "TEXT" | "MTEXT" | "ATTRIB" | "ATTDEF":
                return (Written(look, line) for line in text.lines_of(entity))
            case "POINT":
                return self._point(entity, look)
            case "INSERT":
                return self._insert(entity, look)
            case "VIEWPORT":
                return self._viewport(entity)
        if isinstance(entity, protocols.SupportsVirtualEntities):
            return self._pieces(protocols.virtual_entities(entity), look)
        return self._proxy(entity)

    def _pieces(self, entities: Iterable[Entity], whole: Look) -> Iterator[Part]:
        """Of a dimension, a leader or the like, which stands to its pieces as an insert does."""
        for entity in entities:
            yield from (part._replace(look=part.look.inside(whole)) for part in self._parts(entity))

    def _proxy(self, entity: Entity) -> Iterator[Part]:
        """An entity of a CAD add-on may carry a plain picture of itself."""
        pieces = (
            list(ProxyGraphic(entity.proxy_graphic, self._document).virtual_entities()) if entity.proxy_graphic else []
        )
        if not pieces:
            self._skip(_LEFT_OUT.get(entity.dxftype(), f"entities of the kind {entity.dxftype()[:40]}"))
        yield from self._pieces(pieces, Look())

    def _point(self, point: Entity, look: Look) -> Iterator[Part]:
        """Styles 0 and 1 are a bare dot and nothing. The points that dimensions hang on are never shown."""
        style, size = (self._document.header.get(name, 0) for name in ("$PDMODE", "$PDSIZE"))
        if style > 1 and look.layer.lower() != "defpoints":
            yield from self._pieces(point.virtual_entities(size if size > 0 else 1, style), look)

    def _hatch(self, hatch: Entity, look: Look) -> Iterator[Part]:
        area = hatches.area_of(hatch)
        if hatch.dxf.solid_fill:
            yield Drawn(look, area, "fill")
        elif hatch.pattern and hatch.pattern.lines:
            if (pattern := hatches.pattern_of(hatch, area)) is None:
                self._skip(TINTED)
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


def _lines_of(entity: Entity, kind: str) -> list[Figure] | None:
    """The figures of an entity that is plain lines. None for other kinds."""
    match kind:
        case "LINE":
            return [figures.of_points([entity.dxf.start, entity.dxf.end])]
        case "CIRCLE" | "ARC" | "ELLIPSE":
            return [figures.of_arc(entity)]
        case "SPLINE" | "HELIX" | "POLYLINE" if kind != "POLYLINE" or entity.is_3d_polyline:
            return [figures.of_paths([make_path(entity)])]
        case "3DFACE":
            corners = [*entity.wcs_vertices(), entity.dxf.vtx0]
            edges = (n for n in range(len(corners) - 1) if not entity.is_invisible_edge(n))
            return [figures.of_points(corners[n : n + 2]) for n in edges]
        case "MESH":
            return [figures.of_points(face, closed=True) for face in MeshBuilder.from_mesh(entity).faces_as_vertices()]
    return None
