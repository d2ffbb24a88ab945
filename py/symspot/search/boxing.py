"""The ink in a box."""

import numpy as np

from symspot.geometry.arrays import Box, components, ranges, sums
from symspot.geometry.lines import within
from symspot.search.example import Example
from symspot.search.prepared import Prepared

CUT_OFF = 0.02  # of the box's longer side: how much of the symbol a hasty box may cut off


def boxed(sheet: Prepared, box: Box) -> Example:
    """The pieces that lie wholly in a box. Those that may be part of a wall or a wire are doubtful."""
    strokes, ink = sheet.strokes, sheet.ink
    margin = (CUT_OFF * max(box[2] - box[0], box[3] - box[1]) + ink.grain) * (1 + 1j)
    low, high = complex(*box[:2]) - margin, complex(*box[2:]) + margin
    touched = sheet.index.in_boxes(np.array([low]), np.array([high]))[1]
    held = within(ink.start[touched], low, high) & within(ink.end[touched], low, high)
    piece, local = np.unique(strokes.piece[touched], return_inverse=True)
    count, sizes = len(piece), strokes.piece_starts[piece + 1] - strokes.piece_starts[piece]
    inside = sums(local, held, count) == sizes

    stroke = strokes.stroke[strokes.piece_starts[piece]]
    passing = np.isin(stroke, stroke[~inside])
    node, owner = np.unique(strokes.nodes[:, piece].ravel(), return_inverse=True)[1], np.tile(np.arange(count), 2)
    # A line that comes in from outside and only turns corners, meeting nothing, is a wall or a wire.
    bend = np.bincount(node)[node] == 2
    chain = components(3 * count, owner[bend], node[bend] + count)[:count]
    doubtful = np.isin(chain, chain[passing])
    # So may be one that hangs between such lines.
    tied = (sums(node, doubtful[owner]) > 0)[node]
    doubtful |= ((sums(chain[owner], ~bend & ~tied, count) == 0) & (sums(chain[owner], tied, count) > 0))[chain]

    part, segments = ranges(strokes.piece_starts[piece[inside]], sizes[inside])
    return Example(ink[segments], part, doubtful[inside], np.ones(np.count_nonzero(inside), bool))
