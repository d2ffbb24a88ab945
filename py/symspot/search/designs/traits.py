"""What tells a whole symbol from a part, a torn-off scrap or several things together."""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, components
from symspot.search.designs.groups import Groups
from symspot.search.designs.pieces import Links

OWN_RIGHT = 7  # in detail: with this much, a loose part may be a symbol in its own right
STRAYS = 0.3  # the share of its ink that a symbol may have beside its main part, like a chair's arms
USUAL = 0.8  # a contact that this share of the copies have is no accident


@dataclass(frozen=True)
class Traits:
    """One entry for each design. Its parts are the sets of its pieces that touch or enclose each other."""

    parts: Ints
    is_row: Bools  # several equal symbols side by side
    is_scattered: Bools  # several things that stand apart, like a door and a basin, or the letters of a word
    torn: Floats  # the share of its ink in lesser parts that hang on to something else
    cut: Floats  # the share of its pieces that always touch something that it leaves out


def traits_of(examples: Groups, counts: Ints, links: Links) -> Traits:
    one, other = (
        np.append(links.large[links.close], links.small[links.touch]),
        np.append(links.small[links.close], links.large[links.touch]),
    )
    repeats = np.append(links.repeats[links.close], links.repeats[links.touch])
    member, pair, partner = examples.contacts(one, other)
    inside = partner >= 0
    roots, part_of, sizes = np.unique(
        components(len(examples.members), member[inside], partner[inside]), return_inverse=True, return_counts=True
    )
    parts, design = Groups(examples.pieces, examples.members[np.argsort(part_of)], sizes), examples.owners[roots]
    centre, reach, length = parts.moments.centre, parts.reach, parts.moments.length
    by_length, longest = np.argsort(length), np.zeros(len(examples), np.intp)
    longest[design[by_length]] = by_length
    main = longest[design]
    distance = np.abs(centre - centre[main])
    apart = distance > np.maximum(reach[main], 0.7 * (reach + reach[main]))
    apart &= np.maximum(parts.detail, parts.detail[main]) >= OWN_RIGHT
    usual = ~inside & (repeats[pair] >= USUAL * counts[examples.owners[member]])
    hanging = np.bincount(part_of[member[usual]], minlength=len(parts)) > 0
    hanging &= (distance + reach > reach[main]) & (distance > 0) & ((sizes > 1) | (parts.detail[main] >= OWN_RIGHT))
    # A straight line that ends on a piece, or crosses it, is a lead or a wall. It leaves no wound.
    pieces = examples.pieces
    joined = (pieces.nodes[:, None, one] == pieces.nodes[:, other]).any(axis=(0, 1))
    wound = usual & (joined | (pieces.counts[other] > 1))[pair]
    twins = (length > 0.99 * length[main]) & (parts.detail >= OWN_RIGHT)
    return Traits(
        parts=np.bincount(design),
        is_row=(np.bincount(design, twins) > 1)
        & (np.bincount(design, twins * length) > (1 - STRAYS) * examples.moments.length),
        is_scattered=np.bincount(design, apart * length) > STRAYS * examples.moments.length,
        torn=np.bincount(design, hanging * length) / examples.moments.length,
        cut=np.bincount(examples.owners[np.unique(member[wound])], minlength=len(examples)) / (examples.sizes + 2),
    )
