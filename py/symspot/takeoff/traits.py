"""What tells marks of one item apart on the sheet: the tag beside each, and its pen."""

from collections.abc import Sequence

import numpy as np

from symspot.drawing import Pen, Sheet
from symspot.geometry.arrays import Box, Floats, batches
from symspot.geometry.overlap import centres
from symspot.ink.text_boxes import text_boxes

LONGEST_TAG = 8  # characters: GFI, D1 and LP-1/12 are tags, and a room's name is not
TAG_REACH = 0.75  # of a symbol's longer side: the widest gap between it and its tag
BOX_SLACK = 0.02  # of a mark's longer side: its box is that of the fitted example, not of the very ink
PAIRS_AT_ONCE = 1 << 18  # of marks and texts, to bound memory


def tags_of(sheet: Sheet, boxes: Sequence[Box]) -> list[str]:
    """The nearest short text beside each box. A text is the tag of its nearest box only."""
    tags = [""] * len(boxes)
    short = [text for text in sheet.texts if 0 < len(text.string.strip()) <= LONGEST_TAG]
    if not boxes or not short:
        return tags
    symbols, texts = np.array(boxes), text_boxes(short)
    reach = TAG_REACH * (symbols[:, 2:] - symbols[:, :2]).max(axis=1)
    nearest_gap = np.full(len(boxes), np.inf)
    for part in batches(np.full(len(texts), len(boxes)), PAIRS_AT_ONCE):
        gaps = _gaps(texts[part], symbols)
        owners, gap = gaps.argmin(axis=1), gaps.min(axis=1)
        middles = (texts[part, :2] + texts[part, 2:]) / 2
        within = ((symbols[owners, :2] < middles) & (middles < symbols[owners, 2:])).all(axis=1)
        for index in np.flatnonzero((gap <= reach[owners]) & ~within):
            if gap[index] < nearest_gap[owners[index]]:
                nearest_gap[owners[index]] = gap[index]
                tags[owners[index]] = short[part.start + index].string.strip()
    return tags


def pens_of(sheet: Sheet, boxes: Sequence[Box]) -> list[str]:
    """For each box, the pen that draws most of what lies wholly in it, in words."""
    shapes = sheet.shapes
    start, end, path = shapes.segments()
    order = np.argsort(start.real)
    start, end, pen = start[order], end[order], sheet.shape_pen[shapes.path_owner[path[order]]]
    lefts = np.ascontiguousarray(start.real)
    names = []
    for (x0, y0, x1, y1), centre in zip(boxes, centres(boxes), strict=True):
        slack = BOX_SLACK * max(x1 - x0, y1 - y0)
        column = slice(*np.searchsorted(lefts, [x0 - slack, x1 + slack]))
        ends = np.stack([start[column], end[column]]) - centre
        within = ((abs(ends.real) <= (x1 - x0) / 2 + slack) & (abs(ends.imag) <= (y1 - y0) / 2 + slack)).all(axis=0)
        drawn = np.bincount(pen[column][within], abs(ends[1] - ends[0])[within], len(sheet.pens))
        names.append(_pen_name(sheet.pens[drawn.argmax()]) if within.any() else "No pen")
    return names


def _gaps(one: Floats, other: Floats) -> Floats:
    """The distance between each box of `one` and each of `other`."""
    apart = np.maximum(np.maximum(one[:, None, :2] - other[:, 2:], other[:, :2] - one[:, None, 2:]), 0)
    gaps: Floats = np.hypot(apart[..., 0], apart[..., 1])
    return gaps


def _pen_name(pen: Pen) -> str:
    colour = f"#{bytes((pen.stroke or pen.fill or (0, 0, 0))[:3]).hex()}"
    weight = "filled" if not pen.stroke else f"{pen.width:.2g} wide" if pen.width else "hairline"
    return f"{colour} {weight}{' dashed' if pen.dashes else ''}"
