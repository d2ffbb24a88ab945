"""What tells a whole symbol from a part, a torn-off scrap or several things together."""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, components
from symspot.search.designs.groups import Groups
from symspot.search.designs.pieces import Links

OWN_RIGHT = 7  # in detail: with this much, a loose part may be a symbol in its own right
STRAYS = 0.3  # the share of its ink that a symbol may have beside its main part, like a chair's arms
APART = 0.7  # of the sum of their reaches: parts whose centres are farther stand apart
TWIN = 0.99  # of the main part's ink
USUAL = 0.8  # a contact that this share of the copies have is no accident


@dataclass(frozen=True)
class Traits:
    """One entry for each design. Its parts are the sets of its pieces that touch or enclose each other."""

    parts: Ints
    is_row: Bools  # several equal symbols side by side
    is_scattered: Bools  # several things that stand apart, like a door and a basin
    torn: Floats  # the share of its ink in lesser parts that hang on to something else
    cut: Floats  # about the share of its pieces that always run on into something that it leaves out


def traits_of(examples: Groups, counts: Ints, links: Links) -> Traits:
    pieces, ink = examples.pieces, examples.moments.length
    # A piece is in contact with what it touches or encloses, and not with what only encloses it.
    one = np.append(links.large[links.close], links.small[links.touch])
    other = np.append(links.small[links.close], links.large[links.touch])
    repeats = np.append(links.repeats[links.close], links.repeats[links.touch])
    member, pair, partner = examples.contacts(one, other)
    inside = partner >= 0
    left_out = ~inside & (repeats[pair] >= USUAL * counts[examples.owners[member]])
    # A straight line that ends on a piece, or crosses it, is a lead or a wall. It leaves no wound.
    joined = (pieces.nodes[:, None, one] == pieces.nodes[:, other]).any(axis=(0, 1))
    wounded = np.unique(member[left_out & (joined | (pieces.counts[other] > 1))[pair]])

    root = components(len(examples.members), member[inside], partner[inside])
    roots, part_of, sizes = np.unique(root, return_inverse=True, return_counts=True)
    parts, design = Groups(pieces, examples.members[np.argsort(part_of)], sizes), examples.owners[roots]
    reach, length, detail = parts.reach, parts.moments.length, parts.detail
    main = np.lexsort((length, design))[np.cumsum(np.bincount(design)) - 1][design]
    distance = np.abs(parts.moments.centre - parts.moments.centre[main])
    apart = distance > np.maximum(reach[main], APART * (reach + reach[main]))
    apart &= np.maximum(detail, detail[main]) >= OWN_RIGHT
    hanging = np.bincount(part_of[member[left_out]], minlength=len(parts)) > 0
    hanging &= (distance > 0) & (distance + reach > reach[main])
    hanging &= (sizes > 1) | (detail[main] >= OWN_RIGHT)  # the plates of a capacitor all hang on wires
    twins = (length > TWIN * length[main]) & (detail >= OWN_RIGHT)
    return Traits(
        parts=np.bincount(design),
        is_row=(np.bincount(design, twins) > 1) & (np.bincount(design, twins * length) > (1 - STRAYS) * ink),
        is_scattered=np.bincount(design, apart * length) > STRAYS * ink,
        torn=np.bincount(design, hanging * length) / ink,
        cut=np.bincount(examples.owners[wounded], minlength=len(examples)) / (examples.sizes + 2),
    )
