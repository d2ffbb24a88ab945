"""The count as the page shows and saves it. See the types in static/takeoff/state.js."""

from collections import defaultdict
from typing import Any

from symspot.browser import figures
from symspot.browser.calls import call
from symspot.browser.session import Session
from symspot.browser.takeoff import history_of, sheet_of
from symspot.search.query import Query
from symspot.takeoff.project import Project, SheetId
from symspot.takeoff.records import converter
from symspot.takeoff.tally import Total, tally_of, totals


@call
def latest(session: Session, sheet: str | None, stamps: dict[str, str], pictured: list[str]) -> dict[str, Any]:
    """Of the records, only those whose stamps the page lacks are sent, and likewise the items' pictures.

    The page asks after every change, so a cancelled call or a lost reply cannot leave it behind.
    """
    history = history_of(session)
    project = history.project
    records = history.saved()
    now = {name: str(hash(text)) for name, text in records.items()}
    entries = tally_of(project, sheet_of(sheet)).entries if sheet and sheet_of(sheet) in project.sheets else []
    return {
        "stamps": now,
        "records": {name: text for name, text in records.items() if stamps.get(name) != now[name]},
        "figures": {item.id: _figure(item.examples[0]) for item in project.items if item.id not in pictured},
        "overview": {
            "name": project.name,
            "undo": history.past[-1].label if history.past else None,
            "redo": history.future[-1].label if history.future else None,
            "documents": [{**vars(document), "omitted": sorted(document.omitted)} for document in project.documents],
            "items": _items(project),
            "zones": _zones(project),
            "multipliers": converter.unstructure(project.multipliers, dict[SheetId, int]),
            "revisions": [converter.unstructure(revision) for revision in project.revisions],
            "sheet": sheet,
            "marks": [
                {
                    "item": line.item,
                    "box": mark.box,
                    "state": line.state,
                    "conflict": line.conflict,
                    "byHand": not mark.pose,
                }
                for mark, line, _ in entries
            ],
        },
    }


def _figure(example: Query) -> figures.Figure:
    size = 0.9 / max(len(example.text), 2)  # of the picture's side, so that the text fits across it
    text = {"string": example.text, "x": 0.5, "y": 0.5, "size": size}
    return {**figures.of_ink(example.ink), "texts": [text]}


def _items(project: Project) -> list[dict[str, Any]]:
    whole, by_variant, by_sheet = totals(project), totals(project, "variant"), totals(project, "sheet")
    sheets = project.sheets
    return [
        {
            "id": item.id,
            "name": item.name,
            "colour": item.colour,
            "split": item.split,
            "threshold": item.threshold,
            "unsearched": sum(not item.is_searched(sheet) for sheet in sheets),
            **vars(next(iter(whole[item.id].values()), Total())),
            "variants": sorted((line.variant, t.quantity) for line, t in by_variant[item.id].items() if t.count),
            "sheets": [
                (converter.unstructure(line.sheet), t.quantity) for line, t in by_sheet[item.id].items() if t.count
            ],
        }
        for item in project.items
    ]


def _zones(project: Project) -> list[dict[str, Any]]:
    held: dict[tuple[SheetId, str], dict[str, int]] = defaultdict(dict)
    for item, lines in totals(project, "sheet", "zone").items():
        for line, total in lines.items():
            held[line.sheet, line.zone][item] = total.quantity
    return [
        {**vars(zone), **converter.unstructure(zone), "quantities": held[zone.sheet, zone.name]}
        for zone in project.zones
    ]
