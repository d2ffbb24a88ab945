"""Searches a project's sheets for its items, and turns matches into marks."""

import math
from collections.abc import Sequence
from dataclasses import replace

from symspot.drawing import Drawing, Sheet
from symspot.errors import Error
from symspot.search.exact import USUAL_SIZES
from symspot.search.find import find_steps
from symspot.search.match import Match
from symspot.search.query import Query
from symspot.steps import Progress, Steps, retold
from symspot.takeoff import corrections, traits
from symspot.takeoff.history import History
from symspot.takeoff.project import Files, Finds, Item, Look, Mark, Project, SheetId, Verdict

SAME_SIZE = 0.04  # as a share: more than a redrawn copy differs by, less than one standard size from the next


def search_steps(history: History, files: Files, sheets: Sequence[SheetId] | None = None) -> Steps[list[str]]:
    """Search for every item wherever it has not been searched for yet: on these sheets, in order, or on all.

    Each sheet's marks go into `history.project` as they come, so edits may be made meanwhile, and a cancelled search
    keeps what it has. A sheet that cannot be read stays unsearched, and the result says why.
    """
    sheets = history.project.sheets if sheets is None else sheets
    due = [sheet for sheet in sheets if any(_is_due(item, sheet) for item in history.project.items)]
    problems = []
    for done, sheet in enumerate(due):
        try:
            while item := _next_due(history.project, sheet):
                progress = Progress(f"Counting {item.name}: sheet {done + 1} of {len(due)}", done / len(due))
                yield progress
                drawn, matches = yield from _matches(files, item, sheet, progress)
                if _next_due(history.project, sheet) is item:  # else it was edited meanwhile, and comes round again
                    history.project = history.project.with_item(with_matches(item, sheet, drawn, matches))
                    yield replace(progress, found=(sheet,))
        except Error as error:
            problems.append("{}, sheet {}: {}".format(*history.project.names_of(sheet), error))
    return problems


def with_matches(item: Item, sheet: SheetId, drawn: Sheet, matches: Sequence[tuple[int, Match]]) -> Item:
    """The item with the matches of its examples that had not been searched for on this sheet, each by its number."""
    old, rulings = item.on(sheet), dict(item.rulings)
    sizes = sorted({mark.size for _, mark in item.marks()})
    new = [_mark(item, example, match, drawn, sizes) for example, match in matches]
    new = [replace(mark, verdict=rulings[mark.look]) if mark.look in rulings else mark for mark in new]
    kept = [mark for mark in old.marks if mark.pose and mark.example < old.searched]
    marks = corrections.merged(old.marks, kept + new)
    boxes = [mark.box for mark in marks]
    pens = traits.pens_of(drawn, boxes) if item.split == "pen" else [""] * len(marks)
    sure = [mark.box for mark in marks if mark.sure]  # tagged on their own, so that no near miss takes their tags
    tags = dict(zip(boxes + sure, traits.tags_of(drawn, boxes) + traits.tags_of(drawn, sure), strict=True))
    marks = tuple(replace(mark, tag=tags[mark.box], pen=pen) for mark, pen in zip(marks, pens, strict=True))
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


def search_again(project: Project, item: str) -> Project:
    """Makes every sheet due for the item. Its marks show until new ones come, and its corrections stay."""
    old = project.item(item)
    return project.with_item(replace(old, finds={sheet: replace(f, searched=0) for sheet, f in old.finds.items()}))


def _is_due(item: Item, sheet: SheetId) -> bool:
    lacks_pens = item.split == "pen" and not all(mark.pen for mark in item.on(sheet).marks)
    return lacks_pens or not item.is_searched(sheet)


def _next_due(project: Project, sheet: SheetId) -> Item | None:
    return next((item for item in project.items if _is_due(item, sheet)), None) if sheet in project.sheets else None


def _matches(
    files: Files, item: Item, sheet: SheetId, progress: Progress
) -> Steps[tuple[Sheet, list[tuple[int, Match]]]]:
    drawing = yield from retold(files[sheet.drawing].visible(), lambda _: progress)
    drawn = yield from retold(drawing.open(sheet.number), lambda _: progress)
    matches: list[tuple[int, Match]] = []
    for example in range(item.on(sheet).searched, len(item.examples)):
        found = yield from retold(find_steps(drawing, _query(item, example), [sheet.number]), lambda _: progress)
        matches += [(example, match) for match in found]
    return drawn, matches


def _query(item: Item, example: int) -> Query:
    """An example that stood alone, as in a legend, is searched at every size only until it has a usual copy."""
    query = item.examples[example]
    if not query.alone:
        return query
    poses = [mark.pose for _, mark in item.marks() if mark.pose and mark.sure and mark.example == example]
    return replace(query, alone=sum(USUAL_SIZES[0] <= pose.scale <= USUAL_SIZES[1] for pose in poses) < 2)


def _mark(item: Item, example: int, match: Match, drawn: Sheet, sizes: list[float]) -> Mark:
    """Its size is one of `sizes` if that is close, and is otherwise added to them."""
    x0, y0, x1, y1 = item.examples[example].ink.box
    size = max(x1 - x0, y1 - y0) * match.scale
    usual = next((usual for usual in sizes if math.isclose(usual, size, rel_tol=SAME_SIZE)), None)
    if usual is None:
        sizes.append(size)
    sure = match.status == "match"
    return Mark(drawn.flip(match.box), match.pose, example, match.score, sure, match.doubt, usual or size, match.text)
