"""Searching by likeness: rank a drawing's designs against a sketch, then find the exact copies of the best."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from symspot.drawing import Drawing
from symspot.ink.segments import Ink
from symspot.search.designs import designs
from symspot.search.designs.copies import everywhere_steps, is_among
from symspot.search.designs.nesting import fuller_than
from symspot.search.exact.verdict import COUNTED
from symspot.search.match import Match, counted, elsewhere
from symspot.search.query import Query
from symspot.search.resemblance import ranked
from symspot.search.soft.compare import UNLIKE, Likeness
from symspot.search.soft.meaning import Meaning
from symspot.steps import Progress, Steps

SKETCH_GALLERY, SIMILAR_GALLERY = 5, 12  # designs
RIVAL, MARGIN = 2.0, 0.12  # a rival is at most this many times as far as the best design, and this much farther
NEAR = 0.1  # but this distance is never too far for a sketch
SIMILAR = 0.35  # nor this for "More like this", where the best is the symbol itself
SURE, HOPELESS = 0.4, 0.52  # see `Meaning.doubt`: a design is counted up to the one, and offered up to the other
SCRAP = 3  # segments: no rival to a much richer design, and found all over a sheet at great cost
FULLER = 3  # designs tried in place of one that never stands by itself
SAME_PLACE = 0.25  # intersection over union: low, because one symbol comes with and without its leads
SLACK = 0.05  # of a box's size: what may stick out of a box that holds it
ANOTHER = "Another design that looks similar."
FAINT = "It is only a little like the sketch."


@dataclass(frozen=True)
class _Candidate:
    like: Likeness
    sheet: int
    is_sure: bool
    stands_in: bool = False  # for the design that was found alike


def find_sketch_steps(drawing: Drawing, query: Query, sheets: Sequence[int] | None = None) -> Steps[list[Match]]:
    """The copies of the design most like a sketch, then those of other designs for review. Empty if none is like it."""
    numbers = drawing.distinct() if sheets is None else sheets
    return (yield from _gallery_steps(drawing, query.ink, numbers, SKETCH_GALLERY, NEAR))


def similar_steps(drawing: Drawing, match: Match, sheets: Sequence[int] | None = None) -> Steps[list[Match]]:
    """The same for a match in place of a sketch: every kind of door, from one door."""
    numbers = drawing.distinct(match.sheet) if sheets is None else sheets
    return (yield from _gallery_steps(drawing, match.model, numbers, SIMILAR_GALLERY, SIMILAR))


def _gallery_steps(drawing: Drawing, ink: Ink, numbers: Sequence[int], most: int, near: float) -> Steps[list[Match]]:
    """Each place goes to the best design that has a copy there. The near misses of the very best come last."""
    taken: list[Match] = []
    near_misses: list[Match] = []
    shown, farthest = 0, UNLIKE
    waiting = deque((yield from _candidates_steps(drawing, ink, numbers)))
    while waiting:
        candidate = waiting.popleft()
        like, home = candidate.like, candidate.sheet
        if shown == most or like.distance > farthest:
            break
        if taken and not (yield from _is_rival_steps(drawing, candidate, taken)):
            continue
        matches = yield from everywhere_steps(drawing, home, like.index, numbers)
        matches = [replace(match, design=shown) for match in elsewhere(matches, taken, SAME_PLACE)]
        if not (copies := counted(matches)):
            if matches and not shown and not candidate.stands_in:
                waiting.extendleft(reversed((yield from _fuller_steps(drawing, candidate))))
            continue
        offered = COUNTED * like.score
        if shown or not candidate.is_sure:
            copies = [replace(m, status="review", score=offered, doubt=ANOTHER if shown else FAINT) for m in copies]
        if not shown:
            farthest = max(min(RIVAL * like.distance, like.distance + MARGIN), near)
            near_misses = [replace(m, score=m.score * offered / 2) for m in matches if m.status == "review"]
        taken += copies
        shown += 1
        yield Progress("Counting", shown / most, tuple(copies))
    rivals = [match for match in taken if match.design]
    return sorted(taken + elsewhere(near_misses, rivals, SAME_PLACE), key=lambda match: -match.score)


def _is_rival_steps(drawing: Drawing, candidate: _Candidate, taken: list[Match]) -> Steps[bool]:
    """Whether a design is worth a search: it is no scrap, and its example neither is nor holds one of `taken`."""
    home, design = candidate.sheet, candidate.like.index
    sheet = drawing.sheets[home]
    ink = (yield from designs(sheet)).ink(design)
    if len(ink) <= SCRAP < len(taken[0].model) / 2:
        return False
    boxes = np.array([sheet.flip(match.box) for match in taken if match.sheet == home]).reshape(-1, 4)
    inward = (boxes - ink.box) * (1, 1, -1, -1)
    is_held = (inward > -SLACK * (boxes[:, 2:] - boxes[:, :2]).max(axis=1, keepdims=True)).all(axis=1)
    return not is_held.any() and not (yield from is_among(drawing, home, design, taken, SAME_PLACE))


def _candidates_steps(drawing: Drawing, ink: Ink, numbers: Sequence[int]) -> Steps[list[_Candidate]]:
    """Best first."""
    candidates, meaning = [], Meaning(ink)
    for done, number in enumerate(numbers):
        found = yield from designs((yield from drawing.open(number)))
        yield Progress("Comparing shapes", done / len(numbers))
        judged = [(like, meaning.doubt(like)) for like in ranked(ink, found)]
        candidates += [_Candidate(like, number, doubt < SURE) for like, doubt in judged if doubt < HOPELESS]
    return sorted(candidates, key=lambda candidate: candidate.like.distance)


def _fuller_steps(drawing: Drawing, candidate: _Candidate) -> Steps[list[_Candidate]]:
    """What a design is drawn as if it always has more to it: a bare valve as a ball valve and a control valve."""
    found = yield from designs(drawing.sheets[candidate.sheet])
    fuller = fuller_than(found, candidate.like.index)[:FULLER]
    return [replace(candidate, like=replace(candidate.like, index=design), stands_in=True) for design in fuller]
