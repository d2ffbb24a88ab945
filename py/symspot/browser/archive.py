"""The page's calls on its archive. The index is a file in the engine's memory, and the page keeps its bytes."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from symspot.archive import Hit, Index, search_steps
from symspot.archive.entries import Entry, Reading, reading_steps
from symspot.archive.indexing import TRY_AGAIN, is_drawing
from symspot.archive.store import File
from symspot.browser import figures
from symspot.browser.calls import call
from symspot.browser.results import publish
from symspot.browser.session import Session
from symspot.errors import Error
from symspot.search.query import Query
from symspot.steps import Progress, Steps, retold

THUMBNAILS = 4  # for each sheet, which is a row of the panel


class Archive:
    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self.path = Path(self._folder.name, "archive.index")
        self.query: Query | None = None
        self.hits: dict[int, Hit] = {}


@call
def load(session: Session, name: str, data: bytes) -> None:
    """Take these bytes as the index; empty ones make a new index. If they are refused, the old one stays."""
    archive = session.state(Archive)
    offered = archive.path.parent / "offered" / Path(name).name  # so that a refusal names the user's file
    offered.parent.mkdir(exist_ok=True)
    offered.write_bytes(data)
    try:
        _described(offered)
        offered.replace(archive.path)
    finally:
        offered.unlink(missing_ok=True)
    archive.hits = {}


@call
def saved(session: Session) -> dict[str, Any]:
    path = session.state(Archive).path
    return {"about": _described(path), "data": path.read_bytes()}


@call
def check(_: Session, folder: str, files: list[tuple[str, str]]) -> None:
    """Refuse a folder without drawings before it takes the place of an archive."""
    if not any(is_drawing(path) for path, _ in files):
        raise Error(f"There are no drawings in {folder}.")


@call
def compare(session: Session, folder: str, files: list[tuple[str, str]]) -> list[str]:
    """Forget the files that are gone, and give the paths of those to `add`."""
    with Index(session.state(Archive).path) as store:
        store.compare(folder, (File(path, stamp) for path, stamp in files if is_drawing(path)))
        return [file.path for file in store.stale()]


@call
def add(session: Session, path: str, stamp: str, data: bytes, problem: str, label: str, done: float) -> Steps[None]:
    """Index one file, or record the `problem` that kept the page from getting its bytes."""
    if problem:
        stamp, reading = TRY_AGAIN, Reading(problem=problem)
    else:
        reading = yield from retold(reading_steps(Path(path).name, data), lambda _: Progress(label, done))
    with Index(session.state(Archive).path) as store:
        store.put(File(path, stamp), reading)


@call
def search(session: Session, query: str, quick: bool) -> Steps[dict[str, Any]]:
    archive = session.state(Archive)
    archive.query, archive.hits = Query.from_json(query), {}

    def listed(step: Progress) -> Progress:
        archive.hits.update((hit.id, hit) for hit in step.found)
        return replace(step, found=tuple(map(_row, step.found)))

    outcome = yield from retold(search_steps(archive.path, archive.query, quick=quick), listed)
    return {
        "searched": outcome.searched,
        "skipped": outcome.skipped,
        "outdated": outcome.outdated,
        "problems": outcome.problems,
    }


@call
def thumbnails(session: Session, id: int) -> Steps[list[figures.Figure]]:
    hit, sheet, drawn = _hit(session, id), _entry(session, id).opened(), []
    for match in hit.matches[: min(hit.counted, THUMBNAILS)]:
        drawn.append((yield from figures.of_match(sheet, match)))
    return drawn


@call
def sheet(session: Session, id: int) -> bytes:
    """A file that opens as a drawing of this one sheet."""
    return _entry(session, id).sheet


@call
def results(session: Session, id: int, drawing: str) -> Steps[dict[str, Any]]:
    """A hit's matches, on the `drawing` that the page made of its sheet."""
    matches = [replace(match, sheet=0) for match in _hit(session, id).matches]
    query = session.state(Archive).query
    return (yield from publish(session, drawing, matches, query, gallery=query is not None and query.kind == "sketch"))


def _hit(session: Session, id: int) -> Hit:
    if id not in (hits := session.state(Archive).hits):
        raise Error("These results are out of date. Search again.")
    return hits[id]


def _entry(session: Session, id: int) -> Entry:
    with Index(session.state(Archive).path) as store:
        if not (stored := store.entry(id)):
            raise Error("That drawing has left the archive. Search again.")
        return stored[1]


def _row(hit: Hit) -> dict[str, Any]:
    counts = {"counted": hit.counted, "offered": len(hit.matches) - hit.counted}
    return {"id": hit.id, "path": hit.path, "label": hit.label, "score": hit.score, **counts}


def _described(path: Path) -> dict[str, Any]:
    with Index(path) as store:
        counts = {"files": store.file_count, "sheets": store.sheet_count}
        return {"folder": store.folder, "problems": store.problems(), **counts}
