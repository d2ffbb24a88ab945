"""Joining segments end to end. End `2 * i` is the start of segment `i`, and end `2 * i + 1` is its end."""

import numpy as np

from symspot.geometry.arrays import Floats, Ints, Points, components, ranges, runs_of

BUSIEST_NODE = 16  # ends: a hub with more is a star's centre, where nothing passes through
PAIRING_ROUNDS = 3  # enough for the lines that really cross at one node


def nodes_of(points: Points, gap: float) -> Ints:
    """For each point, the index of one that stands for all those within about `gap` of it."""
    node = np.arange(len(points))
    centred, left = points - points[:1], node
    for shift in (0.5, 0.17, 0.83):  # two close points share a cell in one of three shifted lattices
        cell = centred[left] / gap + shift * (1 + 1j)
        key = (np.floor(cell.real).astype(np.int64) << 32) + np.floor(cell.imag).astype(np.int64)
        order = key.argsort()
        starts = runs_of(key[order])
        merged = np.arange(len(points))
        merged[left[order]] = np.repeat(left[order[starts[:-1]]], np.diff(starts))
        node, left = merged[node], left[order[starts[:-1]]]
    return node


def straightest_pairs(node: Ints, heading: Points, widest_turn: Floats) -> tuple[Ints, Floats]:
    """For each end, the end at its node that continues it best, or -1, and the cosine of that turn.

    `heading` is the unit vector from each end into its segment. Two ends pair up if the turn between them is no
    more than their `widest_turn`s together.
    """
    order = node.argsort()
    starts = runs_of(node[order])
    degree = np.diff(starts)
    place = np.arange(len(node))
    later = np.repeat(np.where(degree > BUSIEST_NODE, 0, starts[1:]), degree) - place - 1
    one, other = (order[at] for at in ranges(place + 1, np.maximum(later, 0)))
    cosine = -(heading[one] * heading[other].conj()).real
    smooth = np.flatnonzero(cosine > np.cos(widest_turn[one] + widest_turn[other]))
    smooth = smooth[(-cosine[smooth]).argsort()]
    partner, straightness = np.full(len(node), -1), np.zeros(len(node))
    for _ in range(PAIRING_ROUNDS):
        a, b, rank = one[smooth], other[smooth], np.arange(len(smooth))
        best = np.full(len(node), len(smooth))
        np.minimum.at(best, a, rank)
        np.minimum.at(best, b, rank)
        agreed = (best[a] == rank) & (best[b] == rank)
        partner[a[agreed]], partner[b[agreed]] = b[agreed], a[agreed]
        straightness[a[agreed]] = straightness[b[agreed]] = cosine[smooth[agreed]]
        smooth = smooth[(partner[a] < 0) & (partner[b] < 0)]
        if not len(smooth):
            break
    return partner, straightness


def walk(partner: Ints, straightness: Floats) -> tuple[Ints, Ints]:
    """The end by which each segment is entered, chain after chain, and where each chain starts in that list.

    A loop is opened at its sharpest turn, so never in the middle of a straight line.
    """
    ends = np.arange(len(partner))
    linked = np.flatnonzero(partner > ends)
    chain = np.repeat(components(len(ends) // 2, linked >> 1, partner[linked] >> 1), 2)
    looped = np.ones(len(ends), bool)
    looped[chain[partner < 0]] = False
    in_loop = np.flatnonzero(looped[chain])
    in_loop = in_loop[np.lexsort((straightness[in_loop], chain[in_loop]))]
    cut = in_loop[runs_of(chain[in_loop])[:-1]]
    partner = partner.copy()
    partner[partner[cut]] = partner[cut] = -1
    # Pointer doubling finds, for each way in, the last segment ahead and how far off it is.
    ahead = partner[ends ^ 1]
    steps = (ahead >= 0).astype(np.intp)
    ahead = np.where(ahead < 0, ends, ahead)
    while not np.array_equal(further := ahead[ahead], ahead):
        steps += steps[ahead]
        ahead = further
    forward = np.flatnonzero(ahead < ahead[ends ^ 1])
    entered = forward[(ahead[forward].astype(np.int64) * len(ends) - steps[forward]).argsort()]
    return entered, runs_of(ahead[entered])
