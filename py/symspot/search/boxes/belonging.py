"""Whether some parts of a boxed example could be its surroundings, and not the symbol's own.

`surplus` asks the same of a copy, on the weights that are used here too. More is known of the example: which lines
came into its box, and how many of its copies have each part.
"""

from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, among, components, point_sums, runs_of, sums
from symspot.geometry.hull import Hull
from symspot.geometry.joining import nodes_of
from symspot.geometry.lines import distance_to_any, distance_to_segments
from symspot.geometry.pose import Poses
from symspot.ink.segments import Ink
from symspot.ink.strokes import SAME_NODE
from symspot.search.exact.example import Example
from symspot.search.exact.overlay import Overlay
from symspot.search.exact.surplus import LOOSE, PLAIN, SILL, SILL_DEPTH, fixed_weight, surplus
from symspot.search.exact.template import Template
from symspot.search.exact.verdict import DRAWN
from symspot.search.exact.visits import CENTRED, CURVED, MARGIN
from symspot.search.preparing.prepared import Prepared

LEAST_SPAN = 0.45  # of the length and of the breadth of the ink in the box, for what is left
FEWEST_SEGMENTS = 3  # left: a T or a corner is a part of everything
RECURS = 3  # places, the example among them
ESSENTIAL = 10.0  # the weight of a part that may not go
CLUTTER = 0.3  # the weight of what lies on an intricate example alone
END_BAR = 0.2  # of the symbol's breadth, by which the bar that closes a window may be longer or shorter


class Belonging:
    def __init__(self, sheet: Prepared, example: Example, template: Template, lacks: Bools) -> None:
        """`lacks` (copies, parts) tells which parts each copy is without."""
        self.sheet, self.example, self.template, self.lacks = sheet, example, template, lacks

    def allows(self, kept: Bools, own_size: bool) -> bool:
        """Whether to keep only these parts, at the wish of a copy that has the example's size or not."""
        template = self.template
        hull = Hull.of(template.points[kept[template.part]])
        breadth = LEAST_SPAN * template.hull.widths.min() - 2 * template.cell
        if hull.widths.max() < LEAST_SPAN or hull.widths.min() < breadth:
            return False
        split = _Split(self, kept, hull)
        if len(split.body) < FEWEST_SEGMENTS:
            return False
        if (self.shares * split.weights(own_size))[split.dropped].sum() >= DRAWN.extra * self.shares[kept].sum():
            return False
        apart = split.dropped & (~split.fixed & split.on_its_own)[split.clump]
        return split.is_picture or not apart.any() or self._is_a_copy_of(kept, apart)

    @cached_property
    def shares(self) -> Floats:
        """Of the example's ink, for each part."""
        return sums(self.template.part, self.template.weights, len(self.example.kept))

    @cached_property
    def ends(self) -> Points:
        """(2, parts): where each begins and ends."""
        ink, starts = self.template.ink, runs_of(self.example.part)
        return np.array([ink.start[starts[:-1]], ink.end[starts[1:] - 1]])

    @cached_property
    def nodes(self) -> Ints:
        """(2, parts): equal numbers for ends that meet."""
        return nodes_of(self.ends.ravel(), SAME_NODE * self.template.ink.grain).reshape(2, -1)

    @cached_property
    def straight(self) -> Bools:
        chords: Floats = np.abs(self.ends[1] - self.ends[0])
        return CURVED * chords > sums(self.example.part, self.template.ink.lengths)

    def ink(self, parts: Bools) -> Ink:
        return self.template.ink[parts[self.example.part]]

    def _is_a_copy_of(self, kept: Bools, unknown: Bools) -> bool:
        """Whether a search for only these parts would count the example, if it knew nothing of some others."""
        known = ~unknown[self.example.part]
        parts, part = np.unique(self.example.part[known], return_inverse=True)
        bare = Example(self.example.offered[known], part, self.example.doubtful[parts], kept[parts], complete=True)
        template = Template.of(bare, self.sheet.ink.grain)
        overlay = Overlay(self.sheet, template, Poses.of([template.frame.inverse()]))
        return bool(surplus(overlay, overlay.explained, np.ones(1, bool)).amounts[0] < DRAWN.extra * template.length)


class _Split:
    """The example as a body, and dropped parts that hang together in clumps. A clump has one of its parts' numbers."""

    def __init__(self, whole: Belonging, kept: Bools, hull: Hull) -> None:
        self.whole, self.kept, self.hull, self.cell = whole, kept, hull, whole.template.cell
        template, count = whole.template, len(kept)
        self.dropped, self.body = whole.example.kept & ~kept, whole.ink(kept)
        self.length = template.length * whole.shares[kept].sum()
        self.is_picture = bool(self.length > PLAIN)

        parts = np.flatnonzero(self.dropped)
        owner, node = np.tile(parts, 2), whole.nodes[:, parts].ravel()
        on = self._on(whole.ends[:, parts].ravel(), self.body) & (whole.nodes[0] != whole.nodes[1])[owner]
        self.clump = clump = components(3 * count, owner[~on], node[~on] + count)[:count]
        sample = np.flatnonzero(self.dropped[template.part])
        self.points, self.owner = template.points[sample], clump[template.part[sample]]

        # For each clump:
        self.fixed = sums(clump[owner], on, count) > 0
        lines = parts[whole.straight[parts]]
        self.fixed[clump[lines[self._on(whole.ends[:, lines].mean(axis=0), self.body)]]] = True
        self.doubtful = sums(clump, whole.example.doubtful, count) > 0
        self.sticks_out = self._any(hull.depth(self.points) < -MARGIN)
        meets_others = self._any(self._on(self.points, whole.ink(~whole.example.kept)))
        self.on_its_own = ~self.doubtful & ~meets_others  # it touches nothing from outside the box
        self.recurs = np.zeros(count, bool)
        for each in np.unique(self.owner):
            self.recurs[each] = np.count_nonzero(~whole.lacks[:, clump == each].any(axis=1)) >= RECURS

    def weights(self, own_size: bool) -> Floats:
        """For each dropped part, the weight that its ink has as surplus of the body."""
        template, fixed, recurs, lies_on = self.whole.template, self.fixed, self.recurs, ~self.sticks_out
        middle = template.points[self.kept[template.part]].mean()
        count = np.bincount(self.owner, minlength=len(fixed))
        centred = np.abs(point_sums(self.owner, self.points - middle, len(fixed))) < CENTRED * count
        meant = fixed | (lies_on & centred) | (recurs & (~lies_on | (not self.is_picture)))
        weight = np.where(meant, fixed_weight(self.length), 1.0 * lies_on)
        if self.is_picture:  # so much ink in common is no chance, and what only the example has is clutter
            weight = np.where(recurs, weight, np.minimum(weight, CLUTTER))
        else:
            weight[fixed & self.on_its_own] = ESSENTIAL
        foreign = self.doubtful | self._neighbours()
        weight = np.where(foreign & (own_size | ~fixed | ~recurs), LOOSE * recurs, weight)[self.clump]
        weight = np.where(self._sills(), np.minimum(SILL, weight), weight)
        return np.where(self._closing(), ESSENTIAL, weight)

    def _neighbours(self) -> Bools:
        """Clumps beside the body that are nearer to other ink, however often the two stand together."""
        nearer = np.zeros(len(self.kept), bool)
        for each in np.flatnonzero(self.recurs & self.sticks_out & ~self.fixed & ~self.doubtful):
            points, others = self.points[self.owner == each], self.whole.ink(~self.kept & (self.clump != each))
            nearer[each] = _gaps(points, others).min() < _gaps(points, self.body).min()
        return nearer

    def _sills(self) -> Bools:
        """Straight parts that lie alone across an open side."""
        clump, ends = self.clump, self.whole.ends
        sill: Bools = self.whole.straight & (np.bincount(clump)[clump] == 1) & self.fixed[clump] & self.dropped
        sill &= ~among(ends, self.whole.template.frame(self.whole.example.free_ends)).any(axis=0)
        depth = self.hull.depth(np.array([*ends[:, sill], ends[:, sill].mean(axis=0)]))
        sill[sill] = (depth.min(axis=0) > -MARGIN) & (depth[2] < SILL_DEPTH)
        return sill

    def _closing(self) -> Bools:
        """Parts that close the body's outline: by a plain corner, or as the bar on which a window's panes end."""
        whole, nodes = self.whole, self.whole.nodes
        corner = (np.bincount(nodes.ravel()) == 2)[nodes] & among(nodes, nodes[:, self.kept].ravel())
        own = nodes[:, self.kept].ravel()
        tips, breadth = whole.ends[:, self.kept].ravel()[np.bincount(own)[own] == 1], self.hull.widths.min()
        bar = self.dropped & whole.straight & (np.abs(np.abs(whole.ends[1] - whole.ends[0]) / breadth - 1) < END_BAR)
        first, last = whole.ends[:, bar, None]
        inner = np.minimum(np.abs(tips - first), np.abs(tips - last)) > self.cell
        bar[bar] = (inner & (distance_to_segments(tips, first, last) < self.cell / 2)).sum(axis=1) >= 2
        closing: Bools = (corner.any(axis=0) & ~whole.example.doubtful) | bar
        return closing

    def _on(self, points: Points, ink: Ink) -> Bools:
        return _gaps(points, ink) < self.cell

    def _any(self, samples: Bools) -> Bools:
        """Whether each clump has one of some samples."""
        return sums(self.owner, samples, len(self.kept)) > 0


def _gaps(points: Points, ink: Ink) -> Floats:
    return distance_to_any(points, ink.start, ink.end)
