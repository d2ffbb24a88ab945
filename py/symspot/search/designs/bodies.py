"""Groups without their leads, which are often as short as the symbol's own lines and recur just as faithfully."""

import numpy as np

from symspot.geometry.arrays import Bools
from symspot.geometry.lines import TINY
from symspot.search.designs.groups import Groups

MOST_LEADS = 6
MOST_PIECES = 40  # a larger group is no wired symbol
STRAIGHT = 0.999  # in elongation
OUTWARD = 0.75  # the cosine between a lead and the ray from the body to its middle


def bodies(groups: Groups) -> Groups:
    """Those of `groups` that have leads, without them."""
    groups = groups[(groups.sizes > 1) & (groups.sizes <= MOST_PIECES)]
    is_lead = leads_of(groups)
    leads = np.bincount(groups.owners[is_lead], minlength=len(groups))
    wired = (leads > 0) & (leads <= MOST_LEADS) & (leads < groups.sizes)
    return Groups(groups.pieces, groups.members[wired[groups.owners] & ~is_lead], (groups.sizes - leads)[wired])


def leads_of(groups: Groups) -> Bools:
    """Which of the groups' members are straight, at the edge, and point away from the rest."""
    own, whole = groups.pieces.moments[groups.members], groups.moments[groups.owners]
    outward = own.centre - (whole.first - own.first) / np.maximum(whole.length - own.length, TINY)
    along = np.sqrt(np.maximum((outward**2 * own.axis.conj()).real + np.abs(outward) ** 2, 0) / 2)
    reach = groups.pieces.reach[groups.members]
    at_edge = np.abs(own.centre - whole.centre) + reach > OUTWARD * groups.reach[groups.owners]
    return (own.elongation > STRAIGHT) & (along > OUTWARD * np.abs(outward)) & (along > reach) & at_edge
