"""Candidate symbols, from several clusterings of the pieces, and the distinct designs among them."""

from collections.abc import Iterator
from operator import attrgetter

import numpy as np

from symspot.drawing import Sheet, once_per_sheet
from symspot.geometry.arrays import Bools, ranges
from symspot.ink.visible import visible_ink
from symspot.search.designs.bodies import bodies
from symspot.search.designs.catalogue import Designs
from symspot.search.designs.companions import completed_steps
from symspot.search.designs.groups import MOST_PIECES, Groups
from symspot.search.designs.labels import junctions, lettering
from symspot.search.designs.links import Links, links_steps
from symspot.search.designs.pieces import Pieces, paths_of, pieces_of
from symspot.search.designs.tree import Tree, grow
from symspot.search.preparing.prepared import prepared
from symspot.search.soft.network import weights as load_network
from symspot.steps import Progress, Steps

GAP_WEIGHT = 1.5  # a gap parts two pieces as much as a piece this many times as long does
LEAST_GROWTH = 1.15  # a cluster that soon gains a little more ink was only on the way to another
LEAST_LIFE = 0.3  # see `Tree.life`
CUT_UP = 1.3  # paths for each smooth stroke: more, with rounded coordinates, is how a plotter cuts lines up
ROUNDED = 0.01  # a grain of this share of the usual segment shows that coordinates were rounded
ROUNDS = 5  # of completion: each looks half as far again
LEAD_PIECES = 2  # that are stripped from an end: a lead is often a pin and a wire
DERIVED_LIFE = 1.0  # the life credited to a group that was completed, or freed of its leads


@once_per_sheet
def designs(sheet: Sheet) -> Steps[Designs]:
    """Group a sheet's ink, once. docs/sketches.md lists the steps."""
    pieces = yield from _pieces_steps(sheet)
    links = yield from links_steps(pieces)
    lines = (yield from prepared(sheet)).index
    letters = lettering(pieces, links)
    aside = letters | junctions(pieces, lines)
    in_a_letter = letters[links.small] & letters[links.large] & links.close
    links = links[in_a_letter | ~(aside[links.small] | aside[links.large]) | (links.close & ~links.touch)]
    clusters, lives = [], []
    for tree in _trees(pieces, links):
        yield Progress("Grouping the ink")
        sizes = tree.last - tree.first
        kept = (sizes <= MOST_PIECES) & ((tree.growth > LEAST_GROWTH) | (tree.life > LEAST_LIFE))
        clusters.append(Groups(pieces, tree.order[ranges(tree.first[kept], sizes[kept])[1]], sizes[kept]))
        lives.append(tree.life[kept])
    derived = yield from _derived_steps(Groups.joined(clusters).distinct(), aside)
    groups, life = Groups.joined([*clusters, derived]), np.concatenate([*lives, np.full(len(derived), DERIVED_LIFE)])
    by_life = np.argsort(-life)
    once = by_life[np.unique(groups.tags[by_life], return_index=True)[1]]
    once = once[groups.total(pieces.counts)[once] > 1]  # a straight line alone is no symbol
    return Designs(groups[once], life[once], links, aside, lines)


def ready_steps(sheet: Sheet) -> Steps[None]:
    """Do now what a first sketch would have to."""
    found = yield from designs(sheet)
    for part in ("wholeness", "is_wired", "is_scrap", "shapes.descriptors"):
        yield Progress("Describing shapes")
        attrgetter(part)(found)
    load_network()


def _pieces_steps(sheet: Sheet) -> Steps[Pieces]:
    """The paths that a file was drawn in say much about what belongs together. Those of a scan or a plot do not."""
    ink, first = paths_of((yield from visible_ink(sheet)))
    strokes = (yield from prepared(sheet)).strokes
    is_cut_up = len(first) > CUT_UP * len(strokes.starts) and strokes.ink.grain > ROUNDED * np.median(ink.lengths)
    yield Progress("Grouping the ink")
    if ink.grain or is_cut_up:
        return pieces_of(strokes.ink, strokes.starts[:-1], is_rough=True)
    return pieces_of(ink, first, is_rough=False)


def _derived_steps(clusters: Groups, aside: Bools) -> Steps[Groups]:
    """More candidates from the clusters: completed, and freed of leads."""
    derived, grown = [], clusters
    for _ in range(ROUNDS):
        grown = (yield from completed_steps(grown, aside)).distinct()
        derived.append(grown)
    bare = Groups.joined([clusters, *derived])
    for _ in range(LEAD_PIECES):
        yield Progress("Grouping the ink")
        bare = bodies(bare).distinct()
        derived.append(bare)
    return Groups.joined(derived)


def _trees(pieces: Pieces, links: Links) -> Iterator[Tree]:
    """Symbols are made of smaller pieces than wires and walls, and of pairs that recur more often than by chance."""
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
