"""A sheet, or a window on it, as SVG with marks. Users' text stays text, and nothing outside the file is named."""

import base64
import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from symspot.drawing import WHITE, Colour, Pen, Picture, Sheet, Text
from symspot.geometry.arrays import Box, Ints, Points
from symspot.geometry.pose import Pose
from symspot.geometry.shapes import Shapes
from symspot.ink.segments import Ink
from symspot.pixels import format_of

SPAN = 10_000  # user units along the longer side: viewers draw CAD's huge and tiny coordinates badly
DECIMALS = 2  # of a user unit, so a millionth of the picture
FONT = "Helvetica, Arial, sans-serif"
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
MARK_TINT = 48  # the opacity of the inside of a mark, of 255


@dataclass(frozen=True)
class Mark:
    """A tinted box in sheet coordinates (y down), with a tooltip."""

    box: Box
    colour: Colour = (230, 57, 70, 255)
    title: str = ""
    dashed: bool = False


def sheet_svg(sheet: Sheet, marks: Sequence[Mark] = (), window: Box | None = None, pixels: int = 1200) -> str:
    """The page, or just `window` (sheet coordinates). `pixels` is the length of its longer side."""
    window = window or sheet.page
    root, view = _canvas(window, pixels, sheet.ground)
    for part in paint_order(sheet, window):
        if isinstance(part, Text):
            _add_text(root, part, view)
        elif isinstance(part, Picture):
            _add_picture(root, part, view)
        else:
            pen, paths = part
            SubElement(root, "path", _paint(pen, view), d="".join(_path_data(view(path)) for path in paths))
    for mark in marks:
        _add_mark(root, mark, view)
    return _serialise(root)


def ink_svg(ink: Ink, pixels: int = 96) -> str:
    """Some ink, such as a query's, in black with a small margin."""
    x0, y0, x1, y1 = ink.box
    margin = max(x1 - x0, y1 - y0) / 10
    root, view = _canvas((x0 - margin, y0 - margin, x1 + margin, y1 + margin), pixels, WHITE)
    segments = view(np.stack([ink.start, ink.end], axis=1))
    SubElement(root, "path", _paint(Pen(), view), d="".join(map(_path_data, segments)))
    return _serialise(root)


def paint_order(sheet: Sheet, window: Box) -> Iterator[tuple[Pen, list[Points]] | Text | Picture]:
    """What shows in a window, bottom first. Neighbouring strokes of one pen come as one list of paths."""
    parts: list[tuple[float, int | Text | Picture]] = [(shape, shape) for shape in _shapes_in(sheet, window).tolist()]
    parts += [(picture.after - 0.5, picture) for picture in sheet.pictures]
    parts += [(text.after - 0.5, text) for text in sheet.texts if _may_show(text, window)]
    path_starts, shape_starts = sheet.path_starts.tolist(), sheet.shape_starts.tolist()
    pens = [sheet.pens[pen] for pen in sheet.shape_pen.tolist()]
    pen, paths = Pen(), list[Points]()
    for _, part in sorted(parts, key=lambda part: part[0]):
        if paths and not (isinstance(part, int) and pens[part] is pen and pen.fill is None):
            yield pen, paths
            paths = []
        if not isinstance(part, int):
            yield part
        elif not (pen := pens[part]).traced:
            starts = path_starts[shape_starts[part] : shape_starts[part + 1] + 1]
            paths += [sheet.points[first:last] for first, last in itertools.pairwise(starts)]
    if paths:
        yield pen, paths


def _shapes_in(sheet: Sheet, window: Box) -> Ints:
    (low, high), (x0, y0, x1, y1) = sheet.shapes.boxes, window
    return np.flatnonzero((low.real <= x1) & (high.real >= x0) & (low.imag <= y1) & (high.imag >= y0))


def _may_show(text: Text, window: Box) -> bool:
    x0, y0, x1, y1 = window
    reach = text.size + (text.length or text.size * len(text.string))
    return x0 - reach <= text.origin.real <= x1 + reach and y0 - reach <= text.origin.imag <= y1 + reach


def _canvas(window: Box, pixels: int, ground: Colour) -> tuple[Element, Pose]:
    x0, y0, x1, y1 = window
    scale = SPAN / (max(x1 - x0, y1 - y0) or 1)
    width, height = (x1 - x0) * scale, (y1 - y0) * scale
    root = Element(
        "svg",
        {"fill": "none", "stroke-linejoin": "round", "font-family": FONT},
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=f"{width * pixels / SPAN:.0f}",
        height=f"{height * pixels / SPAN:.0f}",
    )
    SubElement(root, "rect", _colour("fill", ground), width="100%", height="100%")
    return root, Pose(scale, -scale * complex(x0, y0))


def _serialise(root: Element) -> str:
    return NOT_IN_XML.sub("\ufffd", tostring(root, encoding="unicode"))


def _path_data(points: Points) -> str:
    numbers = np.ascontiguousarray(points).view(np.float64).round(DECIMALS).tolist()
    return "M" + " ".join(map(str, numbers))


def _colour(name: str, colour: Colour) -> dict[str, str]:
    opacity = {f"{name}-opacity": f"{colour[3] / 255:.3f}"} if colour[3] < 255 else {}
    return {name: f"#{bytes(colour[:3]).hex()}", **opacity}


def _paint(pen: Pen, view: Pose) -> dict[str, str]:
    paint = _colour("fill", pen.fill) if pen.fill else {}
    if pen.even_odd:
        paint["fill-rule"] = "evenodd"
    if pen.stroke:
        paint |= _colour("stroke", pen.stroke) | {"stroke-linecap": pen.cap}
        if pen.width or pen.dashes:
            paint["stroke-width"] = f"{pen.width * view.scale or 1:g}"
        else:
            paint["vector-effect"] = "non-scaling-stroke"
        if pen.dashes:
            paint["stroke-dasharray"] = " ".join(f"{dash * view.scale:g}" for dash in pen.dashes)
    return paint


def _add_text(root: Element, text: Text, view: Pose) -> None:
    origin = view.a * text.origin + view.b
    node = SubElement(root, "text", _colour("fill", text.colour))
    node.set("transform", f"translate({origin.real:.2f} {origin.imag:.2f}) rotate({math.degrees(text.angle):g})")
    node.set("font-size", f"{text.size * view.scale:g}")
    node.set("text-anchor", text.anchor)
    if text.length:
        node.set("textLength", f"{text.length * view.scale:g}")
        node.set("lengthAdjust", "spacingAndGlyphs")
    node.text = text.string


def _add_picture(root: Element, picture: Picture, view: Pose) -> None:
    columns = (view.a * picture.across, view.a * picture.down, view.a * picture.origin + view.b)
    kind = (format_of(picture.data) or "png").lower()
    node = SubElement(root, "image", width="1", height="1", preserveAspectRatio="none")
    node.set("transform", "matrix(" + " ".join(f"{z.real:g} {z.imag:g}" for z in columns) + ")")
    node.set("href", f"data:image/{kind};base64,{base64.b64encode(picture.data).decode()}")


def _add_mark(root: Element, mark: Mark, view: Pose) -> None:
    corners = Shapes.of_box(mark.box).points
    pen = Pen(mark.colour, fill=(*mark.colour[:3], MARK_TINT))
    node = SubElement(root, "path", {**_paint(pen, view), "stroke-width": "2"}, d=_path_data(view(corners)))
    if mark.dashed:
        node.set("stroke-dasharray", "5 4")
    if mark.title:
        SubElement(node, "title").text = mark.title
