"""Choosing what to know a template by: its anchors, and its corners."""

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Points
from symspot.ink.primitives import primitives_of
from symspot.ink.strokes import Strokes, strokes_of
from symspot.search.exact.template import TOLERANCE, Template
from symspot.search.preparing.anchors import LINE_LIKE, ROUND, Anchors, anchors_of

MOST_ANCHORS = 7
MOST_LINE_ANCHORS = 4  # a line fits every line of the sheet, so each costs more than all the shapes together
# An anchor's worth is its size, times these:
SHAPED = 1.3  # it is no straight line, so fewer of the sheet's are like it
ON_A_LEAD = 0.4
LEAST_WORTH = 0.1  # of the best anchor's
REPEATS = (0.1, 0.6)  # it is parallel to one that is chosen: the first if it lies on that, rising with the distance
REPEAT_RISE = 2.0  # for each diameter
PARALLEL = 0.2  # the sine of the angle between two such
MOST_LEADS = 40  # a fringe has more, and they are no wires
CORNER_PROBES = 8
DISTINCT = 4 * TOLERANCE  # nearer corners say the same


class Landmarks:
    """Of a template's `trusted` segments, which are those that every copy should have."""

    def __init__(self, template: Template, trusted: Bools) -> None:
        self.samples = np.flatnonzero(trusted[template.segment])
        self.strokes = strokes_of(template.ink[trusted])
        self.anchors = anchors_of(self.strokes, primitives_of(self.strokes))
        self._leads = lead_ends(self.strokes, template)
        self.corners = self._spread_corners()

    def with_an_axis(self, effort: int) -> Anchors:
        """Large anchors fix a pose best, and anchors far apart are seldom all spoilt. `effort` multiplies how many."""
        anchors, chosen = self.anchors, list[int]()
        straight, heading = anchors.slimness >= LINE_LIKE, anchors.axis / anchors.size
        on_lead = self._at_lead(anchors.centre - anchors.axis) | self._at_lead(anchors.centre + anchors.axis)
        worth = anchors.size * np.where(straight, 1.0, SHAPED) * (anchors.slimness >= ROUND)
        worth *= np.where(on_lead, ON_A_LEAD, 1)
        worth *= worth > LEAST_WORTH * worth.max(initial=0)
        while len(chosen) < effort * MOST_ANCHORS and worth.any():
            best = int(worth.argmax())
            chosen.append(best)
            apart = np.abs(anchors.centre - anchors.centre[best]) + np.abs(anchors.size - anchors.size[best])
            parallel = np.abs((heading / heading[best]).imag) < PARALLEL
            worth *= np.where(parallel, np.minimum(REPEATS[0] + REPEAT_RISE * apart, REPEATS[1]), 1.0)
            worth[best] = 0
            if straight[chosen].sum() == effort * MOST_LINE_ANCHORS:
                worth[straight] = 0
        return anchors[np.array(chosen, np.intp)]

    def _at_lead(self, points: Points) -> Bools:
        apart: Floats = np.abs(points - self._leads[:, None]).min(axis=0, initial=np.inf)
        return apart < TOLERANCE

    def _spread_corners(self) -> Points:
        """Ends of strokes and centres of circles, each as far as can be from those before it."""
        ink, starts, anchors = self.strokes.ink, self.strokes.starts, self.anchors
        first, last = ink.start[starts[:-1]], ink.end[starts[1:] - 1]
        opened = np.abs(first - last) > ink.grain
        points = np.concatenate([first[opened], last[opened], anchors.centre[anchors.slimness < ROUND / 2]])
        sure = points[~self._at_lead(points)]
        points = sure if len(sure) >= CORNER_PROBES // 2 else points
        chosen: list[int] = []
        apart = np.abs(points) + 1
        while len(chosen) < CORNER_PROBES + 2 and apart.max(initial=0) > DISTINCT:  # two may be an anchor's own ends
            chosen.append(int(apart.argmax()))
            apart = np.minimum(apart, np.abs(points - points[chosen[-1]]))
        return points[chosen]


def lead_ends(strokes: Strokes, template: Template) -> Points:
    """Loose ends of straight lines on the outline. In a copy they may run on as wires, and be no ends at all."""
    first, last = strokes.piece_starts[:-1], strokes.piece_starts[1:] - 1
    loose = (strokes.degree[strokes.nodes] == 1) & (first == last)
    ends = np.array([strokes.ink.start[first], strokes.ink.end[last]])[loose]
    leads: Points = ends[template.hull.depth(ends) < TOLERANCE][:MOST_LEADS]
    return leads
