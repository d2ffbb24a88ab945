"""Complete a repeated figure with the pieces that stand beside nearly all of its copies in the same way.

A door's arc thus finds its leaf and jambs, and leaves the walls, which differ from door to door.
"""

import numpy as np

from symspot.geometry.arrays import Bools, Ints
from symspot.geometry.discs import batches_around
from symspot.search.designs.fingerprints import Keys, frequencies, hashed, layout_keys
from symspot.search.designs.groups import Groups
from symspot.steps import Progress, Steps

SUPPORT = 0.8  # the share of the copies that a companion must stand beside
WINDOW = 1.5  # in reaches of the figure: how far off a companion may be centred, and how large it may be
SMALLEST = 1 / 60  # in reaches of the figure
MOST_OVERLAP = 0.5  # copies that share more of their pieces are cuts from one pattern, which would grow for ever
AS_MANY = 0.1  # relative: counts within a step of this size are the same
MOST_COMPLETED = 400  # pieces: where whole rooms repeat, a figure would grow into one, at a cost in the square of that
CROWD = 150  # see `around`


def completed_steps(groups: Groups, aside: Bools) -> Steps[Groups]:
    """The repeated ones among `groups` with their companions, where they have any. Pieces `aside` take no part."""
    groups = groups[(groups.total(~aside) > 0) & (groups.sizes < MOST_COMPLETED)]
    seeds = groups[_seeds(groups)] if len(groups) else groups
    pieces = seeds.pieces
    if not len(seeds):
        return seeds
    centre, window = pieces.moments.centre, WINDOW * seeds.reach
    sizes, none = (SMALLEST * seeds.reach, window), np.zeros(0, np.intp)
    parts = [(none, none, np.zeros(0, np.int64))]
    for seed, piece in batches_around(centre, pieces.reach, seeds.moments.centre, window, sizes, CROWD):
        often = pieces.copies[piece] >= SUPPORT * seeds.copies[seeds.design[seed]]
        often &= ~aside[piece]
        seed, piece = seed[often], piece[often]
        new = seeds.find(seed, piece) < 0
        seed, piece = seed[new], piece[new]
        layout = layout_keys(seeds.moments, seed, pieces.moments, piece, pieces.blur)
        parts.append((seed, piece, hashed(seeds.design[seed], pieces.kinds[piece], layout)))
        yield Progress("Grouping the ink")
    seed, piece, keys = (np.concatenate(column) for column in zip(*parts, strict=True))
    faithful = _seeds_with(keys, seed) >= SUPPORT * seeds.copies[seeds.design[seed]]
    grown = np.bincount(seed[faithful], minlength=len(seeds))
    owners = np.concatenate([seeds.owners, seed[faithful]])
    members = np.concatenate([seeds.members, piece[faithful]])[np.argsort(owners, kind="stable")]
    return Groups(pieces, members, seeds.sizes + grown)[(grown > 0) & (seeds.sizes + grown <= MOST_COMPLETED)]


def _seeds_with(keys: Keys, seed: Ints) -> Ints:
    """For each of `keys`, how many different seeds have it."""
    _, kind = np.unique(keys, return_inverse=True)
    _, once = np.unique(hashed(kind, seed), return_index=True)
    return np.bincount(kind[once])[kind]


def _seeds(groups: Groups) -> Ints:
    """The repeated groups, but for those that lie in a larger one with as many copies: it will find the same."""
    copies = groups.copies[groups.design]
    _, slot = np.unique(hashed(groups.members, np.log(copies[groups.owners]) / AS_MANY), return_inverse=True)
    largest = np.zeros(len(slot))
    np.maximum.at(largest, slot, groups.moments.length[groups.owners])
    inside = np.minimum.reduceat(largest[slot], groups.starts) > groups.moments.length
    shared = np.add.reduceat(frequencies(hashed(groups.members, groups.design[groups.owners])) > 1, groups.starts)
    overlap = np.bincount(groups.design, shared / groups.sizes) / groups.copies
    wanted = (groups.copies > 1) & (overlap < MOST_OVERLAP) & (np.bincount(groups.design, inside) < groups.copies / 2)
    return np.flatnonzero(wanted[groups.design])
