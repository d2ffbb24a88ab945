"""Naming a sheet's own designs by likeness. The counts are exact, because each drawn design is then searched for."""

import heapq
import itertools
from dataclasses import replace

import numpy as np

from symspot.drawing import Drawing
from symspot.geometry.pose import Pose
from symspot.library.claims import MOST_SHARED, Claims
from symspot.library.judging import NAMED, Judgement
from symspot.library.library import UNKNOWN
from symspot.library.screen import Screen
from symspot.search.designs.choosing import usefulness
from symspot.search.designs.copies import design_copies_steps
from symspot.search.designs.nesting import fuller_than
from symspot.search.exact.verdict import COUNTED
from symspot.search.match import Match, Status, counted
from symspot.steps import Progress, Steps

# Soft distances.
SAME = 0.025  # copies differ by this much, because each is sampled in its own order
CLEAR = 0.04  # below this a shape is surely the symbol
FULLER = 0.08  # what it is worth to explain e times as much ink: a double door beats its two leaves
FRAGMENT = 0.03  # against a shape that does not stand apart from the ink around it
ONCE = 0.06  # against a closer look at a shape that is met once: most are chance meetings of lines

SETS = ("dining table",)  # drawn with other symbols in them, which get their own names first
# In lines and quarter circles:
PLAIN_DETAIL = 9  # more than any plain outline has
LEAST_DETAIL = 6  # of a shape that is worth offering

WHOLES = 3  # tried in place of a clear symbol that never stands by itself
MOST_OFFERED = 12  # repeated shapes, the most useful first; `discover` lists them all


class Namer:
    """Enters a sheet's shapes into `claims`, under one name or, for None, under any.

    A "shape" is the number of one of the sheet's designs, as against a design of the library.
    """

    def __init__(self, drawing: Drawing, number: int, screen: Screen, claims: Claims, name: str | None) -> None:
        self.drawing, self.number, self.screen, self.claims, self.name = drawing, number, screen, claims, name
        self.drawn = screen.drawn
        self.taken = np.zeros(len(self.drawn.places.pieces), bool)  # the pieces that are known to have their name
        self.partial: list[tuple[int, Judgement]] = []  # named, but with more ink in it than the grouping gave it

    def count_steps(self) -> Steps[None]:
        """Best first, and lazily: a shape gets its close look only when no named one has taken its ink."""
        queue = self._hopeful()
        judged: dict[int, Judgement] = {}
        total = len(queue)
        while queue:
            _, shape = heapq.heappop(queue)
            if not self._has_free_copy(shape):
                continue
            if shape in judged:
                yield from self._claim_steps(shape, judged[shape])
            else:
                judged[shape] = judgement = self.screen.judge(shape)
                if judgement.design and judgement.distance < NAMED:
                    heapq.heappush(queue, (self._rank(shape, judgement.distance), shape))
            yield Progress("Naming shapes", 1 - len(queue) / total)

    def offer_steps(self) -> Steps[None]:
        """What repeats and is left, with a guess at its name, or as unknown."""
        useful = yield from usefulness(self.drawing.sheets[self.number])
        left = (shape for shape in useful if self.drawn.detail[shape] >= LEAST_DETAIL and self._has_free_copy(shape))
        for done, shape in enumerate(itertools.islice(left, MOST_OFFERED)):
            yield Progress("Looking at what is left", done / MOST_OFFERED)
            judgement = self.screen.judge(shape)
            if judgement.design and self.name in (None, judgement.name):
                yield from self._claim_steps(shape, judgement)
            elif self.name is None:
                self._enter(shape, self._as_grouped(shape), judgement)
        for shape, judgement in self.partial:
            self._enter(shape, self._as_grouped(shape), judgement)

    def _hopeful(self) -> list[tuple[float, int]]:
        """The rank and the number of each shape that may earn a name, best first."""
        screen, drawn = self.screen, self.drawn
        hope = screen.expected.min(axis=1)
        chance = (FRAGMENT + ONCE / drawn.counts) * (1 - drawn.wholeness)
        hopeful = (hope + chance < NAMED) & ((hope < screen.plain) | (drawn.detail > PLAIN_DETAIL))
        hopeful &= ~drawn.traits.is_row
        if self.name is not None:
            is_asked = np.array([design.name == self.name for design in screen.library.designs])
            hopeful &= is_asked[screen.nearest].any(axis=1)
        return sorted((self._rank(shape, hope[shape]), shape) for shape in np.flatnonzero(hopeful).tolist())

    def _rank(self, shape: int, distance: float) -> float:
        """Lower goes first. Of shapes that are as good as copies, the fullest wins: a NAND gate is no AND gate."""
        doubt = max(distance - SAME, 0) * (2 - self.drawn.wholeness[shape])
        is_set = self.screen.guess(shape).name in SETS
        return float(doubt + is_set - FULLER * np.log(self.drawn.examples.moments.length[shape]))

    def _has_free_copy(self, shape: int) -> bool:
        copies = self.drawn.copies_of(shape)
        lengths, taken = copies.pieces.moments.length[copies.members], self.taken[copies.members]
        shared = np.add.reduceat(lengths * taken, copies.starts) / self.drawn.examples.moments.length[shape]
        for copy in np.flatnonzero(shared <= MOST_SHARED).tolist():
            if self.claims.is_free(copies.ink(copy)):
                return True
            self.taken[copies.members_of(copy)] = True
        return False

    def _claim_steps(self, shape: int, judgement: Judgement) -> Steps[None]:
        copies = counted((yield from design_copies_steps(self.drawing, self.number, shape, self.number)))
        if copies:
            self._enter(shape, copies, judgement)
            return
        # The shape always has more to it, as a tray has its rim. That whole will do, if it looks like the same thing.
        for whole in fuller_than(self.drawn, shape)[:WHOLES] if judgement.distance < CLEAR else ():
            if self.screen.guess(whole).name == judgement.name:
                copies = yield from design_copies_steps(self.drawing, self.number, whole, self.number)
                self._enter(whole, counted(copies), judgement)
        self.partial.append((shape, replace(judgement, distance=max(judgement.distance, NAMED))))

    def _as_grouped(self, shape: int) -> list[Match]:
        """The places that the grouping met. That is enough to point at a shape, and costs no search."""
        sheet, inks = self.drawing.sheets[self.number], map(self.drawn.places.ink, self.drawn.copies(shape))
        return [Match(self.number, sheet.flip(ink.box), 1, "match", 0, Pose(), ink) for ink in inks]

    def _enter(self, shape: int, copies: list[Match], judgement: Judgement) -> None:
        named = [replace(_named(match, judgement), design=self.claims.number(shape, match.design)) for match in copies]
        if len(self.claims.enter(named)) >= self.drawn.counts[shape]:  # saves asking the claims about each place
            self.taken[self.drawn.copies_of(shape).members] = True


def _named(match: Match, judgement: Judgement) -> Match:
    design, distance = judgement.design, judgement.distance
    if design is None:
        name, doubt = UNKNOWN, "Not in the library. Box one to count it."
    elif design.literal:
        name, doubt = design.name, "Like your symbol, but not a copy of it"
    else:
        name, doubt = design.name, "" if distance < NAMED else "Only roughly like that symbol"
    status: Status = "review" if doubt else "match"
    score = COUNTED ** (1 + distance / NAMED if doubt else distance / NAMED)
    return replace(match, name=name, score=min(match.score, score), status=status, doubt=doubt)
