"""A sheet as the buffers that the canvas paints. See the Scene type in static/canvas/scene.js."""

from typing import Any

import numpy as np

from symspot.drawing import Colour, Pen, Sheet, Text
from symspot.geometry.arrays import Floats
from symspot.source import pen_key

MID_GREY = 128  # of 255: on paper that is darker, marks take the colours of the dark theme


def scene_of(sheet: Sheet) -> dict[str, Any]:
    return {
        "page": sheet.page,
        "ground": _css(sheet.ground),
        "dark": sum(sheet.ground[:3]) < 3 * MID_GREY,
        "points": sheet.points,
        "pathStarts": sheet.path_starts,
        "shapeStarts": sheet.shape_starts,
        "shapePen": sheet.shape_pen,
        "shapeBoxes": _shape_boxes(sheet),
        "pens": [_pen(pen) for pen in sheet.pens],
        "layers": sheet.layers,
        "texts": [_text(text) for text in sheet.texts],
        "pictures": [
            {"data": p.data, "frame": np.array([p.across, p.down, p.origin], complex), "after": p.after}
            for p in sheet.pictures
        ],
        "skipped": sheet.skipped.most_common(),
    }


def _text(text: Text) -> dict[str, Any]:
    return {
        "string": text.string,
        "x": text.origin.real,
        "y": text.origin.imag,
        "size": text.size,
        "angle": text.angle,
        "anchor": text.anchor,
        "length": text.length,
        "colour": _css(text.colour),
        "after": text.after,
    }


def _pen(pen: Pen) -> dict[str, Any]:
    return {
        "key": pen_key(pen),
        "stroke": _css(pen.stroke),
        "width": pen.width,
        "dashes": pen.dashes,
        "cap": pen.cap,
        "fill": _css(pen.fill),
        "evenOdd": pen.even_odd,
        "traced": pen.traced,
    }


def _css(colour: Colour | None) -> str | None:
    return f"#{bytes(colour).hex()}" if colour else None


def _shape_boxes(sheet: Sheet) -> Floats:
    firsts = sheet.path_starts[sheet.shape_starts[:-1]]
    x, y = sheet.points.real, sheet.points.imag
    return np.stack([edge.reduceat(axis, firsts) for edge in (np.minimum, np.maximum) for axis in (x, y)], axis=1)
