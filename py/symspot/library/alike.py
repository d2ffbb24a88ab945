"""Naming a sheet's own designs by likeness. The counts are exact, because each drawn design is then searched for."""

import heapq
import itertools
from dataclasses import replace

import numpy as np

from symspot.drawing import Drawing
from symspot.geometry.arrays import ranges
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink
from symspot.library.library import UNKNOWN, Library
from symspot.library.likeness import NAMED, Verdict
from symspot.library.rivalry import MOST_SHARED, Claims, probes_of
from symspot.library.screen import Screen, screen_steps
from symspot.search.designs import Designs, designs
from symspot.search.designs.choosing import usefulness
from symspot.search.designs.copies import design_copies_steps
from symspot.search.match import Match, Status, counted
from symspot.search.verdict import COUNTED
from symspot.steps import Progress, Steps

# Soft distances.
SAME = 0.025  # copies differ by this much, because each is sampled in its own order
FULLER = 0.08  # what it is worth to explain e times as much ink: a double door beats its two leaves
FRAGMENT = 0.03  # against a shape that does not stand apart from the ink around it
ONCE = 0.06  # against a closer look at a shape that is met once: most are chance meetings of lines

SETS = ("dining table",)  # drawn with other symbols in them, which get their own names first
PLAIN_DETAIL = 9  # lines and quarter circles: more than any plain outline has
LEAST_DETAIL = 6  # lines and quarter circles, of a shape that is worth offering
MOST_OFFERED = 12  # repeated shapes, the most useful first; `discover` lists them all


class Namer:
    """Enters a sheet's shapes into `claims`, under one name or, for None, under any."""

    def __init__(self, drawing: Drawing, number: int, screen: Screen, claims: Claims, name: str | None) -> None:
        self.name = name
        self.drawing, self.number, self.screen, self.claims = drawing, number, screen, claims
        self.drawn: Designs = screen.drawn
        self.taken = np.zeros(len(self.drawn.places.pieces))  # 1 for each piece of ink that has its name
        self.partial: list[tuple[int, Verdict]] = []  # named, but with more ink in it than the grouping gave it

    def count_steps(self) -> Steps[None]:
        """Best first, and lazily: a shape gets its close look only when no named one has taken its ink."""
        screen, drawn, name = self.screen, self.drawn, self.name
        hope = screen.expected.min(axis=1)
        chance = (FRAGMENT + ONCE / drawn.counts) * (1 - drawn.wholeness)
        hopeful = (hope + chance < NAMED) & ((hope < screen.plain) | (drawn.detail > PLAIN_DETAIL))
        hopeful &= ~drawn.traits.is_row
        if name is not None:
            hopeful &= np.array([design.name == name for design in screen.library.designs])[screen.nearest].any(axis=1)
        queue = [(self._rank(index, hope[index]), index) for index in np.flatnonzero(hopeful).tolist()]
        heapq.heapify(queue)
        verdicts: dict[int, Verdict] = {}
        total = len(queue)
        while queue:
            _, index = heapq.heappop(queue)
            if not self._has_free_copy(index):
                continue
            if index not in verdicts:
                verdicts[index] = verdict = screen.verdict(index)
                if verdict.design and verdict.distance < NAMED:
                    heapq.heappush(queue, (self._rank(index, verdict.distance), index))
            else:
                yield from self._claim_steps(index, verdicts[index])
            yield Progress("Naming shapes", 1 - len(queue) / total)

    def offer_steps(self) -> Steps[None]:
        """What repeats and is left, with a guess at its name, or as unknown."""
        chosen = yield from usefulness(self.drawing.sheets[self.number])
        left = (index for index in chosen if self.drawn.detail[index] >= LEAST_DETAIL and self._has_free_copy(index))
        for done, index in enumerate(itertools.islice(left, MOST_OFFERED)):
            yield Progress("Looking at what is left", done / MOST_OFFERED)
            verdict = self.screen.verdict(index)
            if verdict.design and self.name in (None, verdict.design.name):
                yield from self._claim_steps(index, verdict)
            elif self.name is None:
                self._enter(index, self._as_grouped(index), verdict)
        for index, verdict in self.partial:
            self._enter(index, self._as_grouped(index), verdict)

    def _rank(self, index: int, distance: float) -> float:
        """Lower goes first. Of shapes that are as good as copies, the fullest wins: a NAND gate is no AND gate."""
        doubt = max(distance - SAME, 0) * (2 - self.drawn.wholeness[index])
        design = self.screen.library.designs[self.screen.nearest[index, 0]]
        return float(doubt + (design.name in SETS) - FULLER * np.log(self.drawn.examples.moments.length[index]))

    def _has_free_copy(self, index: int) -> bool:
        own = self.drawn.copies(index)
        places = self.drawn.places[own]
        taken = places.total(self.taken * places.pieces.moments.length) / self.drawn.examples.moments.length[index]
        for place in own[taken <= MOST_SHARED]:
            if self.claims.is_free(probes_of(self._ink_at(place))):
                return True
            self.taken[self.drawn.places[place[None]].members] = 1
        return False

    def _claim_steps(self, index: int, verdict: Verdict) -> Steps[None]:
        copies = yield from design_copies_steps(self.drawing, self.number, index, self.number)
        self._enter(index, counted(copies), verdict)
        if not counted(copies):
            self.partial.append((index, replace(verdict, distance=max(verdict.distance, NAMED))))

    def _as_grouped(self, index: int) -> list[Match]:
        """The places that the grouping met. That is enough to point at a shape, and costs no search."""
        sheet, inks = self.drawing.sheets[self.number], map(self._ink_at, self.drawn.copies(index))
        return [Match(self.number, sheet.flip(ink.box), 1, "match", 0, Pose(), ink) for ink in inks]

    def _ink_at(self, place: int) -> Ink:
        places, pieces = self.drawn.places, self.drawn.places.pieces
        members = places.members[places.starts[place] :][: places.sizes[place]]
        return pieces.ink[ranges(pieces.first[members], pieces.counts[members])[1]]

    def _enter(self, index: int, copies: list[Match], verdict: Verdict) -> None:
        design, distance = verdict.design, verdict.distance
        if design is None:
            name, doubt = UNKNOWN, "Not in the library. Box one to count it."
        elif design.literal:
            name, doubt = design.name, "Like your symbol, but not a copy of it"
        else:
            name, doubt = design.name, "" if distance < NAMED else "Only roughly like that symbol"
        status: Status = "review" if doubt else "match"
        score = COUNTED ** (1 + distance / NAMED if doubt else distance / NAMED)
        won = self.claims.enter(
            [
                replace(
                    m,
                    name=name,
                    design=self.claims.number(index, m.design),
                    score=min(m.score, score),
                    status=status,
                    doubt=doubt,
                )
                for m in copies
            ]
        )
        if len(won) >= self.drawn.counts[index]:  # saves asking the claims about each place
            self.taken[self.drawn.places[self.drawn.copies(index)].members] = 1


def namer_steps(
    drawing: Drawing, number: int, library: Library, claims: Claims, name: str | None
) -> Steps[Namer | None]:
    """None for a sheet with no shapes on it."""
    drawn = yield from designs((yield from drawing.open(number)))
    return (
        Namer(drawing, number, (yield from screen_steps(drawn, library.forms, name)), claims, name)
        if len(drawn)
        else None
    )
