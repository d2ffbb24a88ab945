"""What tells a whole symbol from a part, a torn-off scrap or several things together."""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, components, sums
from symspot.search.designs.groups import Groups
from symspot.search.designs.links import Links

OWN_RIGHT = 7  # in detail: with this much, a loose part may be a symbol in its own right
STRAYS = 0.3  # the share of its ink that a symbol may have beside its main part, like a chair's arms
APART = 0.7  # of the sum of their reaches: parts whose centres are farther stand apart
TWIN = 0.99  # of the main part's ink
UNCUT = 2  # pieces that are added to a design's own, so that one cut says little of a small design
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
    member, partner, is_left_out, is_cut = _contacts(examples, counts, links)
    root = components(len(examples.members), member[partner >= 0], partner[partner >= 0])
    roots, part_of, sizes = np.unique(root, return_inverse=True, return_counts=True)
    parts, design = Groups(examples.pieces, examples.members[np.argsort(part_of)], sizes), examples.owners[roots]
    reach, length, detail, ink = parts.reach, parts.moments.length, parts.detail, examples.moments.length
    main = np.lexsort((length, design))[np.cumsum(np.bincount(design)) - 1][design]  # the longest part of its design
    distance = np.abs(parts.moments.centre - parts.moments.centre[main])
    apart = distance > np.maximum(reach[main], APART * (reach + reach[main]))
    apart &= np.maximum(detail, detail[main]) >= OWN_RIGHT
    hanging = np.bincount(part_of[member[is_left_out]], minlength=len(parts)) > 0
    hanging &= (distance > 0) & (distance + reach > reach[main])
    hanging &= (sizes > 1) | (detail[main] >= OWN_RIGHT)  # the plates of a capacitor all hang on wires
    twins = (length > TWIN * length[main]) & (detail >= OWN_RIGHT)
    cut_members = np.bincount(member[is_cut], minlength=len(examples.members)) > 0
    return Traits(
        parts=np.bincount(design),
        is_row=(sums(design, twins) > 1) & (sums(design, twins * length) > (1 - STRAYS) * ink),
        is_scattered=sums(design, apart * length) > STRAYS * ink,
        torn=sums(design, hanging * length) / ink,
        cut=sums(examples.owners, cut_members) / (examples.sizes + UNCUT),
    )


def _contacts(examples: Groups, counts: Ints, links: Links) -> tuple[Ints, Ints, Bools, Bools]:
    """The member and the partner of each contact, as in `Groups.contacts`, and two things about it.

    The partner is left out if it is not in the design, yet stands there in most copies. That cuts the design, unless
    the partner is a straight line that ends on the member or crosses it, as a lead or a wall does.
    """
    pieces = examples.pieces
    # A piece is in contact with what it touches or encloses, and not with what only encloses it.
    one = np.append(links.large[links.close], links.small[links.touch])
    other = np.append(links.small[links.close], links.large[links.touch])
    repeats = np.append(links.repeats[links.close], links.repeats[links.touch])
    member, pair, partner = examples.contacts(one, other)
    is_left_out = (partner < 0) & (repeats[pair] >= USUAL * counts[examples.owners[member]])
    end_to_end = (pieces.nodes[:, None, one] == pieces.nodes[:, other]).any(axis=(0, 1))
    return member, partner, is_left_out, is_left_out & (end_to_end | (pieces.counts[other] > 1))[pair]
