"""Sets of pieces, and which of them are copies of each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, batches, offsets_of, ranges
from symspot.geometry.moments import Moments
from symspot.ink.segments import Ink
from symspot.search.designs.fingerprints import SHAPE_STEP, Keys, congruence_keys, frequencies, hashed
from symspot.search.designs.pieces import Pieces

MOST_PIECES = 2500  # more than a symbol has, even a tree drawn leaf by leaf
MEMBERS_AT_ONCE = 100_000  # bounds the memory of summing moments
CURVED = 1.5  # straight stretches for each unit of detail: a group with more has curves


@dataclass(frozen=True)
class Groups:
    """Group `i` is the next `sizes[i]` of `members`, which are indices of pieces. None is empty."""

    pieces: Pieces
    members: Ints
    sizes: Ints
    labels: Ints | None = None  # equal for copies of one design, where congruence cannot tell

    @classmethod
    def joined(cls, parts: Sequence["Groups"]) -> "Groups":
        members, sizes = np.concatenate([p.members for p in parts]), np.concatenate([p.sizes for p in parts])
        return cls(parts[0].pieces, members, sizes)

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, which: Ints | Bools | slice) -> "Groups":
        sizes = self.sizes[which]
        return Groups(self.pieces, self.members[ranges(self.starts[which], sizes)[1]], sizes)

    @cached_property
    def starts(self) -> Ints:
        return offsets_of(self.sizes)[:-1]

    @cached_property
    def owners(self) -> Ints:
        """The group of each of `members`."""
        return np.repeat(np.arange(len(self)), self.sizes)

    def total(self, values: Floats | Ints | Bools) -> Floats:
        """For each group, the sum of a value of its pieces."""
        return np.add.reduceat(values[self.members], self.starts)

    def members_of(self, group: int) -> Ints:
        return self.members[self.starts[group] :][: self.sizes[group]]

    def ink(self, group: int) -> Ink:
        return self.pieces.ink_of(self.members_of(group))

    @cached_property
    def moments(self) -> Moments:
        if len(self.members) > 2 * MEMBERS_AT_ONCE:
            return Moments.joined([self[some].moments for some in batches(self.sizes, MEMBERS_AT_ONCE)])
        return self.pieces.moments[self.members].merged(self.owners)

    @cached_property
    def detail(self) -> Floats:
        """See `Pieces.detail`."""
        return self.total(self.pieces.detail)

    @cached_property
    def is_straight(self) -> Bools:
        """Whether a group has next to no curves, which take many segments for their detail."""
        return self.total(self.pieces.sides) < CURVED * self.detail

    @cached_property
    def is_circle(self) -> Bools:
        off_round = np.abs(self.moments.length / self.moments.radius / (2 * np.pi) - 1)
        is_round: Bools = np.maximum(off_round, self.moments.elongation) < SHAPE_STEP
        return is_round & ~self.is_straight

    @cached_property
    def reach(self) -> Floats:
        """From the centre to about the farthest point."""
        of = self.pieces.moments
        apart, own = np.abs(of.centre[self.members] - self.moments.centre[self.owners]), self.pieces.reach[self.members]
        return np.maximum.reduceat(np.hypot(apart, own), self.starts)

    @cached_property
    def loose_ends(self) -> Bools:
        """As (2, member): which ends of the pieces meet no other end in their group."""
        ends = hashed(np.tile(self.owners, 2), self.pieces.nodes[:, self.members].ravel())
        loose: Bools = frequencies(ends).reshape(2, -1) == 1
        return loose

    @cached_property
    def tags(self) -> Keys:
        """Equal for groups of the very same pieces."""
        of_pieces = np.random.default_rng(0).integers(1 << 62, size=len(self.pieces))
        return np.add.reduceat(of_pieces[self.members], self.starts)

    def distinct(self) -> "Groups":
        """Each set of pieces once."""
        return self[np.unique(self.tags, return_index=True)[1]]

    @cached_property
    def _by_piece(self) -> tuple[Ints, Ints]:
        """The groups that each piece is in, and where each piece's run of them starts."""
        counts = np.bincount(self.members, minlength=len(self.pieces))
        return self.owners[np.argsort(self.members)], offsets_of(counts)

    def holders(self, which: Ints) -> tuple[Ints, Ints]:
        """Pairs (position in `which`, group) where the group has all the pieces of the other."""
        inner = self[which]
        owners, starts = self._by_piece
        member, slot = ranges(starts[inner.members], np.diff(starts)[inner.members])
        pairs, shared = np.unique(inner.owners[member].astype(np.int64) * len(self) + owners[slot], return_counts=True)
        held, holder = np.divmod(pairs, len(self))
        holds = shared == inner.sizes[held]
        return held[holds].astype(np.intp), holder[holds].astype(np.intp)

    def find(self, group: Ints, piece: Ints) -> Ints:
        """Where each piece is among `members` as one of its group, or -1."""
        order, keys = self._sorted
        asked = group.astype(np.int64) * len(self.pieces) + piece
        slot = np.searchsorted(keys, asked) % len(keys)
        return np.where(keys[slot] == asked, order[slot], -1)

    @cached_property
    def _sorted(self) -> tuple[Ints, Keys]:
        keys = self.owners.astype(np.int64) * len(self.pieces) + self.members
        order = np.argsort(keys)
        return order, keys[order]

    def contacts(self, one: Ints, other: Ints) -> tuple[Ints, Ints, Ints]:
        """Triples (member, pair, partner), for each pair of pieces (one, other) and each group that has the one.

        Member and partner are where the two stand in `members`. The partner is -1 if the group lacks it.
        """
        counts = np.bincount(one, minlength=len(self.pieces))
        member, slot = ranges(offsets_of(counts)[self.members], counts[self.members])
        pair = np.argsort(one)[slot]
        return member, pair, self.find(self.owners[member], other[pair])

    @cached_property
    def _congruence(self) -> tuple[Ints, Ints, Ints]:
        keys = self.labels
        if keys is None:
            keys = hashed(congruence_keys(self.moments, self.pieces.blur), self.sizes)
        return np.unique(keys, return_index=True, return_inverse=True, return_counts=True)[1:]

    @property
    def examples(self) -> Ints:
        """One group of each design."""
        return self._congruence[0]

    @property
    def design(self) -> Ints:
        """A number for each group, which congruent groups share."""
        return self._congruence[1]

    @property
    def copies(self) -> Ints:
        """How many groups each design has."""
        return self._congruence[2]
