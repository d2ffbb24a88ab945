"""Candidate symbols, from several clusterings of the pieces, and the distinct designs among them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.drawing import Sheet, once_per_sheet
from symspot.geometry.arrays import Floats, Ints, offsets_of, ranges
from symspot.ink.segments import Ink
from symspot.ink.visible import visible_ink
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
COMPLETE_LIFE = 1.0  # the life that a completed figure is credited with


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


@once_per_sheet
def designs(sheet: Sheet) -> Steps[Designs]:
    return (yield from group_steps((yield from visible_ink(sheet))))


def group_steps(ink: Ink) -> Steps[Designs]:
    pieces = pieces_of(ink)
    links = yield from links_steps(pieces)
    parts, lives = [], []
    for tree in _trees(pieces, links):
        sizes = tree.last - tree.first
        straight = (sizes == 1) & (pieces.counts[tree.order[tree.first]] == 1)
        kept = (sizes <= MOST_PIECES) & ~straight & ((tree.growth > LEAST_GROWTH) | (tree.life > LEAST_LIFE))
        parts.append(Groups(pieces, tree.order[ranges(tree.first[kept], sizes[kept])[1]], sizes[kept]))
        lives.append(tree.life[kept])
        yield Progress("Grouping the ink")
    found = _distinct(Groups.joined(parts), np.concatenate(lives))
    grown = found.places
    for _ in range(2):
        grown = yield from completed_steps(grown)
        grown = grown[np.unique(grown.tags, return_index=True)[1]]
        found = _distinct(Groups.joined([found.places, grown]), np.append(found.lives, np.full(len(grown), COMPLETE_LIFE)))
    return found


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


def _distinct(groups: Groups, lives: Floats) -> Designs:
    _, once, same = np.unique(groups.tags, return_index=True, return_inverse=True)
    longest = np.zeros(len(once))
    np.maximum.at(longest, same, lives)
    return Designs(groups[once], longest)
