"""The page's calls that make items: from a box, from a search's results, and from discovery.

Each gives the id of the last item that it made, and `documents` are the drawings that join the count with it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from symspot.browser import figures
from symspot.browser.calls import call
from symspot.browser.session import Session
from symspot.browser.takeoff import history_of
from symspot.drawing import Sheet
from symspot.errors import Error
from symspot.geometry.overlap import overlaps
from symspot.search.discover import discover_steps
from symspot.search.match import Match
from symspot.search.query import Query
from symspot.steps import Progress, Steps
from symspot.takeoff import edits, naming, searching
from symspot.takeoff.project import Document, Project, SheetId
from symspot.takeoff.records import converter
from symspot.takeoff.tally import tally_of

SAME_SYMBOL = 0.85  # intersection over union: a part of a symbol, or one that holds it, overlaps less

Documents = list[dict[str, Any]]


@dataclass
class Discovery:
    drawing: str = ""
    groups: list[list[Match]] = field(default_factory=list)

    def group(self, index: int) -> list[Match]:
        if index >= len(self.groups):  # the engine has restarted
            raise Error("This list is out of date. Find the repeated symbols again.")
        return self.groups[index]


@call
def add_boxed(
    session: Session, documents: Documents, drawing: str, sheet: int, query: str, item: str | None
) -> Steps[str]:
    """With an `item`, the query becomes another example of it."""
    example = Query.from_json(query)
    history = history_of(session)
    if item:
        history.do("Add an example", edits.add_examples(_joined(history.project, documents), item, [example]))
        return item
    name = naming.suggest((yield from session.sheet(drawing, sheet)), [example.ink.box], example.ink)
    return _added(session, edits.add_item(_joined(history.project, documents), name, [example]))


@call
def add_results(session: Session, documents: Documents, results: str, counted: list[bool]) -> Steps[str]:
    """An item for each name among the matches that the user counts."""
    found = session.found(results)
    chosen = [match for match, on in zip(found.matches, counted, strict=True) if on]
    if not chosen:
        raise Error("None of these matches is counted. Switch on those that the item is to have.")
    drawing = yield from session.drawing(found.drawing)
    named: dict[str, list[Match]] = {}
    for match in chosen:
        named.setdefault(match.name, []).append(match)
    names = {}
    for name, matches in named.items():
        names[name] = name[:1].upper() + name[1:] or (yield from _suggested(session, found.drawing, matches))
    project = _joined(history_of(session).project, documents)
    if found.query and found.query.kind != "sketch":
        project = edits.add_item(project, next(iter(names.values())), [found.query])
        judged = list(zip(found.matches, counted, strict=True))
        return _added(session, project.with_item(searching.adopted(project.items[-1], found.drawing, drawing, judged)))
    for name, matches in named.items():
        designs = {match.design: match for match in reversed(matches)}
        project = edits.add_item(project, names[name], [_query_of(drawing, match) for match in designs.values()])
    return _added(session, project)


@call
def discover(session: Session, drawing: str, sheets: list[int] | None) -> Steps[int]:
    """Gives the number of groups, which `discovered` then describes."""
    groups = yield from discover_steps((yield from session.drawing(drawing)), sheets)
    discovery = session.state(Discovery)
    discovery.drawing, discovery.groups = drawing, groups
    return len(groups)


@call
def discovered(session: Session, first: int, most: int) -> Steps[list[dict[str, Any]]]:
    discovery = session.state(Discovery)
    described = []
    for group in discovery.groups[first : first + most]:
        sheet = yield from session.sheet(discovery.drawing, group[0].sheet)
        figure = yield from figures.of_match(sheet, group[0])
        item = _counted_as(history_of(session).project, discovery.drawing, sheet, group)
        described.append({"figure": figure, "count": sum(match.status == "match" for match in group), "item": item})
        yield Progress("Drawing the symbols", len(described) / most)
    return described


@call
def names(session: Session, groups: list[int]) -> Steps[None]:
    """Reports each group's suggested name as it comes, since the library takes longer than the pictures."""
    discovery = session.state(Discovery)
    for group in groups:
        name = yield from _suggested(session, discovery.drawing, discovery.group(group))
        yield Progress("Naming the symbols", found=((group, name),) if name else ())


@call
def add_discovered(session: Session, documents: Documents, group: int) -> Steps[str]:
    discovery = session.state(Discovery)
    matches = discovery.group(group)
    name = yield from _suggested(session, discovery.drawing, matches)
    example = _query_of((yield from session.drawing(discovery.drawing)), matches[0])
    return _added(session, edits.add_item(_joined(history_of(session).project, documents), name, [example]))


def _counted_as(project: Project, drawing: str, sheet: Sheet, group: Sequence[Match]) -> str:
    """The name of the item that counts most of a group's copies on its first sheet already, if one does."""
    boxes = [sheet.flip(match.box) for match in group if match.sheet == group[0].sheet]
    entries = [e for e in tally_of(project, SheetId(drawing, group[0].sheet)).entries if e.line.state != "offered"]
    _, same = overlaps(boxes, [entry.mark.box for entry in entries], SAME_SYMBOL)
    owners = Counter(entries[index].line.item for index in same).most_common(1)
    return project.item(owners[0][0]).name if owners and 2 * owners[0][1] > len(boxes) else ""


def _query_of(_: object, match: Match) -> Query:
    return replace(Query.from_ink(match.model.moved(match.pose), "box"), text=match.text)


def _suggested(session: Session, drawing: str, matches: Sequence[Match]) -> Steps[str]:
    first = matches[0]
    sheet = yield from session.sheet(drawing, first.sheet)
    return naming.suggest(sheet, [sheet.flip(m.box) for m in matches if m.sheet == first.sheet], first.model)


def _joined(project: Project, documents: Documents) -> Project:
    for document in converter.structure(documents, list[Document]):
        project = edits.add_document(project, document)
    return project


def _added(session: Session, project: Project) -> str:
    history_of(session).do(f"Add {project.items[-1].name}", project)
    return project.items[-1].id
