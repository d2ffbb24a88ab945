"""The top of the hierarchy of signatures: one for a whole sheet, which lists the distinct parts that it holds.

A region's signature changes when a wall or a wire runs through it, while most of a symbol's corners and curves stay
as they are. A mark is one such part: a row of four measures that no pose changes, then its size and its blur.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from symspot.geometry.arrays import Floats, ranges, runs_of
from symspot.geometry.joining import BUSIEST_NODE, nodes_of
from symspot.ink.primitives import Primitives
from symspot.search.anchors import LINE_LIKE, Anchors

Marks: TypeAlias = NDArray[np.float32]

MEASURES, SIZE, BLUR, COLUMNS = 4, 4, 5, 6  # size is a logarithm, and blur is the ink's grain over the size
TOLERANCE = 0.015  # of each measure, in radians or as a logarithm, before blur is added
BLURRIEST = 0.15  # a part with more blur would match anything
SHAPE = -1.0  # in place of an angle, for a mark that is not a corner
SIZE_STEP = 0.02  # of the logarithm, in the vote for a copy's size
MOST_WANTED = 32  # marks of a query: its largest


def marks_of(primitives: Primitives, anchors: Anchors, grain: float) -> Marks:
    rows = np.concatenate([_corners(primitives, grain), _shapes(anchors)])
    rows = np.column_stack([rows, grain / np.exp(rows[:, SIZE])])
    rows = rows[rows[:, BLUR] < BLURRIEST]
    cell = np.rint(rows[:, :BLUR] / TOLERANCE * 2) * np.sqrt([2, 3, 5, 7, 11])
    return rows[np.unique(cell.sum(axis=1), return_index=True)[1]].astype(np.float32)


def _corners(primitives: Primitives, grain: float) -> Floats:
    """Two primitives that end together: the ratio of their lengths, the angle of their chords, and their sweeps."""
    ends = np.stack([primitives.start, primitives.end], axis=1).ravel()
    node = nodes_of(ends, 2 * grain)
    order = node.argsort()
    starts = runs_of(node[order])
    place, degree = np.arange(len(node)), np.diff(starts)
    later = np.repeat(np.where(degree > BUSIEST_NODE, 0, starts[1:]), degree) - place - 1
    one, other = (order[at] for at in ranges(place + 1, np.maximum(later, 0)))
    one, other = one[one != other ^ 1], other[one != other ^ 1]
    angle = np.abs(np.angle((ends[one ^ 1] - ends[one]) * (ends[other ^ 1] - ends[other]).conj()))
    pair = np.stack([one, other]) >> 1
    short, long = np.log(np.sort(np.maximum(primitives.lengths[pair], grain), axis=0))
    sweeps = np.sort(np.abs(primitives.sweep[pair]), axis=0) / 4  # an arc's ends are known less well than a line's
    return np.column_stack([long - short, angle, *sweeps, short])


def _shapes(anchors: Anchors) -> Floats:
    """Curves, and figures that hang together, by their moments."""
    bent = anchors[anchors.slimness < LINE_LIKE]
    none = np.zeros(len(bent))
    return np.column_stack([np.log(bent.winding), none + SHAPE, bent.slimness, none, np.log(bent.size)])


def most_telling(marks: Marks) -> Marks:
    return marks[np.argsort(-marks[:, SIZE])[:MOST_WANTED]]


def share_held(wanted: Marks, held: Marks) -> float:
    """The largest share of a query's marks, weighed by their sizes, that a sheet holds at one scale."""
    slack = TOLERANCE + wanted[:, BLUR, None] + held[:, BLUR]
    mark, like = np.nonzero(np.abs(wanted[:, :1] - held[:, 0]) <= slack)
    apart = held[like] - wanted[mark]
    alike = (np.abs(apart[:, 1:MEASURES]) <= slack[mark, like, None]).all(axis=1)
    if not alike.any():
        return 0.0
    step = np.floor(apart[alike, SIZE] / SIZE_STEP).astype(np.intp)
    step -= step.min()
    votes = np.zeros((len(wanted), step.max() + 2), bool)
    votes[mark[alike], step] = votes[mark[alike], step + 1] = True
    weights = np.exp(wanted[:, SIZE] - wanted[0, SIZE])
    return float((weights @ votes).max() / weights.sum())
