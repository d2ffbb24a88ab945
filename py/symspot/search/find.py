"""Searching a drawing for a query."""

from collections.abc import Sequence
from typing import Literal

from symspot.drawing import Drawing
from symspot.search.exact import USUAL_SIZES, search_steps
from symspot.search.match import Match
from symspot.search.prepared import prepared
from symspot.search.query import Query
from symspot.steps import Progress, Steps, drain

Method = Literal["verified", "signature"]


def prepare_steps(drawing: Drawing, sheets: Sequence[int] | None = None) -> Steps[None]:
    for number in range(len(drawing.labels)) if sheets is None else sheets:
        yield from prepared((yield from drawing.open(number)))


def prepare(drawing: Drawing) -> None:
    """Do now what a first search would have to."""
    drain(prepare_steps(drawing))


def find_steps(
    drawing: Drawing, query: Query, sheets: Sequence[int] | None = None, method: Method = "verified"
) -> Steps[list[Match]]:
    numbers = range(len(drawing.labels)) if sheets is None else sheets
    if query.kind == "sketch" and method == "verified":
        from symspot.search.sketch import find_sketch_steps

        return (yield from find_sketch_steps(drawing, query, sheets))
    found: list[Match] = []
    for done, number in enumerate(numbers, 1):
        sheet = yield from drawing.open(number)
        if method == "signature":
            from symspot.search.by_signature import probable_steps

            matches = yield from probable_steps(sheet, number, query.ink)
        else:
            example = query.example
            sizes = USUAL_SIZES if query.kind == "box" else None
            matches = (yield from search_steps(sheet, example, sizes)).matches(sheet, number)
        found += matches
        yield Progress("Searching", done / len(numbers), tuple(matches))
    return sorted(found, key=lambda match: -match.score)


def find(
    drawing: Drawing, query: Query, sheets: Sequence[int] | None = None, method: Method = "verified"
) -> list[Match]:
    """Every place where the query stands, best first."""
    return drain(find_steps(drawing, query, sheets, method))
