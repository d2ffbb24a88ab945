"""Which designs are whole symbols.

Designs are taken greedily, by how much of the sheet they explain. Each claims its ink, and so shuts out its
parts and its variants, but not a setting that it stands in or a symbol that stands in it.
"""

import heapq
import itertools

import numpy as np

from symspot.drawing import Sheet, once_per_sheet
from symspot.geometry.arrays import Floats
from symspot.search.designs.catalogue import Designs
from symspot.search.designs.claims import LEVEL, MOSTLY, Claims, exclusive, shares
from symspot.search.designs.grouping import designs
from symspot.search.designs.traits import OWN_RIGHT
from symspot.search.designs.worth import may_stand_inside, use_of, worth_of
from symspot.search.soft.meaning import familiarity
from symspot.steps import Progress, Steps

NUMEROUS = 1.3  # the power of the count: two like corners of a circuit must not beat the resistors in them
LEAST_NEW = 0.2  # the share of its ink that a design must add to those that it is made of
LEAST_USE = 0.5  # about that of two plain boxes
CLEARLY_WHOLE = 0.85
HOST = 0.25  # a larger design with this share of another's use can have that one as its part
ASSEMBLY = 4  # a design this many times as wide as a rich one in it is an assembly of symbols, and that one no part
# What is left of the worth or the use of a design that is:
SCATTERED = 0.25  # several things apart, so that each of them has its turn first
UNFAMILIAR = 0.65  # like no symbol that the network knows. One that it is sure of has twice this
BUILT = 0.3  # put together from other symbols
PART, RICH_PART = 0.07, 0.5  # only ever inside another
DESIGNS_A_STEP = 100


@once_per_sheet
def usefulness(sheet: Sheet) -> Steps[dict[int, float]]:
    """The designs that are likely whole symbols, the most useful first, with a measure of that."""
    found = yield from designs(sheet)
    worth, claims = worth_of(found), Claims(found.places.pieces)
    use = use_of(found, worth)
    worth = (use > LEAST_USE) * worth * np.where(found.traits.is_scattered, SCATTERED, 1)
    chosen = yield from _chosen_steps(found, worth, claims)
    known, taken = np.zeros(len(found)), np.array(list(chosen), np.intp)
    known[taken] = familiarity(found.shapes, taken) if chosen else 0
    use = _demoted(found, chosen, use * UNFAMILIAR * (1 + known), known, claims)
    return {design: float(use[design]) for design in sorted(chosen, key=lambda d: -use[d]) if use[design] > LEAST_USE}


def _chosen_steps(found: Designs, worth: Floats, claims: Claims) -> Steps[dict[int, bool]]:
    """The designs taken, and whether the parts of each occur only in it."""
    stands_inside = may_stand_inside(found)
    # Such a design is a symbol though all of its ink be claimed, as a double door is beside single ones.
    is_one_figure = (found.traits.parts == 1) & (found.wholeness > CLEARLY_WHOLE) & (found.detail < 2 * OWN_RIGHT)
    hopes = (found.counts - 1) ** NUMEROUS * worth
    queue = sorted((-hopes[design], design) for design in np.flatnonzero(hopes).tolist())
    chosen: dict[int, bool] = {}
    looked = itertools.count()
    while queue:
        if next(looked) % DESIGNS_A_STEP == 0:
            yield Progress("Choosing symbols")
        _, design = heapq.heappop(queue)
        copies = found.copies_of(design)
        count, new = claims.unexplained(copies, stands_inside[design])
        if round(count) < 2 or not (new > LEAST_NEW or is_one_figure[design] or claims.gathers(copies)):
            continue
        gain = (count - 1) ** NUMEROUS * worth[design] * (BUILT + (1 - BUILT) * new)
        if queue and gain < -queue[0][0]:
            heapq.heappush(queue, (-gain, design))
        elif (whole := found.whole(design)) not in chosen:
            chosen[whole] = claims.gathers(copies)
            claims.add(found.copies_of(whole))
    return chosen


def _demoted(found: Designs, chosen: dict[int, bool], use: Floats, known: Floats, claims: Claims) -> Floats:
    """Less for what is only ever a part of a useful design, and for what is put together from other designs."""
    use, pieces, length = use.copy(), found.places.pieces, found.examples.moments.length
    is_rich = found.detail > 2 * OWN_RIGHT
    as_part = np.where((found.wholeness > CLEARLY_WHOLE) & is_rich, RICH_PART, PART)
    as_part = np.maximum(as_part, RICH_PART * known**3)  # a door is a door, though it only stands in cubicles
    host_use = np.zeros(len(pieces))
    for design in sorted(chosen, key=lambda design: -length[design]):
        copies = found.copies_of(design)
        members = copies.members
        use[design] *= exclusive(copies).mean() ** 2
        hosted = (host_use[members] > HOST * use[design]) & (claims.most[members] > LEVEL * length[design])
        if is_rich[design]:
            hosted &= claims.radius[members] < ASSEMBLY * found.examples.moments.radius[design]
        if not chosen[design]:
            borrowed = pieces.detail[members] @ (claims.least[members] < length[design] / LEVEL) / copies.detail.sum()
            use[design] *= 1 - (1 - BUILT) * min(2 * borrowed, 1) / np.sqrt(len(copies) - 1)
        host_use[members] = np.maximum(host_use[members], use[design])
        use[design] *= 1 - (1 - as_part[design]) * (shares(copies, hosted) > MOSTLY).mean() ** 3
    return use
