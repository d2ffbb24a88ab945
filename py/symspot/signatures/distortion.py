"""The distortion model: what a hand, or a scanner and a vectoriser, do to a symbol."""

import numpy as np

from symspot.geometry.arrays import Points, offsets_of, spread
from symspot.ink.primitives import Primitives
from symspot.ink.segments import Ink
from symspot.signatures.graph import Graphs

LEVELS = {"low": 0.01, "medium": 0.02, "high": 0.03}  # of a symbol's size: the standard deviation of an end's move
STRETCH = 1.5  # times the level: the whole symbol's stretch and shear
SHORT = 3.0  # a node under a third of the symbol's size moves in proportion to its length, or it would be lost
FACET = np.radians(10)


def distorted(nodes: Primitives, levels: list[float], seed: int) -> Graphs:
    """One copy at each level. Both ends of every line and arc move on their own, which leaves gaps and overshoots."""
    random = np.random.RandomState(seed)  # the one generator whose stream numpy promises to keep

    def noise(width: int) -> Points:
        x, y = random.standard_normal((2, len(levels), width)) * np.array(levels)[:, None]
        moves: Points = x + 1j * y
        return moves

    # An arc of over half a turn is held by its start and the point opposite.
    one, other = nodes.start, np.where(np.abs(nodes.sweep) > np.pi, 2 * nodes.centre - nodes.start, nodes.end)
    span = np.minimum(Graphs.of([nodes]).sizes, SHORT * np.abs(other - one))
    stretch = STRETCH * noise(1)
    moved, other_moved = (z + stretch * (z - one[0]).conj() + span * noise(len(nodes)) for z in (one, other))
    turn = (other_moved - moved) / np.where(other == one, 1, other - one)
    start, end, centre = ((moved + turn * (z - one)).ravel() for z in (nodes.start, nodes.end, nodes.centre))
    copies = Primitives(start, end, np.tile(nodes.sweep, len(levels)), centre)
    return Graphs(copies, offsets_of(np.full(len(levels), len(nodes))))


def drawn(nodes: Primitives) -> Ink:
    """Lines and arcs as ink again."""
    facets = np.maximum(np.ceil(np.abs(nodes.sweep) / FACET), 1).astype(np.intp)
    node, rank = spread(facets)
    arcs, step = nodes[node], (nodes.sweep / facets)[node]
    start, end = (arcs.centre + (arcs.start - arcs.centre) * np.exp(1j * step * k) for k in (rank, rank + 1))
    return Ink.plain(start, np.where(step == 0, arcs.end, end))
