"""The ink in a box."""

from dataclasses import replace

import numpy as np

from symspot.geometry.arrays import Bools, Box, Ints, Points, among, components, ordered, ranges, sums
from symspot.geometry.lines import inside_box
from symspot.ink.segments import Ink
from symspot.search.exact.example import CLEARANCE, Example
from symspot.search.preparing.prepared import Prepared

# How much of the symbol a hasty box may cut off, as shares of its longer side.
CUT_OFF = 0.02  # the box is taken to be this much wider all round
STICKS_OUT = 0.1  # a piece with less than this outside is still kept,
MOST_OUTSIDE = 0.25  # if that is also less than this share of its length inside
LEAST_SEEN = 0.25  # grains: a segment with less in the box only grazes it


def boxed(sheet: Prepared, box: Box) -> Example:
    """All the ink in a box. Pieces that lie in it, or barely stick out, are kept. Those that pass are only offered."""
    strokes, side = sheet.strokes, max(box[2] - box[0], box[3] - box[1])
    margin = (CUT_OFF * side + sheet.ink.grain) * (1 + 1j)
    low, high = complex(*box[:2]) - margin, complex(*box[2:]) + margin
    ink, segments, _, _ = clipped(sheet, low, high)
    piece, part = np.unique(strokes.piece[segments], return_inverse=True)
    inside = sums(part, ink.lengths, len(piece))
    outside = strokes.piece_lengths[piece] - inside
    kept = outside < np.minimum(STICKS_OUT * side, MOST_OUTSIDE * inside)
    first = strokes.piece_starts[piece[kept]]
    whole, its = ranges(first, strokes.piece_starts[piece[kept] + 1] - first)
    ink = Ink.joined([sheet.ink[its], ink[~kept[part]]])
    part = np.append(np.flatnonzero(kept)[whole], part[~kept[part]])
    order = np.argsort(part, kind="stable")
    free_ends, owner = _free_ends(sheet, piece[kept], CLEARANCE * side)
    own = kept & ((outside < sheet.ink.grain) | among(piece, owner))
    return Example(ink[order], part[order], _doubtful(sheet, piece, own), kept, free_ends, complete=True)


def clipped(sheet: Prepared, low: complex, high: complex) -> tuple[Ink, Ints, Bools, Bools]:
    """The ink between two corners, the sheet's segments that it is of, and whether each was cut at its start or end."""
    segments = ordered(sheet.index.in_boxes(np.array([low]), np.array([high]))[1])
    enter, leave = inside_box(sheet.ink.start[segments], sheet.ink.end[segments], low, high)
    seen = (leave - enter) * sheet.ink.lengths[segments] > LEAST_SEEN * sheet.ink.grain
    segments, enter, leave = segments[seen], enter[seen], leave[seen]
    ink = sheet.ink[segments]
    along = ink.end - ink.start
    ink = replace(ink, start=ink.start + enter * along, end=np.where(leave == 1, ink.end, ink.start + leave * along))
    return ink, segments, enter > 0, leave < 1


def _doubtful(sheet: Prepared, piece: Ints, inside: Bools) -> Bools:
    """Which pieces may be part of a wall or a wire."""
    strokes, count = sheet.strokes, len(piece)
    stroke = strokes.stroke[strokes.piece_starts[piece]]
    nodes, owner = strokes.nodes[:, piece].ravel(), np.tile(np.arange(count), 2)
    node, bend = np.unique(nodes, return_inverse=True)[1], strokes.degree[nodes] == 2
    # A line that comes in from outside and only turns corners, meeting nothing, is one.
    chain = components(3 * count, owner[bend], node[bend] + count)[:count]
    doubtful = among(chain, chain[among(stroke, stroke[~inside])])
    # So may be a single piece that is strung between such lines.
    return doubtful | (sums(node, doubtful[owner]) > 0)[node].reshape(2, -1).all(axis=0)


def _free_ends(sheet: Prepared, piece: Ints, clearance: float) -> tuple[Points, Ints]:
    """The ends of these pieces that have no other ink near them, and the piece of each."""
    strokes, ink = sheet.strokes, sheet.ink
    ends = np.array([ink.start[strokes.piece_starts[piece]], ink.end[strokes.piece_starts[piece + 1] - 1]])
    loose = strokes.degree[strokes.nodes[:, piece]] == 1
    ends, own = ends[loose], np.broadcast_to(piece, ends.shape)[loose]
    end, segment, _ = sheet.index.near(ends, clearance + ink.grain)
    free = sums(end, strokes.piece[segment] != own[end], len(ends)) == 0
    return ends[free], own[free]
