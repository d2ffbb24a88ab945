"""Naming a sheet's own designs by likeness. The counts are exact, because each drawn design is then searched for."""

import heapq
from dataclasses import replace

import numpy as np

from symspot.drawing import Drawing
from symspot.geometry.arrays import ranges
from symspot.library.library import UNKNOWN, Library
from symspot.library.naming import GUESSED, NAMED, Screen, Verdict, screen_steps
from symspot.library.rivalry import Claims, probes_of
from symspot.search.designs import Designs, designs
from symspot.search.designs.copies import design_copies_steps
from symspot.search.discover import symbols
from symspot.search.exact import COUNTED
from symspot.steps import Progress, Steps

# Soft distances.
FULLER = 0.06  # what it is worth to explain e times as much ink: a double door beats its two leaves
FRAGMENT = 0.03  # against a shape that does not stand apart from the ink around it
ONCE = 0.04  # against a closer look at a shape that is met once: most are chance meetings of lines

LEAST_DETAIL = 6  # lines and quarter circles, of a shape that is worth offering
MOST_OFFERED = 10  # repeated shapes, the most useful first; `discover` lists them all


class Namer:
    def __init__(self, drawing: Drawing, number: int, screen: Screen, claims: Claims) -> None:
        self.drawing, self.number, self.screen, self.claims = drawing, number, screen, claims
        self.drawn: Designs = screen.drawn
        self.taken = np.zeros(len(self.drawn.places.pieces))  # 1 for each piece of ink that has its name

    def count_steps(self, name: str | None) -> Steps[None]:
        """Best first, and lazily: a shape gets its close look only when no named one has taken its ink."""
        screen, drawn = self.screen, self.drawn
        hope = screen.expected.min(axis=1)
        hopeful = (
            (hope + FRAGMENT * (1 - drawn.wholeness) + ONCE / drawn.counts < NAMED)
            & (hope < screen.plain)
            & ~drawn.is_row
        )
        if name is not None:
            hopeful &= np.array([design.name == name for design in screen.library.designs])[screen.nearest].any(axis=1)
        handicap = FRAGMENT * (1 - drawn.wholeness) - FULLER * np.log(drawn.examples.moments.length)
        queue = [(hope[index] + handicap[index], index) for index in np.flatnonzero(hopeful).tolist()]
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
                    heapq.heappush(queue, (verdict.distance + handicap[index], index))
            else:
                yield from self._claim_steps(index, verdicts[index])
            yield Progress("Naming shapes", 1 - len(queue) / total)

    def offer_steps(self, name: str | None) -> Steps[None]:
        """What repeats and is left, with a guess at its name, or as unknown."""
        screen, offered = self.screen, 0
        for index in (yield from symbols(self.drawing.sheets[self.number])):
            if offered == MOST_OFFERED:
                break
            if self.drawn.detail[index] < LEAST_DETAIL or not self._has_free_copy(index):
                continue
            if name is None or any(screen.library.designs[n].name == name for n in screen.nearest[index]):
                verdict = screen.verdict(index)
                if name is None or (verdict.design and verdict.design.name == name and verdict.distance < GUESSED):
                    yield from self._claim_steps(index, verdict)
                    offered += 1
                yield Progress("Looking at what is left", offered / MOST_OFFERED)

    def _has_free_copy(self, index: int) -> bool:
        places, pieces = self.drawn.places[self.drawn.copies(index)], self.drawn.places.pieces
        taken = places.total(self.taken * places.pieces.moments.length) / self.drawn.examples.moments.length[index]
        free = np.flatnonzero(taken < 0.5)
        for place in free:
            members = places[place[None]].members
            if self.claims.is_free(probes_of(pieces.ink[ranges(pieces.first[members], pieces.counts[members])[1]])):
                return True
            self.taken[members] = 1
        return False

    def _claim_steps(self, index: int, verdict: Verdict) -> Steps[None]:
        design = verdict.design
        copies = yield from design_copies_steps(self.drawing, self.number, index, self.number)
        if design is None or verdict.distance >= GUESSED:
            name, doubt = UNKNOWN, "It repeats, but the library has nothing like it."
        elif design.literal:
            name, doubt = design.name, "It looks like your symbol, but is not a copy of it."
        else:
            name, doubt = design.name, "" if verdict.distance < NAMED else "It is only roughly like that symbol."
        likeness = max(1 - (1 - COUNTED) * verdict.distance / NAMED, 0)
        self.claims.enter(
            [
                replace(
                    copy,
                    name=name,
                    score=min(copy.score, likeness, COUNTED * 0.99 if doubt else 1),
                    status="review" if doubt else "match",
                    doubt=doubt,
                )
                for copy in copies
                if copy.status == "match"
            ]
        )
        self.taken[self.drawn.places[self.drawn.copies(index)].members] = 1


def alike_steps(drawing: Drawing, number: int, library: Library, claims: Claims, name: str | None) -> Steps[None]:
    """Enter into `claims` what looks like one name of the library, or like any."""
    drawn = yield from designs((yield from drawing.open(number)))
    if len(drawn):
        namer = Namer(drawing, number, (yield from screen_steps(drawn, library)), claims)
        yield from namer.count_steps(name)
        yield from namer.offer_steps(name)
