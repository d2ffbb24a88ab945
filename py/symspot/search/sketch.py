"""Searching by likeness: rank a drawing's designs against a sketch, then find the exact copies of the best."""

from collections.abc import Sequence
from dataclasses import replace

from symspot.drawing import Drawing
from symspot.ink.segments import Ink
from symspot.search.designs import designs
from symspot.search.designs.copies import counted, elsewhere, everywhere_steps, is_among
from symspot.search.match import Match
from symspot.search.query import Query
from symspot.search.resemblance import ranked
from symspot.search.soft.compare import UNLIKE, Likeness
from symspot.search.verdict import COUNTED
from symspot.steps import Progress, Steps

SKETCH_GALLERY, SIMILAR_GALLERY = 5, 12  # designs
RIVAL = 2.0  # a design more than this many times as far as the best is no rival to it
NEAR = 0.1  # but this distance is never too far for a sketch
SIMILAR = 0.35  # nor this for "More like this", where the best is the symbol itself
SAME_PLACE = 0.25  # intersection over union: low, because one symbol comes with and without its leads
ANOTHER = "Another design that looks similar."


def find_sketch_steps(drawing: Drawing, query: Query, sheets: Sequence[int] | None = None) -> Steps[list[Match]]:
    """The copies of the design most like a sketch, then those of other designs for review. Empty if none is like it."""
    numbers = drawing.distinct() if sheets is None else sheets
    alike = yield from _alike_steps(drawing, query.ink, numbers)
    return (yield from _gallery_steps(drawing, alike, numbers, SKETCH_GALLERY, NEAR))


def similar_steps(drawing: Drawing, match: Match, sheets: Sequence[int] | None = None) -> Steps[list[Match]]:
    """The same for a match in place of a sketch: every kind of door, from one door."""
    numbers = drawing.distinct(match.sheet) if sheets is None else sheets
    alike = yield from _alike_steps(drawing, match.model, numbers)
    return (yield from _gallery_steps(drawing, alike, numbers, SIMILAR_GALLERY, SIMILAR))


def _alike_steps(drawing: Drawing, ink: Ink, numbers: Sequence[int]) -> Steps[list[tuple[Likeness, int]]]:
    """Designs with their sheets, best first."""
    alike = []
    for done, number in enumerate(numbers):
        found = yield from designs((yield from drawing.open(number)))
        yield Progress("Comparing shapes", done / len(numbers))
        alike += [(like, number) for like in ranked(ink, found) if like.distance < UNLIKE]
    return sorted(alike, key=lambda entry: entry[0].distance)


def _gallery_steps(
    drawing: Drawing, alike: list[tuple[Likeness, int]], numbers: Sequence[int], most: int, near: float
) -> Steps[list[Match]]:
    """Each place goes to the best design that has a copy there. The near misses of the very best come last."""
    taken: list[Match] = []
    near_misses: list[Match] = []
    shown, farthest = 0, UNLIKE
    for like, home in alike:
        if shown == most or like.distance > farthest:
            break
        if (yield from is_among(drawing, home, like.index, taken, SAME_PLACE)):
            continue
        matches = elsewhere((yield from everywhere_steps(drawing, home, like.index, numbers)), taken, SAME_PLACE)
        if not (copies := counted(matches)):
            continue
        if shown:
            score = COUNTED * like.score
            copies = [replace(m, design=shown, status="review", score=score, doubt=ANOTHER) for m in copies]
        else:
            farthest = max(RIVAL * like.distance, near)
            copies = [replace(match, design=0) for match in copies]
            near_misses = [replace(m, design=0, score=m.score / 2) for m in matches if m.status == "review"]
        taken += copies
        shown += 1
        yield Progress("Counting", shown / most, tuple(copies))
    return sorted(taken + elsewhere(near_misses, taken, 0.5), key=lambda match: -match.score)
