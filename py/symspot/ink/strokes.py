"""Ink as smooth strokes, whatever order and cuts the file gave it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, components, evenly, ordered, runs_of, spread
from symspot.geometry.joining import nodes_of, straightest_pairs, walk
from symspot.geometry.lines import boxes_of, simplified
from symspot.ink.segments import Ink

CORNER = np.radians(40)  # coarse curves turn by up to 36 degrees a facet, and chamfers by 45
MOST_BLUR = np.radians(15)  # what rounding may add to that, for each of two short segments
MEDIAN_SAMPLES = 1000
FINEST_GRAIN = 0.002  # of the median segment: what arithmetic and six digits leave of a joint
SAME_NODE = 0.6  # grains: less than one, so that the points of a lattice stay apart
WIDEST_SLIP = 0.02  # of the median segment: two loose ends this close were meant to meet
COARSEST_ROUNDING = 0.001  # of the ink's extent: a coarser lattice is the draughtsperson's grid, not rounding
ARITHMETIC = 1e-7  # of that extent: what sums of doubles, and eight digits, may be off by
STEP_RANK = 0.05  # of the gaps between coordinates, from the smallest: one of that rank is a single step
ON_A_STEP, ON_LATTICE = 0.1, 0.9  # a gap is this near to whole steps, and this share of them must be
SHORTEST_SLIPPED = 10  # slips: the ends of a shorter segment are not moved
STRAIGHT = 0.75  # grains: how far rounding moves a cut off its line


@dataclass(frozen=True, eq=False)
class Strokes:
    """Segments in order along strokes, with none drawn twice and no cut left in a straight line.

    A stroke runs on smoothly from a corner or free end to the next, through junctions. Its pieces are what lies
    between those junctions, where other segments end too. An island is all that hangs together end to end.
    """

    ink: Ink
    starts: Ints  # of each stroke in `ink`, and the total last
    piece_starts: Ints
    nodes: Ints  # (2, pieces): where each piece begins and ends; equal numbers are one place

    @cached_property
    def stroke(self) -> Ints:
        """Of each segment."""
        return spread(np.diff(self.starts))[0]

    @cached_property
    def piece(self) -> Ints:
        """Of each segment."""
        return spread(np.diff(self.piece_starts))[0]

    @cached_property
    def island(self) -> Ints:
        """Of each segment, numbered from 0."""
        root = components(int(self.nodes.max(initial=0)) + 1, *self.nodes)[self.nodes[0]]
        return np.unique(root, return_inverse=True)[1][self.piece]

    @cached_property
    def boxes(self) -> tuple[Points, Points]:
        """The low and high corners of each stroke."""
        return boxes_of(self.ink.start, self.ink.end, self.starts)

    @cached_property
    def lengths(self) -> Floats:
        """Of each stroke."""
        return np.add.reduceat(self.ink.lengths, self.starts[:-1])

    @cached_property
    def piece_lengths(self) -> Floats:
        return np.add.reduceat(self.ink.lengths, self.piece_starts[:-1])

    @cached_property
    def longest(self) -> Floats:
        """The length of each stroke's longest segment."""
        return np.maximum.reduceat(self.ink.lengths, self.starts[:-1])

    @cached_property
    def marks(self) -> Points:
        """(5, strokes): each stroke's start and end, and three points between them."""
        first, last, ink = self.starts[:-1], self.starts[1:] - 1, self.ink
        at, share = np.divmod(first + (last - first + 1) * np.array([[0.25], [0.5], [0.75]]), 1)
        inner = ink.start[at.astype(np.intp)] * (1 - share) + ink.end[at.astype(np.intp)] * share
        return np.concatenate([[ink.start[first], ink.end[last]], inner])

    @cached_property
    def degree(self) -> Ints:
        """How many pieces end at each node."""
        return np.bincount(self.nodes.ravel())

    @cached_property
    def stroke_nodes(self) -> Ints:
        """(2, strokes): as `nodes`."""
        return np.array([self.nodes[0, self.piece[self.starts[:-1]]], self.nodes[1, self.piece[self.starts[1:] - 1]]])

    def polylines(self) -> tuple[Points, Ints]:
        """The strokes' points, and where each stroke starts among them."""
        return _polylines(self.ink.start, self.ink.end, self.starts)


def strokes_of(ink: Ink) -> Strokes:
    if len(ink):
        ink = replace(ink, grain=max(ink.grain or _rounding(ink), FINEST_GRAIN * _typical(ink.lengths)))
    ink, node = _distinct(ink)
    heading = np.repeat((ink.end - ink.start) / ink.lengths, 2)
    heading[1::2] *= -1
    blur = np.minimum(ink.grain / ink.lengths / 2, MOST_BLUR)
    partner, cosine = straightest_pairs(node, heading, np.repeat(CORNER / 2 + blur, 2))
    # A loop is opened where a long line meets a bend, so in the middle of neither a line nor an arc.
    entered, starts = walk(partner, -np.sqrt(np.abs(1 - cosine)) * np.repeat(ink.lengths, 2))
    ends = _ends(ink)
    ink = replace(ink[entered >> 1], start=ends[entered], end=ends[entered ^ 1])

    opens_stroke = np.zeros(len(ink) + 1, bool)
    opens_stroke[starts] = True
    opens_piece = opens_stroke.copy()
    opens_piece[:-1] |= np.bincount(node)[node[entered]] > 2
    for look in (ink.tone, ink.solid, ink.dashed):
        opens_piece[1:-1] |= look[1:] != look[:-1]
    piece_starts = np.flatnonzero(opens_piece)
    nodes = np.array([node[entered[piece_starts[:-1]]], node[entered[piece_starts[1:] - 1] ^ 1]])

    kept = _needed(ink, piece_starts)
    first = np.flatnonzero(kept)
    ink = replace(ink[first[:-1]], end=ink.end[first[1:] - 1])
    return Strokes(ink, np.flatnonzero(opens_stroke[first]), np.flatnonzero(opens_piece[first]), nodes)


def _ends(ink: Ink) -> Points:
    return np.stack([ink.start, ink.end], axis=1).ravel()


def _polylines(start: Points, end: Points, starts: Ints) -> tuple[Points, Ints]:
    return np.insert(start, starts[1:], end[starts[1:] - 1]), starts + np.arange(len(starts))


def _typical(lengths: Floats) -> float:
    """About the median."""
    some = ordered(evenly(lengths, MEDIAN_SAMPLES))
    return float(some[len(some) // 2])


def _rounding(ink: Ink) -> float:
    """The step of the lattice that a plotter rounded the points to, or 0."""
    x0, y0, x1, y1 = ink.box
    extent = max(x1 - x0, y1 - y0)
    gaps = np.concatenate([np.diff(ordered(ink.start.real)), np.diff(ordered(ink.start.imag))])
    gaps = gaps[gaps > extent * ARITHMETIC]
    if not len(gaps):
        return 0.0
    step = float(ordered(gaps)[int(STEP_RANK * len(gaps))])
    on_lattice = np.mean(np.abs(gaps / step - np.rint(gaps / step)) < ON_A_STEP) > ON_LATTICE
    return step if on_lattice and step <= COARSEST_ROUNDING * extent else 0.0


def _distinct(ink: Ink) -> tuple[Ink, Ints]:
    """Each segment once, in its strongest pen, and the node at each end."""
    ends = _ends(ink)
    node = nodes_of(ends, SAME_NODE * ink.grain)
    gap = WIDEST_SLIP * _typical(ink.lengths) if len(ink) else 0.0
    if gap > ink.grain:
        loose = np.flatnonzero((np.bincount(node)[node] == 1) & np.repeat(ink.lengths > SHORTEST_SLIPPED * gap, 2))
        node[loose] = node[loose[nodes_of(ends[loose], gap)]]
    node = node.reshape(-1, 2)
    drawn = np.flatnonzero(node[:, 0] != node[:, 1])
    key = np.minimum(*node[drawn].T).astype(np.int64) * node.size + np.maximum(*node[drawn].T)
    order = key.argsort()
    twins, first = drawn[order], runs_of(key[order])[:-1]
    once = replace(
        ink[twins[first]],
        tone=np.maximum.reduceat(ink.tone[twins], first),
        solid=np.maximum.reduceat(ink.solid[twins], first),
        dashed=np.minimum.reduceat(ink.dashed[twins], first),
    )
    return once, node[twins[first]].ravel()


def _needed(ink: Ink, piece_starts: Ints) -> Bools:
    """Which segments begin at a bend or a piece's start. One more, always true, stands for the end."""
    points, starts = _polylines(ink.start, ink.end, piece_starts)
    fixed = np.zeros(len(points), bool)
    fixed[starts[:-1]] = fixed[starts[1:] - 1] = True
    return np.append(np.delete(simplified(points, fixed, STRAIGHT * ink.grain), starts[1:] - 1), True)
