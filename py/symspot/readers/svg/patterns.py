"""The tiles of a pattern that fills a shape."""

import math
from collections.abc import Callable
from dataclasses import replace
from xml.etree.ElementTree import Element

from symspot.geometry.affine import IDENTITY, Affine
from symspot.geometry.arrays import bounds
from symspot.geometry.shapes import Shapes
from symspot.readers.pens import TINT, TINTED
from symspot.readers.svg import values
from symspot.readers.svg.context import Context, Visit, Work
from symspot.readers.svg.document import Document
from symspot.readers.svg.marks import AREA, EVEN_ODD_AREA, Clip, Outline, extent_of
from symspot.readers.svg.style import Cascade

MOST_TILES = 5_000  # in one fill. A finer pattern reads as a tint.
GREY = (128, 128, 128, TINT)


def tiles_in(data: str, context: Context, document: Document, cascade: Cascade, skip: Callable[[str], None]) -> Work:
    """A visit to the pattern's content for each tile that the shape with this path data may cover."""
    source = document.named(context.style.fill)
    if source is None or source.tag != "pattern" or source in context.within:
        return
    area = EVEN_ODD_AREA if context.style.get("fill-rule") == "evenodd" else AREA
    outline = Outline(data, context.matrix, area, context.layer, None)
    lineage = document.lineage(source)
    pattern = Element("pattern", {name: value for each in lineage[::-1] for name, value in each.items()})
    content = next((each for each in lineage if len(each)), source)
    turn = values.transform(pattern.get("patternTransform", ""))
    box = extent_of([outline._replace(matrix=IDENTITY)])
    if box is None or not turn.determinant:
        return
    relative = pattern.get("patternUnits") != "userSpaceOnUse"
    frame, units = (Affine.onto(box), values.Units(1 + 1j, 0)) if relative else (IDENTITY, context.units)
    corner = frame(complex(units.x(pattern.get("x")), units.y(pattern.get("y"))))
    size = frame.vector(complex(units.x(pattern.get("width")), units.y(pattern.get("height"))))
    if size.real <= 0 or size.imag <= 0:
        return
    to_tiles = (turn @ Affine(size.real, size.imag * 1j, corner)).inverse()
    x0, y0, x1, y1 = bounds(to_tiles(Shapes.of_box(box).points))
    if not (x1 - x0 + 1) * (y1 - y0 + 1) <= MOST_TILES:
        skip(TINTED)
        yield outline._replace(pen=replace(area, fill=GREY), clip=context.clip)
        return
    columns, rows = range(math.floor(x0), math.ceil(x1)), range(math.floor(y0), math.ceil(y1))
    inside = context.inside(source, cascade.in_place(content), len(columns) * len(rows))
    inside = inside._replace(clip=Clip([outline], context.clip))
    scaled = pattern.get("patternContentUnits") == "objectBoundingBox" and "viewBox" not in pattern.attrib
    for column in columns:
        for row in rows:
            tile = inside.moved(turn @ Affine.shift(corner + complex(column * size.real, row * size.imag)))
            tile = tile.viewing(pattern, size)
            yield Visit(content, tile.moved(Affine.onto(box)._replace(origin=0)) if scaled else tile)
