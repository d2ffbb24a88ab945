"""The page of a sheet that states none."""

import numpy as np

from symspot.drawing import Picture, Text
from symspot.geometry.arrays import Box, Points, bounds
from symspot.geometry.shapes import Shapes

MARGIN = 0.02  # as a share of the longer side
STRAYS = 0.005  # the share of the shapes that may be strays, on each side
NEAR = 1.5  # diagonals from a box's middle: within its own size of its corners


def page_around(shapes: Shapes, texts: list[Text], pictures: list[Picture]) -> Box:
    """Around all but a few strays far from the rest. CAD files often have some, and they are still searched."""
    corners = [p.origin + side for p in pictures for side in (0, p.across, p.down, p.across + p.down)]
    points = np.concatenate([*shapes.boxes, [text.origin for text in texts], corners])
    x0, y0, x1, y1 = _body(points) if len(points) else (0, 0, 0, 0)
    margin = MARGIN * max(x1 - x0, y1 - y0) or 1.0
    return x0 - margin, y0 - margin, x1 + margin, y1 + margin


def _body(points: Points) -> Box:
    """Grows from the bulk of the points, by all that lie within its own size of it."""
    strays = int(STRAYS * len(points))
    xs, ys = np.sort(points.real), np.sort(points.imag)
    box: Box = (xs[strays], ys[strays], xs[-1 - strays], ys[-1 - strays])
    held = 0
    while True:
        x0, y0, x1, y1 = box
        near = points[np.abs(points - complex(x0 + x1, y0 + y1) / 2) <= NEAR * np.hypot(x1 - x0, y1 - y0)]
        if len(near) <= held:
            return box
        box, held = bounds(near), len(near)
