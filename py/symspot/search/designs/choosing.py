"""Which designs are whole symbols.

Designs are taken greedily, by how much of the sheet they explain. Each covers its ink, and so shuts out its
parts and its variants, but not a setting that it stands in or a symbol that stands in it.
"""

import heapq
import itertools

import numpy as np

from symspot.drawing import Sheet, once_per_sheet
from symspot.geometry.arrays import Floats
from symspot.search.designs.catalogue import Designs
from symspot.search.designs.coverage import MOSTLY, VARIANT, Coverage, exclusive, shares
from symspot.search.designs.grouping import designs
from symspot.search.designs.nesting import whole_of
from symspot.search.designs.rough import merged_steps
from symspot.search.designs.traits import OWN_RIGHT
from symspot.search.designs.worth import may_stand_inside, use_of, worth_of
from symspot.search.soft.meaning import familiarity
from symspot.steps import Progress, Steps

NUMEROUS = 1.3  # the power of the count: two like corners of a circuit must not beat the resistors in them
LEAST_NEW = 0.2  # the share of its ink that a design must add to those that it is made of
LEAST_USE = 0.5  # about that of two plain boxes
CLEARLY_WHOLE = 0.85  # see `Designs.wholeness`
RICH = 2 * OWN_RIGHT  # in detail
HOST = 0.25  # a larger design with this share of another's use can have that one as its part
ASSEMBLY = 4  # a design this many times as wide as a rich one in it is a circuit or a room, if it has fewer copies
BORROWED = 0.5  # a design with this share of its detail from other symbols is wholly built of them
NEARLY_ALL = 3  # a share or a probability to this power counts only where it is near 1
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
    numbers = np.arange(len(found))
    if len(found) and found.places.pieces.is_rough:
        found, numbers = yield from merged_steps(found)
    worth, coverage = worth_of(found), Coverage(found.examples)
    use = use_of(found, worth)
    worth = (use > LEAST_USE) * worth * np.where(found.traits.is_scattered, SCATTERED, 1)
    chosen = yield from _chosen_steps(found, worth, coverage)
    known, taken = np.zeros(len(found)), np.array(list(chosen), np.intp)
    known[taken] = familiarity(found.shapes, taken) if chosen else 0
    use = _demoted(found, chosen, use * UNFAMILIAR * (1 + known), known, coverage)
    useful = sorted((design for design in chosen if use[design] > LEAST_USE), key=lambda design: -use[design])
    return {int(numbers[design]): float(use[design]) for design in useful}


def _chosen_steps(found: Designs, worth: Floats, coverage: Coverage) -> Steps[dict[int, bool]]:
    """The designs taken, and whether the parts of each occur only in it.

    A design's gain only falls as others are taken, so it is worked out again only when it comes to the top.
    """
    stands_inside = may_stand_inside(found)
    # Such a design is a symbol though all of its ink be covered, as a double door is beside single ones.
    is_one_figure = (found.traits.parts == 1) & (found.wholeness > CLEARLY_WHOLE) & (found.detail < RICH)
    gains = (found.counts - 1) ** NUMEROUS * worth
    queue = sorted((-gains[design], design) for design in np.flatnonzero(gains).tolist())
    chosen: dict[int, bool] = {}
    looked = itertools.count()
    while queue:
        if next(looked) % DESIGNS_A_STEP == 0:
            yield Progress("Choosing symbols")
        _, design = heapq.heappop(queue)
        copies = found.copies_of(design)
        count, new = coverage.unexplained(copies, design, stands_inside[design])
        if round(count) < 2 or not (new > LEAST_NEW or is_one_figure[design] or coverage.gathers(copies)):
            continue
        gain = (count - 1) ** NUMEROUS * worth[design] * (BUILT + (1 - BUILT) * new)
        if queue and gain < -queue[0][0]:
            heapq.heappush(queue, (-gain, design))
        elif (whole := whole_of(found, design)) not in chosen:
            chosen[whole] = coverage.gathers(copies)
            coverage.add(found.copies_of(whole), whole)
    return chosen


def _demoted(found: Designs, chosen: dict[int, bool], use: Floats, known: Floats, coverage: Coverage) -> Floats:
    """`use`, with less for what is only ever a part of a useful design, or is put together from other designs."""
    use, pieces, figures = use.copy(), found.places.pieces, found.examples.moments
    is_rich = found.detail > RICH
    as_part = np.where((found.wholeness > CLEARLY_WHOLE) & is_rich, RICH_PART, PART)
    as_part = np.maximum(as_part, RICH_PART * known**NEARLY_ALL)  # a door is a door, though it only stands in cubicles
    widest_host = np.where(is_rich, ASSEMBLY * figures.radius, np.inf)
    host_use = np.zeros(len(pieces))
    for design in sorted(chosen, key=lambda design: -figures.length[design]):
        copies, length = found.copies_of(design), figures.length[design]
        members = copies.members
        use[design] *= exclusive(copies).mean() ** 2
        hosted = (host_use[members] > HOST * use[design]) & (coverage.most[members] > VARIANT * length)
        hosted &= (coverage.radius[members] < widest_host[design]) | (coverage.copies[members] >= len(copies))
        if not chosen[design]:
            borrowed = pieces.detail[members] @ (coverage.least[members] < length / VARIANT) / copies.detail.sum()
            use[design] *= 1 - (1 - BUILT) * min(borrowed / BORROWED, 1) / np.sqrt(len(copies) - 1)
        host_use[members] = np.maximum(host_use[members], use[design])
        use[design] *= 1 - (1 - as_part[design]) * (shares(copies, hosted) > MOSTLY).mean() ** NEARLY_ALL
    return use
