"""The vectorial signature of definition 5, with the measure features of figure 3."""

import numpy as np

from symspot.geometry.arrays import Floats, Ints, sums
from symspot.geometry.lines import TINY
from symspot.ink.primitives import Primitives, primitives_of
from symspot.ink.segments import Ink
from symspot.signatures.graph import Graphs, is_circle
from symspot.signatures.subshapes import SUBSHAPES, occurrences

VERSION = 1  # of the features' meaning: a stored signature of another version must be computed again
BINS = 5
MOST_NODES = 150  # of one graph; pairs grow as the square, and the longest nodes say what a figure is

ROUND = ("circles", "quarter turns of arc")
RATIOS = tuple(
    f"{ratio} ratio {n / BINS:g} to {(n + 1) / BINS:g}" for ratio in ("length", "distance") for n in range(BINS)
)
FEATURES = (*ROUND, *(shape.name for shape in SUBSHAPES), *RATIOS)
# How many nodes each feature speaks of, and 0 for a measure.
LEVELS = np.array([1] * len(ROUND) + [shape.level for shape in SUBSHAPES] + [0] * len(RATIOS))


def signature_of(ink: Ink) -> Floats:
    signature: Floats = signatures(Graphs.of([nodes_of(ink)]))[0]
    return signature


def nodes_of(ink: Ink) -> Primitives:
    """The vectorisation of one symbol."""
    nodes = primitives_of(ink)
    return nodes if len(nodes) <= MOST_NODES else nodes[np.argsort(-nodes.lengths)[:MOST_NODES]]


def signatures(graphs: Graphs) -> Floats:
    """One row of FEATURES for each graph.

    A count n is held as log(1 + n), or the four-node counts of a staircase would drown every other feature.
    """
    nodes, owner = graphs.nodes, graphs.owner
    circle = is_circle(nodes)
    turns = np.where(circle, 0, np.abs(nodes.sweep) / (np.pi / 2))
    counts = np.column_stack([sums(owner, circle), sums(owner, turns), occurrences(graphs)])

    one, other = graphs.edges
    graph, length, other_length = owner[one], nodes.lengths[one], nodes.lengths[other]
    length_ratio = np.minimum(length, other_length) / (np.maximum(length, other_length) + TINY)
    distance_ratio = np.abs(graphs.middles[one] - graphs.middles[other]) / graphs.sizes[graph]
    weight = np.sqrt(length * other_length)  # so that specks of noise have little say
    histograms = [_histograms(ratio, weight, graph, len(graphs)) for ratio in (length_ratio, distance_ratio)]
    return np.hstack([np.log1p(counts), *histograms])


def _histograms(ratio: Floats, weight: Floats, graph: Ints, count: int) -> Floats:
    """Each bin's share of a graph's votes. A vote is split between the two nearest bins, so that it cannot jump."""
    place = np.clip(ratio * BINS - 0.5, 0, BINS - 1.000001)
    lower = place.astype(np.intp)
    cell, upper = graph * BINS + lower, weight * (place - lower)
    votes = (sums(cell, weight - upper, count * BINS) + sums(cell + 1, upper, count * BINS)).reshape(count, BINS)
    shares: Floats = votes / (votes.sum(axis=1, keepdims=True) + TINY)
    return shares
