"""SVG's basic shapes as path data."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element

from symspot.geometry.arrays import Box
from symspot.readers.svg.pathdata import NUMBER
from symspot.readers.svg.style import Style
from symspot.readers.svg.values import Units

_PAIRS = re.compile(rf"(?:[\s,]*+(?>{NUMBER})[\s,]*+(?>{NUMBER}))*+")


def box_outline(box: Box) -> str:
    x0, y0, x1, y1 = box
    return f"M{x0} {y0}H{x1}V{y1}H{x0}Z"


def oval_outline(centre: complex, rx: float, ry: float) -> str:
    x, y, arc = centre.real, centre.imag, f"A{rx} {ry} 0 0 1 "
    quarters = f"{arc}{x} {y + ry}{arc}{x - rx} {y}{arc}{x} {y - ry}{arc}{x + rx} {y}"
    return f"M{x + rx} {y}{quarters}Z" if rx > 0 and ry > 0 else ""


def _path(element: Element, _: Units) -> str:
    return element.get("d", "")


def _line(element: Element, units: Units) -> str:
    get = element.get
    return f"M{units.x(get('x1'))} {units.y(get('y1'))}L{units.x(get('x2'))} {units.y(get('y2'))}"


def _polyline(element: Element, _: Units) -> str:
    pairs = _PAIRS.match(element.get("points", ""))
    return f"M{pairs[0]}" if pairs and pairs[0] else ""


def _polygon(element: Element, units: Units) -> str:
    return (data := _polyline(element, units)) and data + "Z"


def _radii(element: Element, units: Units) -> tuple[float, float]:
    """A radius that is missing or negative is the same as the other."""
    rx, ry = units.x(element.get("rx"), -1), units.y(element.get("ry"), -1)
    return rx if rx >= 0 else ry, ry if ry >= 0 else rx


def _rect(element: Element, units: Units) -> str:
    get = element.get
    x0, y0, width, height = units.x(get("x")), units.y(get("y")), units.x(get("width")), units.y(get("height"))
    if width <= 0 or height <= 0:
        return ""
    x1, y1 = x0 + width, y0 + height
    rx, ry = _radii(element, units)
    if rx <= 0 or ry <= 0:
        return box_outline((x0, y0, x1, y1))
    rx, ry = min(rx, width / 2), min(ry, height / 2)
    arc = f"A{rx} {ry} 0 0 1 "
    top = f"M{x0 + rx} {y0}H{x1 - rx}{arc}{x1} {y0 + ry}V{y1 - ry}{arc}{x1 - rx} {y1}"
    return f"{top}H{x0 + rx}{arc}{x0} {y1 - ry}V{y0 + ry}{arc}{x0 + rx} {y0}Z"


def _centre(element: Element, units: Units) -> complex:
    return complex(units.x(element.get("cx")), units.y(element.get("cy")))


def _circle(element: Element, units: Units) -> str:
    radius = units.diagonal(element.get("r"))
    return oval_outline(_centre(element, units), radius, radius)


def _ellipse(element: Element, units: Units) -> str:
    return oval_outline(_centre(element, units), *_radii(element, units))


def outline_of(element: Element, style: Style, viewport: complex) -> str:
    if style.geometry:
        element = Element(element.tag, element.attrib | style.geometry)
    return OUTLINES[element.tag](element, Units(viewport, style.font_size))


OUTLINES: dict[str, Callable[[Element, Units], str]] = {
    "path": _path,
    "line": _line,
    "polyline": _polyline,
    "polygon": _polygon,
    "rect": _rect,
    "circle": _circle,
    "ellipse": _ellipse,
}
