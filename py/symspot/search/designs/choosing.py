"""Which designs are whole symbols.

Designs are taken greedily, by how much of the sheet they explain. Each claims its ink, and so shuts out its
parts and its variants, but not a setting that it stands in or a symbol that stands in it.
"""

import heapq

import numpy as np

from symspot.drawing import Sheet, once_per_sheet
from symspot.geometry.arrays import Floats
from symspot.search.designs.catalogue import Designs
from symspot.search.designs.grouping import designs
from symspot.search.designs.groups import Groups
from symspot.search.designs.traits import OWN_RIGHT
from symspot.steps import Progress, Steps

SLIVER = 0.985  # an elongation: a thinner design is a line
CORNER = 4  # in detail: less, in one connected run of straight lines, is a corner of something
AMPLE = 40  # in detail: more adds little, or a room would beat what stands in it
SCATTERED = 0.25  # the worth of a design that is several things apart
LEVEL = 1.6  # designs whose ink differs by less than this ratio are variants of each other
INNER = 1.1  # unless one has this much more ink, all of it inside the other


@once_per_sheet
def usefulness(sheet: Sheet) -> Steps[dict[int, float]]:
    """The designs that are likely whole symbols, the most useful first, with a measure of that."""
    found = yield from designs(sheet)
    worth = _worth(found)
    claims = _Claims(found)
    queue = [(-(found.counts[d] - 1) * worth[d], d) for d in np.flatnonzero(worth * (found.counts - 1) > 0).tolist()]
    heapq.heapify(queue)
    chosen: dict[int, float] = {}
    while queue:
        _, design = heapq.heappop(queue)
        copies = found.places[found.copies(design)]
        count, new = claims.unexplained(copies)
        if count < 1.5 or (new < 0.2 and not claims.gathers(copies)):
            continue
        gain = (count - 1) * worth[design] * (0.3 + 0.7 * new)
        if queue and gain < -queue[0][0]:
            heapq.heappush(queue, (-gain, design))
            continue
        design = found.whole(design)
        if design in chosen:
            continue
        count = min(count, found.counts[design])
        chosen[design] = (
            np.log(count)
            * min(worth[design], 6) ** 0.5
            * (0.6 + 0.4 * new)
            * found.wholeness[design] ** 0.5
            * (0.6 if found.is_plain[design] else 1)
        )
        claims.add(found.places[found.copies(design)])
        yield Progress("Choosing symbols")
    for design in list(chosen):
        inside = claims.inside_larger(found.places[found.copies(design)])
        chosen[design] *= 1 - inside * (
            0.85 if 3 < found.detail[design] < OWN_RIGHT and found.examples.sizes[design] == 1 else 0.4
        )
    return sorted((design for design in chosen if chosen[design] > 0.6), key=lambda design: -chosen[design])


def _worth(found: Designs) -> Floats:
    examples, detail = found.examples, found.detail
    straight = found.is_straight
    trivial = (examples.moments.elongation > SLIVER) | (straight & (detail < CORNER - 0.1) & (found.traits.parts == 1))
    worth = (
        (detail - 1)
        / (1 + detail / AMPLE)
        * found.wholeness**1.5
        / (1 + (detail / 100) ** 2 * (1 - found.wholeness) ** 2)
        * np.where(straight, 0.6, 1)
    )
    return np.where(
        trivial | found.is_row | found.is_wired, 0, np.where(found.traits.is_scattered, SCATTERED, 1) * worth
    )


class _Claims:
    """For each piece, the ink and the radius of the smallest and the largest chosen place that holds it."""

    def __init__(self, found: Designs) -> None:
        count = len(found.places.pieces)
        self.least, self.most, self.radius = np.full(count, np.inf), np.zeros(count), np.zeros(count)
        self.part = np.zeros(count)  # each piece's share of all the pieces of its owner's copies
        self.owner = np.zeros(count, np.intp)
        self.owners = 0

    def add(self, copies: Groups) -> None:
        pieces, length = copies.members, copies.moments.length[0]
        self.owners += 1
        taken = pieces[self.most[pieces] < length]
        self.radius[taken], self.owner[taken] = copies.moments.radius[0], self.owners
        self.least[pieces], self.most[pieces] = (
            np.minimum(self.least[pieces], length),
            np.maximum(self.most[pieces], length),
        )

    def gathers(self, copies: Groups) -> bool:
        """Whether the chosen designs that some copies are made of stand hardly anywhere else."""
        owners = self.owner[np.unique(copies.members)]
        held = np.bincount(owners, minlength=self.owners + 1) / np.maximum(
            np.bincount(self.owner, minlength=self.owners + 1), 1
        )
        return bool(held[owners[owners > 0]].mean() > 0.75)

    def inside_larger(self, copies: Groups) -> float:
        return float((self._share(copies, self.most[copies.members] > LEVEL * copies.moments.length[0]) > 0.7).mean())

    def _share(self, copies, of):
        return np.add.reduceat(copies.pieces.moments.length[copies.members] * of, copies.starts) / copies.moments.length

    def unexplained(self, copies: Groups) -> tuple[float, float]:
        """How many of some copies are no variant or part of a chosen design, and the share of their ink that is new."""
        pieces, length = copies.members, copies.moments.length[0]
        least, most = self.least[pieces], self.most[pieces]
        filled = (most * INNER < length) & (copies.moments.radius[0] < 1.02 * self.radius[pieces])
        variant = (most > length / LEVEL) & ~filled
        if copies.detail[0] >= OWN_RIGHT or copies.total(copies.pieces.counts)[0] > 1.5 * copies.detail[0] > 4:
            variant &= ~(least > 1.5 * LEVEL * length)
        _, at, uses = np.unique(pieces, return_inverse=True, return_counts=True)
        own = self._share(copies, ~variant / uses[at])
        counted = own > 0.6
        return float((own[counted] ** 2).sum()), float(
            self._share(copies, (most == 0) | filled)[counted].mean()
        ) if counted.any() else 0
