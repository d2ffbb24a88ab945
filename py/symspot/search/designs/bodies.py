"""Groups without their leads, which are often as short as the symbol's own lines and recur just as faithfully."""

import numpy as np

from symspot.geometry.arrays import Bools, Ints, among
from symspot.geometry.lines import TINY
from symspot.search.designs.groups import Groups

MOST_LEADS = 6  # more lines than this that leave a body are its own, as on a star
MOST_WIRED = 40  # pieces: a larger group is no wired symbol
WIRED = 1.25  # leads that make a group this much wider are wires
WIRED_BY_ONE = 2.5  # the same, for a single lead
STRAIGHT = 0.999  # in elongation: a piece with more is a straight line
AT_EDGE = 0.75  # of the group's reach: a lead reaches at least this far
OUTWARD = 0.75  # the cosine between a lead and the ray from the body to its middle


def bodies(groups: Groups) -> Groups:
    """Those of `groups` that have leads, without them."""
    return _stripped(groups)[0]


def has_wires(groups: Groups, known: Groups) -> Bools:
    """Which groups are one of the `known` with wires. A short lead with a free end is a stem, as on a socket."""
    bare, wired, run_on = _stripped(groups)
    several = groups.sizes[wired] - bare.sizes > 1
    is_long = groups.moments.radius[wired] > np.where(several, WIRED, WIRED_BY_ONE) * bare.moments.radius
    return np.bincount(wired[among(bare.tags, known.tags) & (run_on | is_long)], minlength=len(groups)) > 0


def _stripped(groups: Groups) -> tuple[Groups, Ints, Bools]:
    """The groups that have leads, without them, which those are, and whether all their leads run on as wires."""
    which = np.flatnonzero((groups.sizes > 1) & (groups.sizes <= MOST_WIRED))
    groups = groups[which]
    pieces, each = groups.pieces, np.arange(len(groups.members))
    outer = np.abs(pieces.ends[:, groups.members] - groups.moments.centre[groups.owners]).argmax(axis=0)
    is_lead = _points_away(groups) & groups.loose_ends[outer, each]
    is_stem = is_lead & ~pieces.run_on[outer, groups.members]
    leads, stems = (np.bincount(groups.owners[kind], minlength=len(groups)) for kind in (is_lead, is_stem))
    wired = (leads > 0) & (leads <= MOST_LEADS) & (leads < groups.sizes)
    members = groups.members[wired[groups.owners] & ~is_lead]
    return Groups(pieces, members, (groups.sizes - leads)[wired]), which[wired], (stems == 0)[wired]


def _points_away(groups: Groups) -> Bools:
    """Which of the groups' members are straight, at the edge, and point away from the rest."""
    own, whole = groups.pieces.moments[groups.members], groups.moments[groups.owners]
    outward = (own.centre - whole.centre) * whole.length / np.maximum(whole.length - own.length, TINY)
    along = np.sqrt(np.maximum((outward**2 * own.axis.conj()).real + np.abs(outward) ** 2, 0) / 2)
    reach = groups.pieces.reach[groups.members]
    at_edge = np.abs(own.centre - whole.centre) + reach > AT_EDGE * groups.reach[groups.owners]
    away: Bools = (own.elongation > STRAIGHT) & (along > OUTWARD * np.abs(outward)) & (along > reach) & at_edge
    return away
