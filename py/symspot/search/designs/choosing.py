"""Which designs are whole symbols."""

import heapq

import numpy as np

from symspot.search.designs.grouping import Designs
from symspot.search.soft.elastic import P
P.update(c0=2, cp=1.15, wp=.5, n0=1, sat=40, free=.5)

def choose(found: Designs) -> list[int]:
    places, pieces = found.places, found.places.pieces
    detail = found.examples.total(pieces.detail)
    by_design = np.argsort(places.design, kind="stable")
    own = np.split(by_design, np.cumsum(found.counts)[:-1])
    free = np.ones(len(pieces))
    worth = np.maximum(detail - P["c0"], 0) / (1 + detail / P["sat"]) * ~found.is_row * (found.wholeness + .05) ** P["wp"]

    def gain(design):
        copies = places[own[design]]
        _, at, uses = np.unique(copies.members, return_inverse=True, return_counts=True)
        share = np.add.reduceat((free * pieces.detail)[copies.members] / uses[at], copies.starts) / detail[design]
        n = (share**2)[share > P["free"]].sum()
        return (n - P["n0"]) * worth[design] if n > 1.2 else 0, copies.members, n

    heap = [(-(found.counts[d] - P["n0"]) * worth[d], d) for d in np.flatnonzero((found.counts > 1) & (worth > 0)).tolist()]
    heapq.heapify(heap)
    chosen = []
    while heap:
        _, design = heapq.heappop(heap)
        now, members, n = gain(design)
        if not now:
            continue
        if found.whole(design) != design:
            continue
        if heap and now < -heap[0][0]:
            heapq.heappush(heap, (-now, design))
            continue
        chosen.append((np.log(n + 1) * min(detail[design], 16) ** .5 * (found.wholeness[design] + .2), design))
        free[members] = 0
    return [d for _, d in sorted(chosen, reverse=True)]
