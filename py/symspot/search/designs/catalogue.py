"""The distinct designs of a sheet, and what is known of each."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Box, Floats, Ints, offsets_of, sums
from symspot.geometry.discs import branches
from symspot.geometry.index import SegmentIndex
from symspot.geometry.lines import boxes_of
from symspot.geometry.overlap import overlaps
from symspot.ink.segments import Ink
from symspot.search.designs.bodies import has_wires
from symspot.search.designs.groups import Groups
from symspot.search.designs.links import Links
from symspot.search.designs.traits import Traits, traits_of
from symspot.search.soft.leads import trimmed, with_stubs
from symspot.search.soft.shapes import Shapes

BOX = 5  # in detail: a little more than a rectangle has
MOST_WIRED = 60  # in detail: leads change little in a richer design
TIP = 0.08  # in reaches of a design: an end with no other ink this near is free
LARGEST = 0.07  # of the sheet's diagonal: what reaches farther is a symbol only if it is common
RARE = 2  # copies, at most
ALONE = 200  # pieces: a sheet with no more may be one symbol, at any size
FRAMED = 0.7  # intersection over union: a box that agrees so well with a letter's frames it
# For `Designs.wholeness`:
TORN_POWER = 4  # a sixth of the ink in torn-off parts halves it
CUT_WEIGHT, WORST_CUT = 2, 0.35  # see `Traits.cut`. It counts no further, as a symbol may be built into something
LABEL = 0.7  # a design with this share of its ink in letters or junctions is a label
LABEL_WHOLENESS = 0.05


@dataclass(frozen=True, eq=False)
class Designs:
    """The distinct candidate symbols of a sheet. They overlap: a symbol, its parts and its setting are all here.

    Arrays have one entry for each design, unless they say otherwise.
    """

    places: Groups  # every copy of every design that the grouping met
    lives: Floats  # of each place: how clearly it stands apart from the ink around it. See `Tree.life`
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
        """One place of each design."""
        return self.places[self.places.examples]

    @cached_property
    def shapes(self) -> Shapes:
        pieces, members = self.examples.pieces, self.examples.members
        cuts = offsets_of(pieces.counts[members])[offsets_of(self.examples.sizes)]
        return Shapes(pieces.ink, pieces.segments_of(members), cuts)

    def ink(self, design: int) -> Ink:
        """Of its example, where that stands on the sheet."""
        return self.shapes[design]

    def wired(self, design: int) -> Ink | None:
        """A design as people sketch it, with short leads. None where that is no different."""
        if design not in self._wired:
            body = self.ink(design)
            stubbed = with_stubs(body, *self.places.pieces.outsets) if self.detail[design] < MOST_WIRED else None
            self._wired[design] = trimmed(stubbed or body) or stubbed
        return self._wired[design]

    def copies(self, design: int) -> Ints:
        """The numbers of its places."""
        order, starts = self._by_design
        return order[starts[design] : starts[design + 1]]

    def copies_of(self, design: int) -> Groups:
        return self.places[self.copies(design)]

    @cached_property
    def _by_design(self) -> tuple[Ints, Ints]:
        return np.argsort(self.places.design), offsets_of(self.counts)

    @property
    def detail(self) -> Floats:
        """See `Pieces.detail`."""
        return self.examples.detail

    @cached_property
    def traits(self) -> Traits:
        return traits_of(self.examples, self.counts, self.links)

    @cached_property
    def wholeness(self) -> Floats:
        """From 0, for what is likely a part or a chance meeting, to 1 for what stands clearly by itself."""
        lasting = 1 - np.exp(-sums(self.places.design, self.lives) / self.counts)
        intact = (1 - self.traits.torn) ** TORN_POWER / (1 + CUT_WEIGHT * np.minimum(self.traits.cut, WORST_CUT))
        label = self.examples.total(self.places.pieces.moments.length * self.aside) / self.examples.moments.length
        wholeness: Floats = np.where(label > LABEL, LABEL_WHOLENESS, 1) * (1 + lasting) / 2 * intact
        return wholeness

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
        return self.runs_on(self.is_plain)

    @cached_property
    def is_setting(self) -> Bools:
        """Whether a design is so large and rare that it is a room, a frame or a net of wires."""
        pieces = self.places.pieces
        if len(pieces) <= ALONE:
            return np.zeros(len(self), bool)
        x0, y0, x1, y1 = pieces.ink.box
        is_setting: Bools = (self.examples.reach > LARGEST * np.hypot(x1 - x0, y1 - y0)) & (self.counts <= RARE)
        return is_setting

    def are_labels(self, boxes: list[Box]) -> bool:
        """Whether most of some boxes, y down, frame a letter or a junction."""
        return len(set(overlaps(self._label_boxes, boxes, FRAMED)[1].tolist())) > len(boxes) / 2

    @cached_property
    def _label_boxes(self) -> list[Box]:
        pieces = self.places.pieces
        ink = pieces.ink_of(np.flatnonzero(self.aside))
        corners = np.column_stack(boxes_of(ink.start, ink.end, offsets_of(pieces.counts[self.aside])))
        boxes: list[Box] = corners.view(float).tolist()
        return boxes

    def runs_on(self, asked: Bools) -> Bools:
        """Which of the designs `asked` have ends, and meet other ink at every one."""
        examples, pieces = self.examples, self.examples.pieces
        end, member = np.nonzero(examples.loose_ends & asked[examples.owners])
        design, tips = examples.owners[member], pieces.ends[end, examples.members[member]]
        is_free = branches(self.lines, tips, TIP * examples.reach[design] + pieces.ink.grain) < 2
        runs_on: Bools = (np.bincount(design, minlength=len(self)) > 0) & (sums(design, is_free, len(self)) == 0)
        return runs_on
