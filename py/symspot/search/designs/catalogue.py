"""The distinct designs of a sheet, and how they nest."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, offsets_of
from symspot.ink.segments import Ink
from symspot.search.designs.bodies import bodies
from symspot.search.designs.groups import Groups
from symspot.search.designs.moments import OFF_ROUND, SHAPE_STEP, SIZE_STEP, frequencies, mixed
from symspot.search.designs.pieces import Links
from symspot.search.designs.traits import Traits, traits_of
from symspot.search.soft.leads import trimmed, with_stubs
from symspot.search.soft.shapes import Shapes

SNUG = 1.3  # a design this much wider than another is its setting, not its whole
SNUG_BY_ONE = 2.0  # the same, where it has just one piece more
FAITHFUL = 0.95  # the share of a part's copies that its whole must hold
SAMPLED = 40  # copies that are enough to tell
MOST_WIRED = 60  # in detail: leads change little in a richer design
WIRED = 1.25  # leads that make a design this much wider are wires
WIRED_BY_ONE = 2.5  # the same, for a single lead


@dataclass(frozen=True, eq=False)
class Designs:
    """The distinct candidate symbols of a sheet. They overlap: a symbol, its parts and its setting are all here."""

    places: Groups
    lives: Floats  # of each place: how clearly it stands apart from the ink around it
    links: Links
    aside: Bools  # which pieces are letters or the dots of junctions
    _wired: dict[int, Ink | None] = field(default_factory=dict)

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
        lasting = 1 - np.exp(-np.bincount(self.places.design, self.lives) / self.counts)
        wholeness: Floats = (1 + lasting) / 2 * (1 - self.traits.torn) ** 4 / (1 + np.minimum(2 * self.traits.cut, 0.7))
        label = self.examples.total(self.places.pieces.moments.length * self.aside) / self.examples.moments.length
        return wholeness * np.where(label > 0.7, 0.05, 1)

    @cached_property
    def shapes(self) -> Shapes:
        pieces, members = self.examples.pieces, self.examples.members
        cuts = offsets_of(pieces.counts[members])[offsets_of(self.examples.sizes)]
        return Shapes(pieces.ink_of(members), cuts[:-1], cuts[1:])

    def ink(self, design: int) -> Ink:
        """One copy, where it stands on the sheet."""
        return self.shapes.ink[self.shapes.first[design] : self.shapes.last[design]]

    @property
    def detail(self) -> Floats:
        """See `Pieces.detail`."""
        return self.examples.detail

    @cached_property
    def traits(self) -> Traits:
        return traits_of(self.examples, self.counts, self.links)

    @property
    def is_row(self) -> Bools:
        return self.traits.is_row

    @cached_property
    def is_wired(self) -> Bools:
        """Whether a design is just another with lengths of wire. One lead may be a stem, as on a socket or a switch."""
        bare, wired, run_on = bodies(self.examples)
        order = np.argsort(self.places.tags)
        place = order[np.searchsorted(self.places.tags[order], bare.tags) % len(order)]
        several = self.examples.sizes[wired] - bare.sizes > 1
        widening = self.examples.moments.radius[wired] / bare.moments.radius
        wires = (self.places.tags[place] == bare.tags) & (run_on | (widening > np.where(several, WIRED, WIRED_BY_ONE)))
        return np.isin(np.arange(len(self)), wired[wires])

    @cached_property
    def is_circle(self) -> Bools:
        moments = self.examples.moments
        return (
            (np.abs(moments.length / moments.radius / (2 * np.pi) - 1) < 0.02)
            & (moments.elongation < 0.02)
            & ~self.is_straight
        )

    @cached_property
    def has_other_sizes(self) -> Bools:
        """Whether a design was also met larger or smaller."""
        moments = self.examples.moments
        shape = np.log(moments.length / moments.radius) / SIZE_STEP, moments.elongation / SHAPE_STEP + OFF_ROUND
        return frequencies(mixed(*shape, self.examples.sizes)) > 1

    @cached_property
    def is_straight(self) -> Bools:
        return self.examples.total(self.places.pieces.counts) < 1.5 * self.detail

    def wired(self, design: int) -> Ink | None:
        """A design as people sketch it, with short leads. None where that is no different."""
        if design not in self._wired:
            body = self.ink(design)
            stubbed = with_stubs(body, *self.places.pieces.outsets) if self.detail[design] < MOST_WIRED else None
            self._wired[design] = trimmed(stubbed or body) or stubbed
        return self._wired[design]

    def copies(self, design: int) -> Ints:
        """Its places."""
        order, starts = self._by_design
        return order[starts[design] : starts[design + 1]]

    def copies_of(self, design: int) -> Groups:
        return self.places[self.copies(design)]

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
        by_one = (examples.sizes[holders] == examples.sizes[design] + 1) & (1 < examples.sizes[design] < 4)
        fits = examples.reach[holders] < np.where(by_one, SNUG_BY_ONE, SNUG) * examples.reach[design]
        holders = holders[
            fits
            & (held >= FAITHFUL * len(own))
            & (self.counts[holders] > 1)
            & ~self.is_row[holders]
            & (self.traits.is_scattered[design] | ~self.traits.is_scattered[holders])
            & ~self.is_wired[holders]
        ]
        holders = holders[self.wholeness[holders] >= 0.75 * self.wholeness[design]]
        return (
            int(holders[(examples.moments.length * self.wholeness)[holders].argmax()])
            if len(holders) and len(own) > 1
            else design
        )
