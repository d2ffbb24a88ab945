"""The lines of a `text` element."""

import cmath
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from symspot.drawing import Text
from symspot.ink.text_boxes import LETTER_WIDTH
from symspot.readers.svg import values
from symspot.readers.svg.context import Context, Work
from symspot.readers.svg.marks import Label
from symspot.readers.svg.paint import Paints
from symspot.readers.svg.style import Cascade, Style

# How far the baseline lies below the point that a text is hung from, in ems.
_DROPS = {"middle": 0.26, "central": 0.35, "hanging": 0.72, "text-before-edge": 0.9, "text-after-edge": -0.2}


@dataclass
class _Line:
    origin: complex
    style: Style
    length: float
    string: str = ""


def labels_of(element: Element, context: Context, cascade: Cascade, paints: Paints) -> Work:
    """A new line begins wherever the text is given a new place. Fonts are unknown, so widths are estimates."""
    lines = [_Line(0, context.style, 0)]
    for piece, style in _pieces(element, context.style, cascade):
        line = lines[-1]
        if isinstance(piece, str):
            line.style = line.style if line.string.strip() else style
            line.string += piece if style.visible else ""
            continue
        units = values.Units(context.viewport, style.font_size)
        x, y, dx, dy = (next(iter(values.words(piece.get(name, ""))), None) for name in ("x", "y", "dx", "dy"))
        if x or y or dy or piece is element:
            here = line.origin + LETTER_WIDTH * line.style.font_size * len(line.string.strip())
            origin = complex(units.x(x, here.real) + units.x(dx), units.y(y, here.imag) + units.y(dy))
            lines.append(_Line(origin, style, units.x(piece.get("textLength"))))
    matrix = context.matrix
    for line in lines:
        style, string = line.style, " ".join(line.string.split())
        colour = paints.colour(style, "fill", context.user) or paints.colour(style, "stroke", context.user)
        if string and colour and style.font_size > 0:
            drop = _DROPS.get(style.get("alignment-baseline") or style.get("dominant-baseline", ""), 0)
            anchor = style.get("text-anchor")
            text = Text(
                string,
                matrix(line.origin + 1j * drop * style.font_size),
                style.font_size * matrix.scale,
                cmath.phase(matrix.across),
                "middle" if anchor == "middle" else "end" if anchor == "end" else "start",
                line.length * abs(matrix.across) if line.length > 0 else None,
                colour,
            )
            yield Label(text, context.layer, context.clip)


def _pieces(element: Element, style: Style, cascade: Cascade) -> Iterator[tuple[Element | str, Style]]:
    """Each element as it opens and each run of characters, in order."""
    yield element, style
    yield element.text or "", style
    for child in element:
        inner = cascade.style(child, style)
        if child.tag in ("tspan", "a") and inner.displayed:
            yield from _pieces(child, inner, cascade)
        yield child.tail or "", style
