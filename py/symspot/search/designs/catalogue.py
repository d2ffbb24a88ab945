"""The distinct designs of a sheet, and how they nest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, offsets_of, ranges
from symspot.ink.segments import Ink
from symspot.search.designs.bodies import leads_of
from symspot.search.designs.groups import Groups
from symspot.search.soft.shapes import Shapes

SNUG = 1.3  # a design this much wider than another is its setting, not its whole
SNUG_BY_ONE = 2.0  # the same, where it has just one piece more
FAITHFUL = 0.95  # the share of a part's copies that its whole must hold
SAMPLED = 40  # copies that are enough to tell
OWN_RIGHT = 7  # lines and quarter circles: with this many, a loose part may be a symbol in its own right


@dataclass(frozen=True, eq=False)
class Designs:
    """The distinct candidate symbols of a sheet. They overlap: a symbol, its parts and its setting are all here."""

    places: Groups
    lives: Floats  # of each place: how clearly it stands apart from the ink around it
    touching: tuple[Ints, Ints]  # pairs of pieces

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def counts(self) -> Ints:
        """How often each design was met. Only the exact search finds all of its copies."""
        return self.places.copies

    @cached_property
    def examples(self) -> Groups:
        return self.places[self.places.examples]

    @cached_property
    def wholeness(self) -> Floats:
        """From 0, for what is likely a part or a chance meeting, to 1 for what stands clearly by itself."""
        return 1 - np.exp(-np.bincount(self.places.design, self.lives) / self.counts)

    @cached_property
    def shapes(self) -> Shapes:
        pieces, members = self.examples.pieces, self.examples.members
        counts = pieces.counts[members]
        cuts = offsets_of(counts)[offsets_of(self.examples.sizes)]
        return Shapes(pieces.ink[ranges(pieces.first[members], counts)[1]], cuts[:-1], cuts[1:])

    def ink(self, design: int) -> Ink:
        """One copy, where it stands on the sheet."""
        return self.shapes.ink[self.shapes.first[design] : self.shapes.last[design]]

    @cached_property
    def detail(self) -> Floats:
        """See `Pieces.detail`."""
        return self.examples.total(self.places.pieces.detail)

    @cached_property
    def is_row(self) -> Bools:
        """Whether a design is several equal symbols side by side."""
        islands, of = self.examples.islands(*self.touching)
        length = islands.moments.length
        starts = np.searchsorted(of, np.arange(len(self)))
        longest = length > 0.99 * np.maximum.reduceat(length, starts)[of]
        return np.bincount(of, longest & (islands.total(islands.pieces.detail) >= OWN_RIGHT)) > 1

    @cached_property
    def has_leads(self) -> Bools:
        return np.bincount(self.examples.owners, leads_of(self.examples)) > 0

    def copies(self, design: int) -> Ints:
        """Its places."""
        order, starts = self._by_design
        return order[starts[design] : starts[design + 1]]

    @cached_property
    def _by_design(self) -> tuple[Ints, Ints]:
        return np.argsort(self.places.design), offsets_of(self.counts)

    def whole(self, design: int) -> int:
        """The fullest design of about the same extent that holds nearly every copy of this one. Often itself."""
        own, examples = self.copies(design), self.examples
        own = own[:: len(own) // SAMPLED + 1]
        inner, outer = self.places.holders(own)
        pairs = np.unique(self.places.design[outer] * SAMPLED + inner)
        holders, held = np.unique(pairs // SAMPLED, return_counts=True)
        by_one = (examples.sizes[holders] == examples.sizes[design] + 1) & (examples.sizes[design] > 1)
        fits = examples.moments.radius[holders] < np.where(by_one, SNUG_BY_ONE, SNUG) * examples.moments.radius[design]
        holders = holders[fits & (held >= FAITHFUL * len(own)) & (self.counts[holders] > 1) & ~self.is_row[holders]]
        holders = holders[~self.has_leads[holders] | self.has_leads[design] | (examples.moments.radius[holders] < 1.05 * examples.moments.radius[design])]
        return int(holders[examples.moments.length[holders].argmax()]) if len(holders) and len(own) > 1 else design

    def richer(self, design: int) -> list[int]:
        """Repeated designs that are this one and a curve outside it: a NAND gate's bubble, an XOR gate's second back."""
        places, pieces = self.places, self.places.pieces
        own = self.copies(design)
        _, outer = places.holders(own[:: len(own) // SAMPLED + 1])
        outer = outer[places.sizes[outer] == places.sizes[own[0]] + 1]
        outer = outer[np.unique(places.design[outer], return_index=True)[1]]
        claimed = np.zeros(len(pieces), bool)
        claimed[places[own].members] = True
        size, found = places.reach[own[0]], []
        for place in outer.tolist():
            members = places[np.array([place])].members
            for piece in members[~claimed[members]].tolist():
                count = self.counts[places.design[place]]
                if pieces.counts[piece] > 4 and pieces.detail[piece] < 5.5 and 0.1 * size < pieces.reach[piece] < size and 1 < count < len(own) and places.moments.radius[place] < SNUG * places.moments.radius[own[0]]:
                    found.append(int(places.design[place]))
        return found
