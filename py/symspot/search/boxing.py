"""Which of the ink in a box is the symbol."""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Bools, Box, Ints, components, ranges, runs_of, sums
from symspot.geometry.lines import within
from symspot.ink.segments import Ink
from symspot.search.prepared import Prepared

CUT_OFF = 0.02  # of the box's longer side: how much of the symbol a hasty box may cut off


@dataclass(frozen=True, eq=False)
class Example:
    """Ink in parts. A doubtful part may belong to the surroundings, so that a copy need not have it."""

    ink: Ink
    part: Ints  # of each segment, in runs from 0
    doubtful: Bools  # of each part

    def only(self, parts: Bools) -> "Example":
        kept = parts[self.part]
        return Example(self.ink[kept], (np.cumsum(parts) - 1)[self.part[kept]], self.doubtful[parts])


def boxed(sheet: Prepared, box: Box) -> Example:
    """The pieces that lie wholly in a box."""
    strokes, ink = sheet.strokes, sheet.ink
    margin = (CUT_OFF * max(box[2] - box[0], box[3] - box[1]) + ink.grain) * (1 + 1j)
    low, high = complex(*box[:2]) - margin, complex(*box[2:]) + margin
    touched = sheet.index.in_boxes(np.array([low]), np.array([high]))[1]
    held = within(ink.start[touched], low, high) & within(ink.end[touched], low, high)
    piece, local = np.unique(strokes.piece[touched], return_inverse=True)
    sizes = strokes.piece_starts[piece + 1] - strokes.piece_starts[piece]
    inside = sums(local, held, len(piece)) == sizes

    stroke = strokes.stroke[strokes.piece_starts[piece]]
    passing = np.isin(stroke, stroke[~inside])
    # A line that comes in from outside and only turns corners, meeting nothing, is a wall or a wire.
    node = strokes.nodes[:, piece].ravel()
    order = node.argsort()
    starts = runs_of(node[order])
    joint = starts[:-1][np.diff(starts) == 2]
    chain = components(len(piece), order[joint] % max(len(piece), 1), order[joint + 1] % max(len(piece), 1))
    doubtful = np.isin(chain, chain[passing])

    part, segments = ranges(strokes.piece_starts[piece[inside]], sizes[inside])
    return Example(ink[segments], part, doubtful[inside])
