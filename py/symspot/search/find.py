"""Searching a drawing for a query."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, get_args

from symspot.drawing import Drawing, Sheet
from symspot.errors import Error
from symspot.search.by_signature import probable_steps
from symspot.search.by_text import copies_by_text_steps
from symspot.search.designs import ready_steps
from symspot.search.exact.search import USUAL_SIZES
from symspot.search.exact.verdict import COUNTED, OTHER_SIZE
from symspot.search.match import Match, counted, elsewhere, renumbered
from symspot.search.preparing.prepared import prepared
from symspot.search.query import Query
from symspot.search.results import Matches
from symspot.search.sketch import find_sketch_steps
from symspot.steps import Progress, Steps, drain

OTHER_SIZE_SCORE = 0.99 * COUNTED  # just short of being counted

Method = Literal["verified", "signature"]
Sheets = Sequence[int] | None  # None for all


def check_method(method: Method) -> None:
    if method not in get_args(Method):
        raise Error(f'There is no method "{method}". The methods are "verified" and "signature".')


def prepare(drawing: Drawing) -> None:
    """Do now what a first search would have to."""
    drain(prepare_steps(drawing))


def prepare_steps(drawing: Drawing, sheets: Sheets = None) -> Steps[None]:
    for number in drawing.distinct() if sheets is None else sheets:
        sheet = yield from drawing.open(number)
        yield from prepared(sheet)
        yield from ready_steps(sheet)


def find(drawing: Drawing, query: Query, sheets: Sheets = None, method: Method = "verified") -> Matches:
    """Every place where the query stands, best first."""
    return Matches(renumbered(drain(find_steps(drawing, query, sheets, method))), drawing)


def find_steps(
    drawing: Drawing, query: Query, sheets: Sheets = None, method: Method = "verified"
) -> Steps[list[Match]]:
    """Each sheet's matches are reported as they come, in `Progress.found`."""
    check_method(method)
    sheets = query.sheets_of(drawing) if sheets is None else sheets
    if method == "signature":
        return (yield from _each_steps(drawing, sheets, lambda sheet, number: probable_steps(sheet, number, query)))
    if query.kind == "sketch":
        return (yield from find_sketch_steps(drawing, query, sheets))
    sizes = USUAL_SIZES if query.kind == "box" else None
    found = yield from _each_steps(drawing, sheets, lambda sheet, n: copies_by_text_steps(sheet, n, query, sizes))
    if query.kind == "box" and all(map(query.is_itself, counted(found))):
        unsure = [number for number in sheets if not query.knows_its_size(drawing.sheets[number])]
        found = _best_first(found + (yield from _other_sizes_steps(drawing, query, found, unsure, lambda match: match)))
    return found


def other_sizes_steps(
    drawing: Drawing, query: Query, found: Sequence[Match], sheets: Sheets = None
) -> Steps[list[Match]]:
    """Copies of a boxed example beyond the sizes that `find` searched. They are offered for review."""

    def offered(match: Match) -> Match:
        return replace(match, status="review", score=match.score * OTHER_SIZE_SCORE, doubt=OTHER_SIZE)

    sheets = query.sheets_of(drawing) if sheets is None else sheets
    return (yield from _other_sizes_steps(drawing, query, found, sheets, offered)) if query.kind == "box" else []


def _other_sizes_steps(
    drawing: Drawing, query: Query, found: Sequence[Match], sheets: Sequence[int], told: Callable[[Match], Match]
) -> Steps[list[Match]]:
    """Copies of unusual sizes that are not yet `found`. Each is reported as `told` makes it."""

    def search(sheet: Sheet, number: int) -> Steps[list[Match]]:
        matches = yield from copies_by_text_steps(sheet, number, query, None)
        new = [m for m in counted(matches) if not USUAL_SIZES[0] <= m.scale <= USUAL_SIZES[1]]
        return [told(match) for match in elsewhere(new, counted(found))]

    return (yield from _each_steps(drawing, sheets, search))


def _each_steps(
    drawing: Drawing, sheets: Sequence[int], search: Callable[[Sheet, int], Steps[list[Match]]]
) -> Steps[list[Match]]:
    found = []
    for done, number in enumerate(sheets, 1):
        matches = yield from search((yield from drawing.open(number)), number)
        found += matches
        yield Progress("Searching", done / len(sheets), tuple(matches))
    return _best_first(found)


def _best_first(matches: list[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: -match.score)
