"""The page's calls that edit, search, save and export the count. `overview.py` tells the page the outcome."""

import typing
from collections.abc import Callable
from typing import Any

from symspot.browser.calls import call
from symspot.browser.lettering import with_browser_fonts
from symspot.browser.session import Session
from symspot.errors import Error
from symspot.steps import Steps
from symspot.takeoff import corrections, edits, exports, file, records, searching
from symspot.takeoff.history import History
from symspot.takeoff.project import Project, SheetId
from symspot.takeoff.revisions import revise_steps

EDITS: list[Callable[..., Project]] = [
    edits.rename,
    edits.remove_document,
    edits.set_counted,
    edits.set_multiplier,
    edits.remove_item,
    edits.rename_item,
    edits.set_colour,
    edits.set_threshold,
    edits.set_split,
    edits.search_again,
    edits.offer_other_sizes,
    edits.add_zone,
    edits.change_zone,
    edits.remove_zone,
    corrections.judge,
    corrections.toggle_at,
]


def history_of(session: Session) -> History:
    return session.state(History)


def sheet_of(key: str) -> SheetId:
    return records.converter.structure(key, SheetId)


@call
def edit(session: Session, label: str, name: str, arguments: dict[str, Any]) -> None:
    """One of `EDITS`, as one step of undo."""
    change = next(change for change in EDITS if change.__name__ == name)
    types = typing.get_type_hints(change)
    typed = {key: records.converter.structure(value, types[key]) for key, value in arguments.items()}
    history = history_of(session)
    if (changed := change(history.project, **typed)) is not history.project:
        history.do(label, changed)


@call
def undo(session: Session) -> None:
    history_of(session).undo()


@call
def redo(session: Session) -> None:
    history_of(session).redo()


@call
def search(session: Session, first: str | None, only: bool) -> Steps[list[str]]:
    """Searches what is due, beginning with the sheet `first`. Gives the reasons why sheets could not be searched."""
    history = history_of(session)
    leading = [sheet_of(first)] if first else []
    rest = [] if only else [sheet for sheet in history.project.sheets if sheet not in leading]
    return (yield from searching.search_steps(history, session.sources, leading + rest))


@call
def revise(session: Session, drawing: str, new: str) -> Steps[None]:
    history = history_of(session)
    before = history.project
    after = yield from revise_steps(before, session.sources, drawing, new)
    if history.project is not before:
        raise Error("The count changed while the issues were being compared. Replace the drawing again.")
    history.do(f"Replace {before.document(drawing).name}", after)


@call
def restore(session: Session, saved: dict[str, str] | None) -> None:
    """Begins again, from the browser's saved records or with an empty count."""
    history_of(session).restore(saved, "The count saved in this browser")


@call
def read_file(session: Session, name: str, data: bytes) -> dict[str, Any]:
    """A project file as the page saves a count. What is open stays as it is."""
    project, files = file.unpack(data, name)
    drawings = [
        {
            "id": document.id,
            "name": document.name,
            "labels": document.labels,
            "data": files[document.id].data,
            "hidden": file.hidden_of(files[document.id]),
        }
        for document in project.documents
    ]
    return {"records": records.records_of(project), "drawings": drawings}


@call
def write_file(session: Session) -> bytes:
    return file.pack(history_of(session).project, session.sources)


@call
def export(session: Session, format: str, stem: str) -> Steps[list[dict[str, Any]]]:
    """The files to download. A picture for each of many sheets comes as one ZIP archive."""
    made = yield from exports.export_steps(history_of(session).project, session.sources, format, with_browser_fonts)
    named = {stem + ending: data for ending, data in made.items()}
    if format != "csv" and len(named) > 1:
        named = {f"{stem}-{format}.zip": file.zipped(named)}
    return [{"name": name, "data": data} for name, data in named.items()]
