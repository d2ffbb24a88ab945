"""Single-linkage clustering, with every cluster a run in one order of the pieces."""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Floats, Ints, components

LEVEL_STEP = 0.04  # links whose costs differ by less than this ratio are made together
FOREVER = 3.0  # the life given to a cluster that nothing joins


@dataclass(frozen=True)
class Tree:
    """Cluster `i` is the pieces `order[first[i]:last[i]]`."""

    order: Ints
    first: Ints
    last: Ints
    life: Floats  # the log of the cost at which it joins another, less that of the cost at which it formed
    growth: Floats  # how many times more ink there is after it has joined


def grow(lengths: Floats, born: Floats, one: Ints, other: Ints, costs: Floats) -> Tree:
    """Join pieces along the links (one, other), cheapest first. A piece alone counts as formed at the cost `born`."""
    count = len(lengths)
    levels = np.floor(np.log(costs) / LEVEL_STEP).astype(np.int16)
    by_level = np.argsort(levels, kind="stable")
    root, size, ink, formed = np.arange(count), np.ones(count, np.intp), lengths.copy(), np.log(born)
    joins, clusters = [], []
    for links in np.split(by_level, np.flatnonzero(np.diff(levels[by_level])) + 1):
        a, b = root[one[links]], root[other[links]]
        apart = a != b
        if not apart.any():
            continue
        a, b, cost = a[apart], b[apart], levels[links[0]] * LEVEL_STEP
        into = components(count, a, b)
        joined = np.flatnonzero(np.bincount(np.concatenate([a, b])))
        joined = joined[np.argsort(into[joined], kind="stable")]  # each new root comes before those that join it
        heads = np.flatnonzero(into[joined] == joined)
        members = np.diff(heads, append=len(joined))
        before = np.cumsum(size[joined]) - size[joined]
        total = np.add.reduceat(ink[joined], heads)
        joins.append((joined, into[joined], before - np.repeat(before[heads], members)))
        clusters.append((joined, size[joined], cost - formed[joined], np.repeat(total, members) / ink[joined]))
        size[joined[heads]], ink[joined[heads]] = np.add.reduceat(size[joined], heads), total
        formed[joined[heads]] = cost
        root = into[root]
    tops = np.flatnonzero(root == np.arange(count))
    clusters.append((tops, size[tops], np.full(len(tops), FOREVER), np.full(len(tops), np.inf)))
    position = np.zeros(count, np.intp)
    position[tops] = np.cumsum(size[tops]) - size[tops]
    for joined, head, offset in reversed(joins):
        position[joined] = position[head] + offset
    order = np.empty(count, np.intp)
    order[position] = np.arange(count)
    head, pieces, life, growth = (np.concatenate(column) for column in zip(*clusters, strict=True))
    return Tree(order, position[head], position[head] + pieces, np.clip(life, 0, FOREVER), growth)
