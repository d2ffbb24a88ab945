"""Small line pictures of symbols and matches. See the Figure type in static/ui/figure.js."""

import cmath
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np

from symspot.browser.scene import text_of
from symspot.drawing import Sheet, Text
from symspot.geometry.arrays import Box, Points, bounds
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink
from symspot.search.difference import difference
from symspot.search.match import Match
from symspot.search.prepared import prepared
from symspot.steps import Steps

Figure: TypeAlias = dict[str, Any]

FILL = 0.72  # of a figure's side, taken by its symbol; the rest shows the surroundings
CORNERS = np.array([0, 1, 1j, 1 + 1j])


def of_ink(ink: Ink) -> Figure:
    return {"ink": segments_of(ink.moved(framing(ink.box)))}


def of_match(sheet: Sheet, match: Match) -> Steps[Figure]:
    """The match turned upright, among its surroundings, with what it lacks and what it has too much."""
    ready = yield from prepared(sheet)
    to_model, to_figure = match.pose.inverse(), framing(match.model.box)
    x0, y0, x1, y1 = bounds(match.pose(to_figure.inverse()(CORNERS)))
    _, near = ready.index.in_boxes(np.array([complex(x0, y0)]), np.array([complex(x1, y1)]))

    def upright(ink: Ink) -> Points:
        return segments_of(ink.moved(to_model).moved(to_figure))

    def upright_text(text: Text) -> dict[str, Any]:
        # Mirrored text would be unreadable, so its middle is placed and it is set level.
        length = text.length or 0.55 * text.size * len(text.string)  # 0.55 em is a typical letter
        ahead = {"start": 0.5, "middle": 0.0, "end": -0.5}[text.anchor] * length
        middle = text.origin + cmath.rect(1, text.angle) * complex(ahead, -0.35 * text.size)
        origin = complex(to_figure(to_model(np.array([middle])))[0])
        return text_of(replace(text, origin=origin, size=text.size * to_figure.scale / match.scale))

    figure = {
        **of_ink(match.model),
        "context": upright(ready.ink[near]),
        "texts": [upright_text(t) for t in sheet.texts if x0 <= t.origin.real <= x1 and y0 <= t.origin.imag <= y1],
    }
    if match.status == "review":
        missing, extra = difference(sheet, match)
        figure |= {"missing": upright(missing), "extra": upright(extra)}
    return figure


def framing(box: Box, fill: float = FILL) -> Pose:
    """Lays a box in the middle of the unit square, in which every figure is drawn."""
    x0, y0, x1, y1 = box
    scale = fill / max(x1 - x0, y1 - y0)
    return Pose(scale, 0.5 + 0.5j - scale * complex(x0 + x1, y0 + y1) / 2)


def segments_of(ink: Ink) -> Points:
    """Reaches the page as x0, y0, x1, y1 for each segment."""
    return np.stack([ink.start, ink.end], axis=1)
