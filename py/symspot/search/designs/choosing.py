"""Which designs are whole symbols.

Designs are taken greedily, by how much of the sheet they explain. Each claims its ink, and so shuts out its
parts and its variants, but not a setting that it stands in or a symbol that stands in it.
"""

import heapq

import numpy as np

from symspot.drawing import Sheet, once_per_sheet
from symspot.geometry.arrays import Floats
from symspot.search.designs.catalogue import Designs
from symspot.search.designs.claims import LEVEL, MOSTLY, Claims, exclusive, shares
from symspot.search.designs.grouping import designs
from symspot.search.designs.traits import OWN_RIGHT
from symspot.steps import Progress, Steps

SLIVER = 0.985  # in elongation: a thinner design is a line
CORNER = 3.9  # in detail: less, in one run of straight lines, is a corner of something
AMPLE = 40  # in detail: more adds little, or a room would beat what stands in it
SPRAWLING = 100  # in detail: a design with more must be flawlessly whole
NUMEROUS = 1.3  # the power of the count: two like corners of a circuit must not beat the resistors in them
LEAST_NEW = 0.2  # the share of its ink that a design must add to those that it is made of
LEAST_USE = 0.5  # about that of two plain boxes
DESIGNS_A_STEP = 100


@once_per_sheet
def usefulness(sheet: Sheet) -> Steps[dict[int, float]]:
    """The designs that are likely whole symbols, the most useful first, with a measure of that."""
    found = yield from designs(sheet)
    worth, claims = _worth(found), Claims(found.places.pieces)
    use = _use(found, worth)
    worth *= np.where(found.traits.is_scattered, 0.25, 1)
    hopes = (found.counts - 1) ** NUMEROUS * worth
    hopeful = use > LEAST_USE
    queue = sorted((-hopes[design], design) for design in np.flatnonzero(hopeful).tolist())
    chosen: dict[int, bool] = {}  # and whether the parts of each occur only in it
    looked = 0
    while queue:
        if (looked := looked + 1) % DESIGNS_A_STEP == 0:
            yield Progress("Choosing symbols")
        _, design = heapq.heappop(queue)
        copies = found.copies_of(design)
        count, new = claims.unexplained(copies, _may_stand_inside(found, design))
        is_pair = (
            found.traits.parts[design] == 1 and found.wholeness[design] > 0.85 and found.detail[design] < 2 * OWN_RIGHT
        )
        if count < 1.5 or not (new > LEAST_NEW or is_pair or claims.gathers(copies)):
            continue
        gain = (count - 1) ** NUMEROUS * worth[design] * (0.3 + 0.7 * new)
        if queue and gain < -queue[0][0]:
            heapq.heappush(queue, (-gain, design))
        elif (whole := found.whole(design)) not in chosen:
            chosen[whole] = claims.gathers(copies)
            claims.add(found.copies_of(whole))
    use = _demoted(found, chosen, use, claims)
    return {design: float(use[design]) for design in sorted(chosen, key=lambda d: -use[d]) if use[design] > LEAST_USE}


def _demoted(found: Designs, chosen: dict[int, bool], use: Floats, claims: Claims) -> Floats:
    """Less for what is only ever a part of a useful design, and for what is put together from other designs."""
    use, pieces, length = use.copy(), found.places.pieces, found.examples.moments.length
    host_use = np.zeros(len(pieces))
    for design in sorted(chosen, key=lambda design: -length[design]):
        copies = found.copies_of(design)
        use[design] *= exclusive(copies).mean() ** 2
        hosted = (host_use[copies.members] > use[design] / 4) & (claims.most[copies.members] > LEVEL * length[design])
        inside = (shares(copies, hosted) > MOSTLY).mean()
        if not chosen[design]:
            borrowed = pieces.detail[copies.members] @ (claims.least[copies.members] < length[design] / LEVEL)
            use[design] *= 1 - 0.7 * min(2 * borrowed / copies.detail.sum(), 1) / np.sqrt(len(copies) - 1)
        host_use[copies.members] = np.maximum(host_use[copies.members], use[design])
        use[design] *= 1 - inside**3 * (
            0.5 if found.wholeness[design] > 0.9 and found.detail[design] > 2 * OWN_RIGHT else 0.85
        )
    return use


def _worth(found: Designs) -> Floats:
    """How much it says for a design that it comes again: two like armchairs are no accident, two like boxes may be."""
    detail, traits = found.detail, found.traits
    is_corner = found.is_straight & (detail < CORNER) & (traits.parts == 1)
    barred = (found.examples.moments.elongation > SLIVER) | is_corner | traits.is_row | found.is_wired
    worth = (detail - 1 + 0.5 * (traits.parts < 5) * (traits.parts - 1)) / (1 + detail / AMPLE) * found.wholeness**1.5
    worth /= 1 + (detail / SPRAWLING * (1 - found.wholeness)) ** 2
    return np.where(barred, 0, worth * np.where(found.is_straight, 0.6, 1))


def _use(found: Designs, worth: Floats) -> Floats:
    is_circle = found.is_circle
    use: Floats = np.log(found.counts) * np.sqrt(np.minimum(worth, 5) * found.wholeness) * np.where(is_circle, 0.4, 1)
    return use


def _may_stand_inside(found: Designs, design: int) -> bool:
    """Whether a design could be a symbol where it is a small part of another, like a door in a toilet cubicle."""
    return bool(
        found.detail[design] >= OWN_RIGHT
        or not (found.is_straight[design] or found.is_circle[design] or found.detail[design] < 2.4)
    )
