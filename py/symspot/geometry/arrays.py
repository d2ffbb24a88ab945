"""Array types, and the few moves on ragged arrays and graphs that numpy lacks."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Points: TypeAlias = NDArray[np.complex128]
Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Bools: TypeAlias = NDArray[np.bool_]
Box: TypeAlias = tuple[float, float, float, float]


def offsets_of(counts: Ints) -> Ints:
    """Where each run starts, and the total last: [2, 3] gives [0, 2, 5]."""
    offsets = np.zeros(len(counts) + 1, np.intp)
    np.cumsum(counts, out=offsets[1:])
    return offsets


def spread(counts: Ints) -> tuple[Ints, Ints]:
    """Each item's run and its rank within it: [2, 3] gives [0, 0, 1, 1, 1] and [0, 1, 0, 1, 2]."""
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) - np.repeat(offsets_of(counts)[:-1], counts)


def ranges(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Each item's run and its index, for runs of `counts` indices that begin at `starts`."""
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) + np.repeat(starts - offsets_of(counts)[:-1], counts)


def batches(costs: NDArray[Any], budget: float) -> Iterator[slice]:
    """Consecutive slices that each cost about `budget`, to bound the memory of bulk work."""
    spent = np.cumsum(costs, dtype=np.float64)
    first = 0
    while first < len(spent):
        before = spent[first - 1] if first else 0.0
        last = max(int(np.searchsorted(spent, before + budget, "right")), first + 1)
        yield slice(first, last)
        first = last


def components(count: int, one: Ints, other: Ints) -> Ints:
    """For each of `count` nodes, the lowest node connected to it by the edges (one, other)."""
    root = np.arange(count)
    while len(one):
        np.minimum.at(root, np.maximum(one, other), np.minimum(one, other))
        while not np.array_equal(above := root[root], root):
            root = above
        one, other = root[one], root[other]
        apart = one != other
        one, other = one[apart], other[apart]
    return root


def bounds(points: Points) -> Box:
    return float(points.real.min()), float(points.imag.min()), float(points.real.max()), float(points.imag.max())


def peaks(values: Floats, starts: Ints) -> Ints:
    """The index of the first largest value in each run. Runs begin at `starts`, and none is empty."""
    at_peak = values == np.repeat(np.maximum.reduceat(values, starts[:-1]), starts[1:] - starts[:-1])
    found = np.flatnonzero(at_peak)
    return found[np.searchsorted(found, starts[:-1])]


def runs_of(labels: NDArray[Any]) -> Ints:
    """Where each run of equal labels starts, and the total last: [7, 7, 4] gives [0, 2, 3]."""
    changes = np.ones(len(labels) + 1, bool)
    changes[1:-1] = labels[1:] != labels[:-1]
    return np.flatnonzero(changes)


def first_of_runs(labels: NDArray[Any], count: int) -> Bools:
    """Which labels are among the first `count` of their run: [7, 7, 7, 4] and 2 give [True, True, False, True]."""
    return spread(np.diff(runs_of(labels)))[1] < count


def sums(group: Ints, values: Floats | Bools, count: int = 0) -> Floats:
    """The total of the values in each group."""
    return np.bincount(group, values, count).astype(np.float64, copy=False)


def point_sums(group: Ints, points: Points, count: int = 0) -> Points:
    return sums(group, points.real, count) + 1j * sums(group, points.imag, count)


def ordered(values: NDArray[Any]) -> NDArray[Any]:
    """Sorted. In WebAssembly, this is six times as fast as `np.sort`."""
    return values[values.argsort()]


def among(keys: NDArray[Any], known: NDArray[Any]) -> Bools:
    """As `np.isin`, which is slow in WebAssembly for the same reason."""
    if not len(known):
        return np.zeros(keys.shape, bool)
    known = ordered(known)
    found: Bools = known[np.searchsorted(known[:-1], keys)] == keys
    return found


def evenly(values: NDArray[Any], most: int) -> NDArray[Any]:
    """At `most` this many, at even steps."""
    return values[np.arange(most) * len(values) // most] if len(values) > most else values


def scattered(count: int, dimensions: int = 1) -> Floats:
    """(dimensions, count) numbers from 0 to 1, of which every beginning is evenly spread (Roberts, 2018)."""
    steps = np.array({1: [0.6180339887], 2: [0.7548776662, 0.5698402910]}[dimensions])
    shares: Floats = (np.arange(count) * steps[:, None] + 0.23) % 1
    return shares
