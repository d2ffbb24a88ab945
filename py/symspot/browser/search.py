"""The page's calls that make a query and look for it. Places are in sheet coordinates; a `sheet` of None is all."""

from typing import Any

from symspot.browser import figures
from symspot.browser.calls import call
from symspot.browser.results import publish
from symspot.browser.session import Session
from symspot.drawing import Drawing
from symspot.geometry.arrays import Box
from symspot.search.find import Method, find_steps, other_sizes_steps, prepare_steps
from symspot.search.match import Match, counted
from symspot.search.preparing.prepared import prepared
from symspot.search.query import Query
from symspot.search.sketch import similar_steps
from symspot.search.soft.tidy import tidy
from symspot.steps import Progress, Steps, retold

MOST_SWITCHES = 1500  # strokes of an example: any more could not be told apart, let alone clicked
EXAMPLE_FILL = 0.9  # of its picture, which shows no surroundings


def described(query: Query) -> dict[str, Any]:
    """A query as the page holds it. See the Query type in static/find/state.js."""
    description = {"kind": query.kind, "json": query.to_json(), "figure": figures.of_ink(query.ink)}
    if query.kind != "box":
        return description
    frame = figures.framing(query.example.offered.box, EXAMPLE_FILL)
    strokes = None
    if len(query.kept) <= MOST_SWITCHES:
        strokes = [{"lines": figures.segments_of(ink.moved(frame)), "kept": kept} for ink, kept in query.offered]
    return {**description, "lines": figures.segments_of(query.ink), "strokes": strokes, "text": query.text}


@call
def index(session: Session, drawing: str, sheet: int) -> Steps[None]:
    """Do what an exact search needs."""
    yield from prepared((yield from session.sheet(drawing, sheet)))


@call
def prepare(session: Session, drawing: str, sheet: int) -> Steps[None]:
    """Do what any search needs."""
    yield from prepare_steps((yield from session.drawing(drawing)), [sheet])


@call
def box(session: Session, drawing: str, sheet: int, box: Box) -> Steps[dict[str, Any]]:
    opened = yield from session.drawing(drawing)
    in_file = (yield from opened.open(sheet)).flip(box)
    return described((yield from Query.from_box_steps(opened, in_file, sheet)))


@call
def point(session: Session, drawing: str, sheet: int, x: float, y: float, reach: float) -> Steps[dict[str, Any]]:
    opened = yield from session.drawing(drawing)
    in_file = (yield from opened.open(sheet)).flip((x, y, x, y))[:2]
    return described((yield from Query.from_point_steps(opened, in_file, sheet, reach)))


@call
def toggled(_: Session, query: str, stroke: int) -> dict[str, Any]:
    return described(Query.from_json(query).toggled(stroke))


@call
def sketch(_: Session, strokes: list[list[list[float]]]) -> dict[str, Any]:
    query = Query.from_strokes(strokes)
    return {**described(query), "cleaned": tidy(query.strokes)}


@call
def find(session: Session, drawing: str, sheet: int | None, query: str, method: Method) -> Steps[dict[str, Any]]:
    wanted = Query.from_json(query)
    opened = yield from session.drawing(drawing)
    matches = yield from _reported(opened, find_steps(opened, wanted, _sheets(sheet), method))
    verified = method == "verified"
    return (yield from publish(session, drawing, matches, wanted, verified and wanted.kind == "sketch", verified))


@call
def other_sizes(session: Session, results: str, sheet: int | None) -> Steps[dict[str, Any] | None]:
    """The same results, followed by the copies that are much larger or smaller. None if there are none."""
    found = session.found(results)
    assert found.query
    opened = yield from session.drawing(found.drawing)
    more = yield from _reported(opened, other_sizes_steps(opened, found.query, found.matches, _sheets(sheet)))
    return (yield from publish(session, found.drawing, [*found.matches, *more], found.query)) if more else None


@call
def similar(session: Session, results: str, match: int) -> Steps[dict[str, Any]]:
    found = session.found(results)
    example = found.matches[match]
    opened = yield from session.drawing(found.drawing)
    matches = yield from _reported(opened, similar_steps(opened, example, [example.sheet]))
    return (yield from publish(session, found.drawing, matches, gallery=True))


def _sheets(sheet: int | None) -> list[int] | None:
    return None if sheet is None else [sheet]


def _reported(drawing: Drawing, search: Steps[list[Match]]) -> Steps[list[Match]]:
    """The search, reporting a running count and the places of the new matches, so that the page can mark them."""
    count = 0

    def report(step: Progress) -> Progress:
        nonlocal count
        places = [{"sheet": m.sheet, "box": drawing.sheets[m.sheet].flip(m.box)} for m in counted(step.found)]
        count += len(places)
        return Progress(f"{step.label}: {count:,} so far" if count else step.label, step.done, tuple(places))

    return retold(search, report)
