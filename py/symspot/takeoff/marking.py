"""Turns a search's matches into an item's marks."""

import math
from collections.abc import Sequence
from dataclasses import replace

from symspot.drawing import Drawing, Sheet
from symspot.search.match import Match
from symspot.takeoff import corrections, traits
from symspot.takeoff.project import Finds, Item, Look, Mark, SheetId, Split, Verdict

SAME_SIZE = 0.04  # as a share: more than a redrawn copy differs by, less than one standard size from the next


def with_matches(item: Item, sheet: SheetId, drawn: Sheet, matches: Sequence[tuple[int, Match]]) -> Item:
    """The item with the matches of its examples that had not been searched for on this sheet, each by its number."""
    old, rulings = item.on(sheet), dict(item.rulings)
    sizes = sorted({mark.size for _, mark in item.marks()})
    new = [_mark(item, example, match, drawn, sizes) for example, match in matches]
    new = [replace(mark, verdict=rulings[mark.look]) if mark.look in rulings else mark for mark in new]
    kept = [mark for mark in old.marks if mark.pose and mark.example < old.searched]
    marks = _with_traits(corrections.merged(old.marks, kept + new), drawn, item.split)
    return item.with_finds(sheet, Finds(marks, len(item.examples), drawn.y_up))


def adopted(item: Item, id: str, drawing: Drawing, judged: Sequence[tuple[Match, bool]]) -> Item:
    """A new item with the matches of a search that is done, and whether the user counts each.

    Where the user has overruled the search on all copies of a design, that holds on sheets searched later too.
    """
    for number in sorted({match.sheet for match, _ in judged}):
        sheet, drawn = SheetId(id, number), drawing.sheets[number]
        own = [(match, on) for match, on in judged if match.sheet == number]
        item = with_matches(item, sheet, drawn, [(0, match) for match, _ in own])
        overruled = {drawn.flip(match.box) for match, on in own if on != (match.status == "match")}
        marks = tuple(
            replace(mark, verdict="rejected" if mark.sure else "accepted") if mark.box in overruled else mark
            for mark in item.on(sheet).marks
        )
        item = item.with_finds(sheet, replace(item.on(sheet), marks=marks))
    verdicts: dict[Look, set[Verdict]] = {}
    for _, mark in item.marks():
        verdicts.setdefault(mark.look, set()).add(mark.verdict)
    whole = [(look, given.pop()) for look, given in verdicts.items() if given in ({"accepted"}, {"rejected"})]
    return replace(item, rulings=tuple(whole))


def _with_traits(marks: Sequence[Mark], drawn: Sheet, split: Split) -> tuple[Mark, ...]:
    """With their tags, and with their pens if those are needed, since they take longer."""
    boxes = [mark.box for mark in marks]
    pens = traits.pens_of(drawn, boxes) if split == "pen" else [""] * len(marks)
    sure = [mark.box for mark in marks if mark.sure]  # tagged on their own, so that no near miss takes their tags
    tags = dict(zip(boxes + sure, traits.tags_of(drawn, boxes) + traits.tags_of(drawn, sure), strict=True))
    return tuple(replace(mark, tag=tags[mark.box], pen=pen) for mark, pen in zip(marks, pens, strict=True))


def _mark(item: Item, example: int, match: Match, drawn: Sheet, sizes: list[float]) -> Mark:
    """Its size is one of `sizes` if that is close, and is otherwise added to them."""
    x0, y0, x1, y1 = item.examples[example].ink.box
    size = max(x1 - x0, y1 - y0) * match.scale
    usual = next((usual for usual in sizes if math.isclose(usual, size, rel_tol=SAME_SIZE)), None)
    if usual is None:
        sizes.append(size)
    return Mark(
        box=drawn.flip(match.box),
        pose=match.pose,
        example=example,
        score=match.score,
        sure=match.status == "match",
        doubt=match.doubt,
        size=usual or size,
        resized=round(abs(math.log(match.scale)) / SAME_SIZE),
        text=match.text,
    )
