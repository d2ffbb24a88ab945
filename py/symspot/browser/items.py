"""The page's calls that make items: from a box, from a search's results, and from discovery.

Those that add give the id of the new item, or "" for several. `joining` names the drawings that join the count too.
"""

import functools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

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
from symspot.takeoff import edits, marking, naming
from symspot.takeoff.project import Document, Project, SheetId
from symspot.takeoff.tally import tally_of

AS_GOOD = 0.01  # of a score: a copy this near the best serves as well as an example
SAME_SYMBOL = 0.85  # intersection over union: a part of a symbol, or one that holds it, overlaps less

Joining = dict[str, int]  # drawings, each with the sheet that the user is working on


@dataclass
class Discovery:
    drawing: str = ""
    groups: list[list[Match]] = field(default_factory=list)

    def group(self, index: int) -> list[Match]:
        if index >= len(self.groups):  # the engine has restarted
            raise Error("This list is out of date. Find the repeated symbols again.")
        return self.groups[index]


@call
def join(session: Session, joining: Joining) -> Steps[None]:
    history_of(session).do("Add a drawing", (yield from _joined(session, joining)))


@call
def add_boxed(session: Session, joining: Joining, drawing: str, sheet: int, query: str, item: str | None) -> Steps[str]:
    """With an `item`, the query becomes another example of it."""
    example = Query.from_json(query)
    history = history_of(session)
    if item:
        history.do("Add an example", edits.add_examples((yield from _joined(session, joining)), item, [example]))
        return item
    name = naming.suggest((yield from session.sheet(drawing, sheet)), [example.ink.box], example.ink)
    return _added(session, edits.add_item((yield from _joined(session, joining)), name, [example]))


@call
def add_results(session: Session, joining: Joining, results: str, counted: list[bool]) -> Steps[str]:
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
    project = yield from _joined(session, joining)
    if found.query and found.query.kind != "sketch":
        project = edits.add_item(project, next(iter(names.values())), [found.query])
        judged = list(zip(found.matches, counted, strict=True))
        return _added(session, project.with_item(marking.adopted(project.items[-1], found.drawing, drawing, judged)))
    for name, matches in sorted(named.items(), key=lambda entry: -len(entry[1])):
        designs = {match.design: match for match in reversed(matches)}
        project = edits.add_item(project, names[name], [Query.from_match(drawing, match) for match in designs.values()])
    return _added(session, project)


@call
def discover(session: Session, drawing: str, sheets: list[int] | None) -> Steps[int]:
    """Gives the number of groups, which `discovered` then describes."""
    groups = yield from discover_steps((yield from session.drawing(drawing)), sheets)
    discovery = session.state(Discovery)
    discovery.drawing, discovery.groups = drawing, [_squarest_first(group) for group in groups]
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
def add_discovered(session: Session, joining: Joining, group: int) -> Steps[str]:
    discovery = session.state(Discovery)
    matches = discovery.group(group)
    name = yield from _suggested(session, discovery.drawing, matches)
    example = Query.from_match((yield from session.drawing(discovery.drawing)), matches[0])
    return _added(session, edits.add_item((yield from _joined(session, joining)), name, [example]))


def _squarest_first(group: list[Match]) -> list[Match]:
    """The first copy becomes the item's example, and its thumbnails stand as that does."""

    def squareness(match: Match) -> float:
        lines = match.pose(match.model.end) - match.pose(match.model.start)
        return round(float(np.average(np.cos(4 * np.angle(lines)), weights=abs(lines))), 2)

    first = max((match for match in group if match.score >= group[0].score - AS_GOOD), key=squareness)
    return [first, *(match for match in group if match is not first)]


def _counted_as(project: Project, drawing: str, sheet: Sheet, group: Sequence[Match]) -> str:
    """The name of the item that counts most of a group's copies on its first sheet already, if one does."""
    boxes = [sheet.flip(match.box) for match in group if match.sheet == group[0].sheet]
    entries = [e for e in tally_of(project, SheetId(drawing, group[0].sheet)).entries if e.line.state != "offered"]
    _, same = overlaps(boxes, [entry.mark.box for entry in entries], SAME_SYMBOL)
    owners = Counter(entries[index].line.item for index in same).most_common(1)
    return project.item(owners[0][0]).name if owners and 2 * owners[0][1] > len(boxes) else ""


def _suggested(session: Session, drawing: str, matches: Sequence[Match]) -> Steps[str]:
    first = matches[0]
    sheet = yield from session.sheet(drawing, first.sheet)
    return naming.suggest(sheet, [sheet.flip(m.box) for m in matches if m.sheet == first.sheet], first.model)


def _joined(session: Session, joining: Joining) -> Steps[Project]:
    documents = []
    for drawing, sheet in joining.items():
        documents.append(Document.of(drawing, (yield from session.drawing(drawing)), sheet))
    return functools.reduce(edits.add_document, documents, history_of(session).project)


def _added(session: Session, project: Project) -> str:
    history = history_of(session)
    item, *more = project.items[len(history.project.items) :]
    history.do(f"Add {len(more) + 1} items" if more else f"Add {item.name}", project)
    return "" if more else item.id
