"""The pen that a style asks for. A gradient is painted flat, in its mean colour."""

from typing import Literal
from xml.etree.ElementTree import Element

import numpy as np

from symspot.drawing import BLACK, Colour, Pen
from symspot.readers.pens import dashes_of, rounded
from symspot.readers.svg import values
from symspot.readers.svg.document import Document
from symspot.readers.svg.style import Cascade, Style

_CAPS: dict[str | None, Literal["butt", "round", "square"]] = {"round": "round", "square": "square"}


class Paints:
    def __init__(self, document: Document, cascade: Cascade) -> None:
        self._document = document
        self._cascade = cascade
        self._pens: dict[tuple[Style, float, complex, Style | None, bool], Pen] = {}

    def pen(self, style: Style, scale: float, viewport: complex, user: Style | None, has_area: bool) -> Pen:
        """`user` is the style of the shape that a marker stands on, or of the `use` that placed an element."""
        key = style, scale, viewport, user, has_area
        if (pen := self._pens.get(key)) is None:
            pen = self._pens[key] = self._new_pen(*key)
        return pen

    def _new_pen(self, style: Style, scale: float, viewport: complex, user: Style | None, has_area: bool) -> Pen:
        units = values.Units(viewport, style.font_size)
        width = units.diagonal(style.get("stroke-width"), 1)
        fill = self.colour(style, "fill", user) if has_area else None
        stroke = self.colour(style, "stroke", user) if width else None
        even_odd = bool(fill) and style.get("fill-rule") == "evenodd"
        if not stroke:
            return Pen(None, fill=fill, even_odd=even_odd)
        if style.get("vector-effect") == "non-scaling-stroke":
            scale = 0  # a hairline is the one width that does not scale
        dashes = [units.diagonal(word, -1) for word in values.words(style.get("stroke-dasharray", ""))]
        width = rounded(scale * (width if width > 0 else 1))
        cap = _CAPS.get(style.get("stroke-linecap"), "butt")
        return Pen(stroke, width, dashes_of(dashes, scale or 1), fill, even_odd, cap=cap)

    def colour(self, style: Style, role: str, user: Style | None = None) -> Colour | None:
        """The colour of the "fill" or the "stroke", or None if nothing is painted."""
        colour = self._plain(style, role, user)
        alpha = round(colour[3] * style.opacity * values.opacity(style.get(f"{role}-opacity"))) if colour else 0
        return (*colour[:3], alpha) if colour and alpha else None

    def _plain(self, style: Style, role: str, user: Style | None) -> Colour | None:
        paint = style.fill if role == "fill" else style.get("stroke", "none")
        if paint.startswith("context-"):
            return self._plain(user, paint.removeprefix("context-"), None) if user else None
        if paint.startswith("url("):
            server = self._document.named(paint)
            if server is not None and server.tag == "pattern":
                return None if role == "fill" else BLACK
            if server is not None and server.tag.endswith("Gradient"):
                return self._mean(server)
            paint = paint.partition(")")[2].strip()
        return _colour_in(style, paint)

    def _mean(self, gradient: Element) -> Colour | None:
        stops = next((found for each in self._document.lineage(gradient) if (found := each.findall("stop"))), [])
        if not stops:
            return None
        styles = [self._cascade.in_place(stop) for stop in stops]
        colours = np.array([_colour_in(style, style.get("stop-color", "")) or BLACK for style in styles], float)
        colours[:, 3] *= [values.opacity(style.get("stop-opacity")) for style in styles]
        red, green, blue, alpha = map(round, colours.mean(axis=0))
        return red, green, blue, alpha


def _colour_in(style: Style, text: str) -> Colour | None:
    return values.colour(style.get("color", "black") if text.lower() == "currentcolor" else text)
