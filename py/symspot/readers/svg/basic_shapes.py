"""The shapes that CSS can name in a `clip-path`, as path data."""

import re

from symspot.geometry.arrays import Box
from symspot.readers.svg import values
from symspot.readers.svg.outlines import box_outline, oval_outline

_SHAPE = re.compile(r"(inset|circle|ellipse|polygon|path)\(([^()]*)\)")


def basic_shape(text: str, box: Box, font_size: float) -> str | None:
    """Laid out in a box. None if the text names no shape."""
    found = _SHAPE.search(text)
    if not found:
        return None
    kind, words = found[1], [word for word in values.words(found[2]) if word not in ("evenodd", "nonzero")]
    x0, y0, x1, y1 = box
    units = values.Units(values.size_of(box), font_size)
    if kind == "path":
        return " ".join(words).strip("\"'")
    if kind == "polygon":
        pairs = zip(words[::2], words[1::2], strict=False)
        return "M" + " ".join(f"{x0 + units.x(x)} {y0 + units.y(y)}" for x, y in pairs) + "Z"
    if kind == "inset":
        sides = found[2].partition("round")[0].split() or ["0"]
        top, right, bottom, left = [*sides, sides[1]] if len(sides) == 3 else (sides * 4)[:4]
        return box_outline((x0 + units.x(left), y0 + units.y(top), x1 - units.x(right), y1 - units.y(bottom)))
    radii, _, position = f" {found[2]}".partition(" at ")
    centre = values.origin(position, box, units)
    near_x, near_y = min(centre.real - x0, x1 - centre.real), min(centre.imag - y0, y1 - centre.imag)
    first, second, *_ = [*radii.split(), None, None]
    if kind == "ellipse":
        return oval_outline(centre, units.x(first, near_x), units.y(second, near_y))
    radius = units.diagonal(first, min(near_x, near_y))
    return oval_outline(centre, radius, radius)
