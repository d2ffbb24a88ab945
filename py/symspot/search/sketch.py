"""Searching by likeness: rank a drawing's designs against a sketch, then find the exact copies of the best."""

from collections.abc import Sequence
from dataclasses import replace

from symspot.drawing import Drawing
from symspot.ink.segments import Ink
from symspot.search.designs import designs
from symspot.search.designs.copies import design_copies_steps, elsewhere
from symspot.search.exact import COUNTED
from symspot.search.match import Match
from symspot.search.query import Query
from symspot.search.resemblance import ranked
from symspot.search.soft.compare import UNLIKE, Likeness
from symspot.steps import Progress, Steps

GALLERY = 6
MARGIN = 0.15


def find_sketch_steps(drawing: Drawing, query: Query, sheets: Sequence[int] | None = None) -> Steps[list[Match]]:
    """The copies of the design most like a sketch, then those of other designs for review. Empty if none is like it."""
    return (yield from _gallery_steps(drawing, query.ink, sheets))


def similar_steps(drawing: Drawing, match: Match, sheets: Sequence[int] | None = None) -> Steps[list[Match]]:
    """The same for a match in place of a sketch: every kind of door, from one door."""
    return (yield from _gallery_steps(drawing, match.model, sheets))


def _gallery_steps(drawing: Drawing, ink: Ink, sheets: Sequence[int] | None) -> Steps[list[Match]]:
    numbers = range(len(drawing.labels)) if sheets is None else sheets
    alike: list[tuple[Likeness, int]] = []
    for done, number in enumerate(numbers):
        found = yield from designs((yield from drawing.open(number)))
        yield Progress("Comparing shapes", done / len(numbers))
        alike += [(like, number) for like in ranked(ink, found) if like.distance < UNLIKE]
    alike.sort(key=lambda entry: entry[0].distance)
    taken: dict[int, list[Match]] = {number: [] for number in numbers}
    gallery: list[Match] = []
    near: list[Match] = []
    ids: dict[tuple[int, int], int] = {}
    shown = 0
    for like, home in alike:
        if shown == GALLERY or like.distance > alike[0][0].distance + MARGIN:
            break
        sheet = drawing.sheets[home]
        found = yield from designs(sheet)
        own = found.ink(like.index)
        if not elsewhere([Match(home, sheet.flip(own.box), 1, "match", 0, like.pose, own)], taken[home]):
            continue
        new = []
        for number in numbers:
            matches = elsewhere((yield from design_copies_steps(drawing, home, like.index, number)), taken[number])
            taken[number] += matches
            new += [m for m in matches if m.status == "match"]
            if not shown: near += [m for m in matches if m.status != "match"]
        for m in new:
            design = ids.setdefault((shown, m.design), len(ids))
            gallery.append(replace(m, design=design, status="review", score=COUNTED * like.score / alike[0][0].score * .999) if shown else replace(m, design=design))
        shown += bool(new)
    near = [replace(m, score=m.score * .5, design=len(ids)) for number in numbers for m in elsewhere([m for m in near if m.sheet == number], taken[number])]
    return sorted(gallery + near, key=lambda m: -m.score)
