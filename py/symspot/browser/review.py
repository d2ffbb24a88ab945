"""The page's calls for the review grid. See static/takeoff/review.js."""

from typing import Any

import numpy as np

from symspot.browser import figures
from symspot.browser.calls import call
from symspot.browser.session import Session
from symspot.browser.takeoff import history_of
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink
from symspot.search.match import Match
from symspot.steps import Steps
from symspot.takeoff import corrections
from symspot.takeoff.corrections import Place
from symspot.takeoff.project import Item, Mark, SheetId
from symspot.takeoff.records import converter
from symspot.takeoff.tally import entries_of


@call
def marks(session: Session, item: str) -> list[dict[str, Any]]:
    """Conflicts first, and then the least certain. Marks in excluded zones need no review."""
    project = history_of(session).project
    entries = [entry for entry in entries_of(project, project.item(item)) if entry.line.state != "excluded"]
    entries.sort(key=lambda entry: (not entry.line.conflict, round(entry.mark.certainty, 3)))
    return [
        {
            "place": converter.unstructure((line.sheet, mark.box), Place),
            "certainty": mark.certainty,
            "score": mark.score if mark.pose else None,
            "state": line.state,
            "verdict": mark.verdict,
            "doubt": mark.doubt,
            "text": mark.text or mark.tag,
            "rivals": [project.item(rival).name for rival in rivals],
        }
        for mark, line, rivals in entries
    ]


@call
def look_alikes(session: Session, item: str, place: Any) -> Any:
    places = corrections.look_alikes(history_of(session).project, item, converter.structure([place], list[Place])[0])
    return converter.unstructure(places, list[Place])


@call
def pictures(session: Session, item: str, places: Any) -> Steps[list[figures.Figure | None]]:
    own = history_of(session).project.item(item)
    known = {(sheet, mark.box): mark for sheet, mark in own.marks()}
    made = []
    for sheet, box in converter.structure(places, list[Place]):
        mark = known.get((sheet, box))
        made.append((yield from _picture(session, own, sheet, mark)) if mark else None)
    return made


def _picture(session: Session, item: Item, sheet: SheetId, mark: Mark) -> Steps[figures.Figure]:
    drawn = yield from session.sheet(*sheet)
    if mark.pose:
        ink = item.examples[mark.example].ink
        match = Match(
            sheet.number, drawn.flip(mark.box), mark.score, "match" if mark.sure else "review", 0, mark.pose, ink
        )
        return (yield from figures.of_match(drawn, match))
    x0, y0, x1, y1 = mark.box
    diagonal = Ink.plain(np.array([complex(x0, y0)]), np.array([complex(x1, y1)]))
    figure = yield from figures.of_match(
        drawn, Match(sheet.number, drawn.flip(mark.box), 0, "match", 0, Pose(), diagonal)
    )
    return {"ink": figure["context"], "texts": figure["texts"]}  # nothing was fitted, so it shows what is drawn there
