"""The distinct designs of a sheet, and how they nest."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Box, Floats, Ints, offsets_of, sums
from symspot.geometry.discs import branches
from symspot.geometry.index import SegmentIndex
from symspot.geometry.lines import boxes_of
from symspot.ink.segments import Ink
from symspot.search.designs.bodies import has_wires
from symspot.search.designs.groups import Groups
from symspot.search.designs.pieces import Links
from symspot.search.designs.traits import Traits, traits_of
from symspot.search.soft.leads import trimmed, with_stubs
from symspot.search.soft.shapes import Shapes

SNUG = 1.3  # a design this much wider than another is its setting, not its whole
SNUG_BY_ONE = 2.0  # the same, where it has just one piece more
FEW = (2, 3)  # and the other has this many, like two of the bars of a ground
FAITHFUL = 0.95  # the share of a part's copies that its whole must hold
SAMPLED = 40  # copies that are enough to tell
AS_WHOLE = 0.75  # a whole may be this much less whole than its part
BOX = 5  # in detail: a little more than a rectangle has
TIP = 0.08  # in reaches of a design: an end with no other ink this near is free
MOST_WIRED = 60  # in detail: leads change little in a richer design
WORST_CUT = 0.35  # see `Traits.cut`. It counts no further, as a symbol may always be built into something
LARGEST = 0.07  # of the sheet's diagonal: the reach of the largest symbol that is rare
ALONE = 200  # pieces: a sheet with no more may be one symbol, at any size
LABEL = 0.7  # a design with this share of its ink in letters is a label
LABEL_WHOLENESS = 0.05


@dataclass(frozen=True, eq=False)
class Designs:
    """The distinct candidate symbols of a sheet. They overlap: a symbol, its parts and its setting are all here."""

    places: Groups
    lives: Floats  # of each place: how clearly it stands apart from the ink around it
    links: Links
    aside: Bools  # which pieces are letters or the dots of junctions
    lines: SegmentIndex  # of all the ink on the sheet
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
        intact = (1 - self.traits.torn) ** 4 / (1 + 2 * np.minimum(self.traits.cut, WORST_CUT))
        label = self.examples.total(self.places.pieces.moments.length * self.aside) / self.examples.moments.length
        wholeness: Floats = np.where(label > LABEL, LABEL_WHOLENESS, 1) * (1 + lasting) / 2 * intact
        return wholeness

    @cached_property
    def shapes(self) -> Shapes:
        pieces, members = self.examples.pieces, self.examples.members
        cuts = offsets_of(pieces.counts[members])[offsets_of(self.examples.sizes)]
        return Shapes(pieces.ink, pieces.segments_of(members), cuts)

    def ink(self, design: int) -> Ink:
        """One copy, where it stands on the sheet."""
        return self.shapes[design]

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
        """Whether a design is just another with lengths of wire."""
        return has_wires(self.examples, self.places)

    @cached_property
    def is_plain(self) -> Bools:
        """Whether a design is a circle, a box or a few straight lines, which at another size is another thing."""
        return self.examples.is_circle | (self.examples.is_straight & (self.detail < BOX))

    @cached_property
    def is_scrap(self) -> Bools:
        """Whether a design is a few straight lines that all run on, like a stretch of wall or of wire."""
        examples = self.examples
        end, member = np.nonzero(examples.loose_ends & self.is_plain[examples.owners])
        design, tips = examples.owners[member], examples.pieces.ends[end, examples.members[member]]
        is_free = branches(self.lines, tips, TIP * examples.reach[design] + examples.pieces.ink.grain) < 2
        is_scrap: Bools = (np.bincount(design, minlength=len(self)) > 0) & (sums(design, is_free, len(self)) == 0)
        return is_scrap

    @cached_property
    def is_setting(self) -> Bools:
        """Whether a design is so large and rare that it is a room, a frame or a net of wires."""
        pieces = self.places.pieces
        if len(pieces) <= ALONE:
            return np.zeros(len(self), bool)
        x0, y0, x1, y1 = pieces.ink.box
        is_setting: Bools = (self.examples.reach > LARGEST * np.hypot(x1 - x0, y1 - y0)) & (self.counts <= 2)
        return is_setting

    @cached_property
    def aside_boxes(self) -> list[Box]:
        """Of the pieces that are letters or junctions, y down."""
        pieces, aside = self.places.pieces, np.flatnonzero(self.aside)
        ink = pieces.ink_of(aside)
        boxes: list[Box] = (
            np.column_stack(boxes_of(ink.start, ink.end, offsets_of(pieces.counts[aside]))).view(float).tolist()
        )
        return boxes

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
        holders, held = self._holders(design)
        holders = holders[(held >= FAITHFUL) & (self.counts[holders] > 1)]
        fullness = self.examples.moments.length[holders] * self.wholeness[holders]
        return int(holders[fullness.argmax()]) if len(holders) and self.counts[design] > 1 else design

    def fuller(self, design: int) -> list[int]:
        """The designs of about the same extent that hold some copies of this one, the likeliest first."""
        holders, held = self._holders(design)
        return [holder for holder in holders[np.argsort(-held * self.wholeness[holders])].tolist() if holder != design]

    def _holders(self, design: int) -> tuple[Ints, Floats]:
        """And the share of the design's copies that each holds."""
        own, examples, is_scattered = self.copies(design), self.examples, self.traits.is_scattered
        own = own[:: len(own) // SAMPLED + 1]
        inner, outer = self.places.holders(own)
        holders, held = np.unique(np.unique(self.places.design[outer] * SAMPLED + inner) // SAMPLED, return_counts=True)
        by_one = (examples.sizes[holders] == examples.sizes[design] + 1) & (examples.sizes[design] in FEW)
        fit = examples.reach[holders] < np.where(by_one, SNUG_BY_ONE, SNUG) * examples.reach[design]
        fit &= ~self.is_row[holders] & ~self.is_wired[holders] & (is_scattered[design] | ~is_scattered[holders])
        fit &= self.wholeness[holders] >= AS_WHOLE * self.wholeness[design]
        return holders[fit], held[fit] / len(own)
