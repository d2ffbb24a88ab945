"""The page's calls for the review grid. See static/takeoff/review.js."""

import statistics
from typing import Any

from symspot.browser import figures
from symspot.browser.calls import call
from symspot.browser.session import Session
from symspot.browser.takeoff import history_of
from symspot.geometry.pose import Pose
from symspot.geometry.shapes import Shapes
from symspot.ink.segments import Ink
from symspot.search.match import Match, Status
from symspot.steps import Steps
from symspot.takeoff import corrections
from symspot.takeoff.corrections import Place
from symspot.takeoff.project import Item, Mark, SheetId
from symspot.takeoff.records import converter
from symspot.takeoff.tally import Entry, entries_of


@call
def marks(session: Session, item: str) -> list[dict[str, Any]]:
    """Conflicts first, then near misses from the nearest, then matches from the weakest and those of odd sizes.

    What another item counts without dispute comes last, and marks in excluded zones need no review.
    """
    project = history_of(session).project
    entries = [entry for entry in entries_of(project, project.item(item)) if entry.line.state != "excluded"]
    usual = statistics.mode([entry.mark.size for entry in entries if entry.mark.size and entry.mark.sure] or [0])

    def rank(entry: Entry) -> tuple[bool, bool, bool, float, bool]:
        mark, score = entry.mark, round(entry.mark.score, 2)
        return (
            not entry.line.conflict,
            entry.line.state == "yielded",
            mark.sure,
            score if mark.sure else -score,
            mark.size == usual,
        )

    entries.sort(key=rank)
    return [
        {
            "place": converter.unstructure((line.sheet, mark.box), Place),
            "certainty": mark.certainty,
            "score": mark.score if mark.pose else None,
            "state": line.state,
            "verdict": mark.verdict,
            "doubt": mark.doubt,
            "text": mark.text or mark.tag,
            "size": float(f"{mark.size / usual:.2g}") if mark.size and usual else 1,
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
    """Nothing was fitted to a mark that was added by hand, so it shows whatever is drawn in its box."""
    drawn = yield from session.sheet(*sheet)
    model = item.examples[mark.example].ink if mark.pose else Ink.of_polylines([Shapes.of_box(mark.box).points])
    status: Status = "match" if mark.sure else "review"
    match = Match(sheet.number, drawn.flip(mark.box), mark.score, status, 0, mark.pose or Pose(), model)
    return (yield from figures.of_match(drawn, match, verified=mark.pose is not None))
