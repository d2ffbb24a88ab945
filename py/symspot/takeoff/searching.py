"""Searches a project's sheets for its items."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from symspot.drawing import Sheet
from symspot.errors import Error
from symspot.search.exact.search import USUAL_SIZES
from symspot.search.find import find_steps, other_sizes_steps
from symspot.search.match import Match
from symspot.search.query import Query
from symspot.steps import Progress, Steps, retold
from symspot.takeoff.history import History
from symspot.takeoff.marking import with_matches
from symspot.takeoff.project import Files, Item, Project, SheetId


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
                drawn, matches = yield from retold(_matches_steps(files, item, sheet), _held_at(progress))
                if _next_due(history.project, sheet) is item:  # else it was edited meanwhile, and comes round again
                    history.project = history.project.with_item(with_matches(item, sheet, drawn, matches))
                    yield replace(progress, found=(sheet,))
        except Error as error:
            problems.append("{}, sheet {}: {}".format(*history.project.names_of(sheet), error))
    return problems


def _is_due(item: Item, sheet: SheetId) -> bool:
    lacks_pens = item.split == "pen" and not all(mark.pen for mark in item.on(sheet).marks)
    return lacks_pens or not item.is_searched(sheet)


def _next_due(project: Project, sheet: SheetId) -> Item | None:
    return next((item for item in project.items if _is_due(item, sheet)), None) if sheet in project.sheets else None


def _matches_steps(files: Files, item: Item, sheet: SheetId) -> Steps[tuple[Sheet, list[tuple[int, Match]]]]:
    """The sheet, and the matches of the examples that are due on it, each with its example's number."""
    drawing = yield from files[sheet.drawing].visible()
    drawn = yield from drawing.open(sheet.number)
    matches: list[tuple[int, Match]] = []
    for example in range(item.on(sheet).searched, len(item.examples)):
        query = _query(item, example)
        found = yield from find_steps(drawing, query, [sheet.number])
        if item.other_sizes:
            found += yield from other_sizes_steps(drawing, query, found, [sheet.number])
        matches += [(example, match) for match in found]
    return drawn, matches


def _held_at(progress: Progress) -> Callable[[Progress], Progress]:
    return lambda _: progress


def _query(item: Item, example: int) -> Query:
    """An example that stood alone, as in a legend, is searched at every size only until it has a usual copy."""
    query = item.examples[example]
    if not query.alone:
        return query
    poses = [mark.pose for _, mark in item.marks() if mark.pose and mark.sure and mark.example == example]
    usual = sum(USUAL_SIZES[0] <= pose.scale <= USUAL_SIZES[1] for pose in poses)
    return replace(query, alone=usual <= 1)  # one is the example itself
