"""Small line pictures of symbols and matches. See the Figure type in static/ui/figure.js."""

from typing import Any, TypeAlias

import numpy as np

from symspot.drawing import Sheet, once_per_sheet
from symspot.geometry.arrays import Box, Points, bounds
from symspot.geometry.lines import within
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink
from symspot.ink.text_boxes import text_boxes
from symspot.search.exact.difference import difference
from symspot.search.match import Match
from symspot.search.preparing.prepared import prepared
from symspot.steps import Steps

Figure: TypeAlias = dict[str, Any]

FILL = 0.72  # of a figure's side, taken by its symbol; the rest shows the surroundings
CORNERS = np.array([0, 1, 1j, 1 + 1j])  # of a figure


def of_ink(ink: Ink) -> Figure:
    return {"ink": segments_of(ink.moved(framing(ink.box)))}


def of_match(sheet: Sheet, match: Match, verified: bool = True) -> Steps[Figure]:
    """The match turned upright, among its surroundings, with what it lacks and what it has too much.

    Unless it was `verified`, the symbol need not be there at all, so only the sheet's own ink is drawn.
    """
    ready = yield from prepared(sheet)
    to_model, to_figure = match.pose.inverse(), framing(match.model.box)
    x0, y0, x1, y1 = bounds(match.pose(to_figure.inverse()(CORNERS)))
    _, near = ready.index.in_boxes(np.array([complex(x0, y0)]), np.array([complex(x1, y1)]))

    def upright(ink: Ink) -> Points:
        return segments_of(ink.moved(to_model).moved(to_figure))

    texts = _texts(sheet, match, (yield from _text_middles(sheet)))
    if not verified:
        return {"ink": upright(ready.ink[near]), "texts": texts}
    figure = {**of_ink(match.model), "context": upright(ready.ink[near]), "texts": texts}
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


def _texts(sheet: Sheet, match: Match, middles: Points) -> list[dict[str, Any]]:
    """The texts in a match's figure. Mirrored text would be unreadable, so each is set level about its middle."""
    x0, y0, x1, y1 = match.model.box
    to_figure = framing(match.model.box)
    in_model = match.pose.inverse()(middles)
    at, own = to_figure(in_model), within(in_model, complex(x0, y0), complex(x1, y1))
    zoom = to_figure.scale / match.scale
    return [
        {
            "string": sheet.texts[n].string,
            "x": at[n].real,
            "y": at[n].imag,
            "size": sheet.texts[n].size * zoom,
            "own": own[n],
        }
        for n in np.flatnonzero(within(at, 0j, 1 + 1j))
    ]


@once_per_sheet
def _text_middles(sheet: Sheet) -> Steps[Points]:
    yield from ()
    x0, y0, x1, y1 = text_boxes(sheet.texts).T
    middles: Points = (x0 + x1) / 2 + 1j * (y0 + y1) / 2
    return middles
