"""Names compete for a place, so that one piece of ink gets one name."""

from collections.abc import Hashable, Sequence

import numpy as np

from symspot.geometry.arrays import Points, bounds
from symspot.geometry.lines import distance_to_segments
from symspot.ink.segments import Ink
from symspot.search.match import Match
from symspot.search.soft.shapes import Shapes

PROBES = 24  # points along a symbol's ink
SAME_LINE = 0.02  # of a symbol's size: a probe this near to a winner's line lies on it
MOST_SHARED = 0.5  # of a symbol's ink: neighbours share a side or two, and no more


class Claims:
    """The matches on one sheet that have won their ink."""

    def __init__(self) -> None:
        self.winners: list[Match] = []
        self._inks: list[Ink] = []
        self._boxes = np.empty((4, 0))  # left, top, right and bottom of each winner, and room for more
        self._numbers: dict[tuple[Hashable, int], int] = {}

    def number(self, searched: Hashable, design: int) -> int:
        """Each search numbers its designs from 0. This gives them numbers that no other search has."""
        return self._numbers.setdefault((searched, design), len(self._numbers))

    def enter(self, rivals: Sequence[Match]) -> list[Match]:
        """Let each in turn take its ink, unless that is taken. Returns those that did."""
        before = len(self.winners)
        self._boxes = np.hstack([self._boxes[:, :before], np.empty((4, len(rivals)))])
        probes = {model: _probes_of(model) for model in {match.model for match in rivals}}
        for match in rivals:
            if self._are_free(match.pose(probes[match.model])):
                self._inks.append(match.model.moved(match.pose))
                self._boxes[:, len(self.winners)] = self._inks[-1].box
                self.winners.append(match)
        return self.winners[before:]

    def reopened(self, first: int) -> list[Match]:
        """Take back the winners from `first` on, so that they can meet new rivals."""
        later = self.winners[first:]
        self.winners, self._inks = self.winners[:first], self._inks[:first]
        return later

    def is_free(self, ink: Ink) -> bool:
        return self._are_free(_probes_of(ink))

    def _are_free(self, probes: Points) -> bool:
        x0, y0, x1, y1 = bounds(probes)
        near = SAME_LINE * max(x1 - x0, y1 - y0)
        left, top, right, bottom = self._boxes[:, : len(self.winners)]
        overlapping = (left <= x1 + near) & (right >= x0 - near) & (top <= y1 + near) & (bottom >= y0 - near)
        taken = np.zeros(len(probes), bool)
        for winner in np.flatnonzero(overlapping):
            ink = self._inks[winner]
            taken |= distance_to_segments(probes[:, None], ink.start, ink.end).min(axis=1) <= near + ink.grain
        return bool(np.count_nonzero(taken) <= MOST_SHARED * len(probes))


def strongest_first(rivals: Sequence[Match]) -> list[Match]:
    """The whole beats its parts: a table with chairs is no chair, and a double door is not two doors."""
    return sorted(rivals, key=lambda m: (m.status != "match", -m.score * m.scale * float(m.model.lengths.sum())))


def _probes_of(ink: Ink) -> Points:
    probes: Points = Shapes.of([ink]).samples(slice(None), PROBES)[0][0]
    return probes
