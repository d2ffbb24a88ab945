"""Candidate symbols, from several clusterings of the pieces, and the distinct designs among them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.drawing import Sheet, once_per_sheet
from symspot.geometry.arrays import Floats, Ints, offsets_of, ranges
from symspot.ink.segments import Ink
from symspot.ink.visible import visible_ink
from symspot.search.designs.bodies import bodies
from symspot.search.designs.companions import completed_steps
from symspot.search.designs.groups import Groups
from symspot.search.designs.pieces import Links, Pieces, links_steps, pieces_of
from symspot.search.designs.tree import Tree, grow
from symspot.search.soft.shapes import Shapes
from symspot.steps import Progress, Steps

MOST_PIECES = 2500  # more than a symbol has, even a tree drawn leaf by leaf
GAP_WEIGHT = 1.5  # a gap parts two pieces as much as a piece this many times as long does
LEAST_GROWTH = 1.15  # a cluster that soon gains a little more ink was only on the way to another
LEAST_LIFE = 0.3  # see `Tree.life`
SNUG = 1.3  # a design that reaches this much farther than another is its setting, not its whole
FAITHFUL = 0.95  # the share of a part's copies that its whole must hold
SAMPLED = 60  # copies that are enough to tell
MADE_LIFE = 1.0  # the life credited to a group that was completed, or freed of its leads


@dataclass(frozen=True)
class Designs:
    """The distinct candidate symbols of a sheet. They overlap: a symbol, its parts and its setting are all here."""

    places: Groups
    lives: Floats  # of each place: how clearly it stands apart from the ink around it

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

    def whole(self, design: int) -> int:
        """The fullest design of about the same extent that holds nearly every copy of this one. Often itself."""
        places = self.places
        own = np.flatnonzero(places.design == design)
        own = own[:: len(own) // SAMPLED + 1]
        inner, outer = places.holders(own)
        few_more = places.sizes[outer] <= places.sizes[own[0]] + 1
        snug = places.moments.radius[outer] < np.where(few_more & (places.sizes[own[0]] > 1), 2, SNUG) * places.moments.radius[own[0]]
        held = np.unique(np.stack([places.design[outer[snug]], inner[snug]]), axis=1)[0]
        holders = np.flatnonzero((np.bincount(held, minlength=len(self)) >= FAITHFUL * len(own)) & (self.counts > 1))
        return int(holders[self.examples.moments.length[holders].argmax()]) if len(holders) and len(own) > 1 else design


@once_per_sheet
def designs(sheet: Sheet) -> Steps[Designs]:
    return (yield from group_steps((yield from visible_ink(sheet))))


def group_steps(ink: Ink) -> Steps[Designs]:
    pieces = pieces_of(ink)
    links = yield from links_steps(pieces)
    parts, lives = [], []
    for tree in _trees(pieces, links):
        sizes = tree.last - tree.first
        kept = (sizes <= MOST_PIECES) & ((tree.growth > LEAST_GROWTH) | (tree.life > LEAST_LIFE))
        parts.append(Groups(pieces, tree.order[ranges(tree.first[kept], sizes[kept])[1]], sizes[kept]))
        lives.append(tree.life[kept])
        yield Progress("Grouping the ink")
    found = _distinct(parts, lives)
    grown = found.places
    for _ in range(2):
        grown = (yield from completed_steps(grown)).distinct()
        found = _distinct([found.places, grown], [found.lives, np.full(len(grown), MADE_LIFE)])
    bare = bodies(found.places).distinct()
    bare = Groups.joined([bare, bodies(bare)])  # a lead is often a pin and a wire
    return _distinct([found.places, bare], [found.lives, np.full(len(bare), MADE_LIFE)])


def _trees(pieces: Pieces, links: Links) -> Iterator[Tree]:
    """Symbols are made of smaller pieces than wires and walls, and of pairs that recur more often than chance has it."""
    size = 2 * pieces.reach
    by_size = np.maximum(size[links.large], GAP_WEIGHT * links.gap)
    repeated = links.repeats > 1
    for born, costs, among in (
        (size, by_size, np.ones_like(repeated)),
        (size, by_size, links.close),
        (1 / pieces.copies, 1 / links.repeats, repeated),
        (1 / pieces.copies, 1 / links.repeats, repeated & links.close),
    ):
        yield grow(pieces.moments.length, born, links.small[among], links.large[among], costs[among])


def _distinct(parts: list[Groups], lives: list[Floats]) -> Designs:
    """Each group once, with the longest of its lives. A straight line alone is no symbol."""
    groups, life = Groups.joined(parts), np.concatenate(lives)
    by_life = np.argsort(-life)
    once = by_life[np.unique(groups.tags[by_life], return_index=True)[1]]
    once = once[groups.total(groups.pieces.counts)[once] > 1]
    return Designs(groups[once], life[once])
