"""Groups without their leads, which are often as short as the symbol's own lines and recur just as faithfully."""

import numpy as np

from symspot.search.designs.groups import Groups

MOST_LEADS = 6
MOST_PIECES = 40  # a larger group is no wired symbol
OUTWARD = 0.75  # the cosine between a lead and the ray from the body to its middle


def bodies(groups: Groups) -> Groups:
    """Those of `groups` that have leads, without them. A lead is a straight piece that points away from the rest."""
    groups = groups[(groups.sizes > 1) & (groups.sizes <= MOST_PIECES)]
    pieces, members, owners = groups.pieces, groups.members, groups.owners
    own, whole = pieces.moments[members], groups.moments[owners]
    outward = own.centre - (whole.first - own.first) / (whole.length - own.length)
    along = np.sqrt(np.maximum((outward**2 * own.axis.conj()).real + np.abs(outward) ** 2, 0) / 2)
    reach = pieces.reach[members]
    is_lead = (own.elongation > 0.999) & (along > OUTWARD * np.abs(outward)) & (along > reach)
    is_lead &= np.abs(own.centre - whole.centre) + reach > OUTWARD * groups.reach[owners]
    leads = np.bincount(owners[is_lead], minlength=len(groups))
    wired = (leads > 0) & (leads <= MOST_LEADS) & (leads < groups.sizes)
    return Groups(pieces, members[wired[owners] & ~is_lead], (groups.sizes - leads)[wired])
