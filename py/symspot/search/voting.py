"""Cleaning a boxed example: its copies vote out what they lack, unless that is part of the symbol's body."""

from dataclasses import replace
from itertools import chain

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.arrays import Bools, Floats, Points, batches, components, point_sums, runs_of, sums
from symspot.geometry.hull import Hull
from symspot.geometry.joining import nodes_of
from symspot.geometry.lines import distance_to_segments
from symspot.ink.segments import Ink
from symspot.ink.strokes import SAME_NODE
from symspot.search.exact import USUAL_SIZES, Search, search_steps
from symspot.search.example import Example
from symspot.search.places import best_of_each_place, near_sizes
from symspot.search.surplus import LOOSE, PLAIN, SILL, SILL_DEPTH, fixed_weight
from symspot.search.verdict import MOST_EXTRA, MOST_MISSING
from symspot.search.visits import CENTRED, CURVED, MARGIN
from symspot.steps import Steps

PRESENT = 0.8  # of a part, for a copy to have it
MOST_BORROWED = 0.3  # a voter made of passing lines is a coincidence
MOST_DROPPED = 0.6  # of the ink in the box
LEAST_SPAN = 0.45  # of the length and of the breadth of that ink, for what is left
RECURS = 3  # places, the example among them
ESSENTIAL = 10.0  # the weight of a tick, or of a stroke that shares a plain corner with the rest
CLUTTER = 0.3  # the weight of what lies on an intricate example alone
MOST_BALLOTS = 16
PAIRS_AT_ONCE = 100_000  # of points and segments


def cleaned_steps(sheet: Sheet, example: Example) -> Steps[Example]:
    """The example with only its body kept. The search for that is then at hand."""
    search = yield from search_steps(sheet, example, USUAL_SIZES)
    kept = _body(search)
    if search.places < 2:  # its copies may all have another size, or clutter may have hidden them
        for wary, sizes in chain([(example, None)], ((wary, USUAL_SIZES) for wary in example.warier())):
            if not np.array_equal(kept, example.kept):
                break
            kept = _body((yield from search_steps(sheet, wary, sizes)))
    example = replace(example, kept=kept)
    return (yield from search_steps(sheet, example, USUAL_SIZES, fuller=search)).example


def _body(search: Search) -> Bools:
    """Which parts of the example to keep."""
    template, evidence, kept = search.template, search.evidence, search.example.kept.copy()
    voters = evidence[best_of_each_place(template, evidence.poses, evidence.missing, evidence.missing < 0)]
    voters = voters[(voters.borrowed < MOST_BORROWED) & (voters.extra < MOST_EXTRA)]
    # Only exact ink votes: a look-alike that fits within the tolerance would vote the differences away.
    starts, lacks = runs_of(template.part), np.zeros((len(voters), len(kept)), bool)
    present = np.add.reduceat(voters.exact, starts[:-1], axis=1, dtype=np.intp) / np.diff(starts)
    lacks[:, template.part[starts[:-1]]] = present < PRESENT
    weights, waiting = sums(template.part, template.weights, len(kept)), np.ones(len(voters), bool)
    own_size = near_sizes(voters.poses.scale, np.array([1 / template.frame.scale])) > 0
    ballot = None
    for _ in range(MOST_BALLOTS):
        loss = ((lacks & kept) * weights).sum(axis=1)
        asking = np.flatnonzero(waiting & (loss > MOST_MISSING / 2) & (loss < MOST_DROPPED))
        if not len(asking):
            break
        _, wish, votes = np.unique(
            np.packbits(lacks[asking] & kept, axis=1), axis=0, return_inverse=True, return_counts=True
        )
        agreeing = asking[wish == wish[(loss[asking] / np.sqrt(votes[wish])).argmin()]]
        ballot = ballot or _Ballot(search, lacks, weights)
        if ballot.allows(kept & ~lacks[agreeing[0]], bool(own_size[agreeing].any())):
            kept &= ~lacks[agreeing[0]]
        waiting[agreeing] = False
    return kept


class _Ballot:
    """Judges whether what a copy lacks could be the example's surroundings, as `surplus` would judge it in a copy."""

    def __init__(self, search: Search, lacks: Bools, weights: Floats) -> None:
        self.template, self.example, self.lacks, self.weights = search.template, search.example, lacks, weights
        ink, starts = self.template.ink, runs_of(self.example.part)
        self.ends = np.array([ink.start[starts[:-1]], ink.end[starts[1:] - 1]])
        self.nodes = nodes_of(self.ends.ravel(), SAME_NODE * ink.grain).reshape(2, -1)
        free_ends, frame = self.example.free_ends, self.template.frame
        self.ends_free = np.isin(self.ends, frame(free_ends)).any(axis=0)
        self.straight = CURVED * np.abs(self.ends[1] - self.ends[0]) > sums(self.example.part, ink.lengths)

    def allows(self, kept: Bools, own_size: bool) -> bool:
        """Whether to keep only these parts, at the wish of a copy that has the example's size or not."""
        template, left = self.template, self.weights[kept].sum()
        if left < 1 - MOST_DROPPED:
            return False
        hull = Hull.of(template.points[kept[template.part]])
        breadth = LEAST_SPAN * template.hull.widths.min() - 2 * template.cell
        if hull.widths.max() < LEAST_SPAN or hull.widths.min() < breadth:
            return False
        dropped = self.example.kept & ~kept
        return bool((self.weights * self._belonging(kept, dropped, hull, own_size))[dropped].sum() < MOST_EXTRA * left)

    def _belonging(self, kept: Bools, dropped: Bools, hull: Hull, own_size: bool) -> Floats:
        """For each dropped part, the weight that its ink has as surplus of the rest."""
        template, count, own = self.template, len(kept), np.flatnonzero(dropped)
        rest, length = template.ink[kept[self.example.part]], template.length * self.weights[kept].sum()
        owner, node = np.tile(own, 2), self.nodes[:, own].ravel()
        on = (_gaps(self.ends[:, own].ravel(), rest) < template.cell) & (self.nodes[0] != self.nodes[1])[owner]
        clump = components(3 * count, owner[~on], node[~on] + count)[:count]
        sample = np.flatnonzero(dropped[template.part])
        points, of = template.points[sample], clump[template.part[sample]]

        fixed, foreign = sums(clump[owner], on, count) > 0, sums(clump, self.example.doubtful, count) > 0
        ticks = own[self.straight[own]]
        fixed[clump[ticks[_gaps(self.ends[:, ticks].mean(axis=0), rest) < template.cell]]] = True
        lies_on = sums(of, hull.depth(points) < -MARGIN, count) == 0
        middle = template.points[kept[template.part]].mean()
        centred = np.abs(point_sums(of, points - middle, count)) < CENTRED * np.bincount(of, minlength=count)
        recurs = np.zeros(count, bool)
        for each in np.unique(of):
            recurs[each] = np.count_nonzero(~self.lacks[:, clump == each].any(axis=1)) >= RECURS
            # What stands beside the rest may be a neighbour's, however often the two stand together.
            if recurs[each] and not (foreign[each] or lies_on[each] or fixed[each]):
                others = template.ink[(~kept & (clump != each))[self.example.part]]
                foreign[each] = _gaps(points[of == each], others).min() < _gaps(points[of == each], rest).min()
        meant = fixed | (lies_on & centred) | (recurs & (~lies_on | (length < PLAIN)))
        weight = np.where(meant, fixed_weight(length), 1.0 * lies_on)
        if length > PLAIN:  # so much ink in common is no chance, and what only the example has is clutter
            weight = np.where(recurs, weight, np.minimum(weight, CLUTTER))
        weight = np.where(foreign & (own_size | ~fixed | ~recurs), LOOSE * recurs, weight)[clump]

        corner = (np.bincount(self.nodes.ravel()) == 2)[self.nodes] & np.isin(self.nodes, self.nodes[:, kept])
        sill = self.straight & (np.bincount(clump)[clump] == 1) & fixed[clump] & dropped
        depth = hull.depth(np.array([*self.ends[:, sill], self.ends[:, sill].mean(axis=0)]))
        sill[sill] = (depth.min(axis=0) > -MARGIN) & (depth[2] < SILL_DEPTH)
        weight = np.where(sill, np.minimum(SILL, weight), weight)
        opens_outline = corner.any(axis=0) & ~self.example.doubtful
        tick = self.straight & self.ends_free & fixed[clump] & ~foreign[clump] & (length < PLAIN)
        return np.where(opens_outline | tick, ESSENTIAL, weight)


def _gaps(points: Points, ink: Ink) -> Floats:
    """From each point to the nearest ink."""
    some = (points[batch, None] for batch in batches(np.full(len(points), len(ink)), PAIRS_AT_ONCE))
    return np.concatenate(
        [np.zeros(0), *(distance_to_segments(z, ink.start, ink.end).min(axis=1, initial=np.inf) for z in some)]
    )
