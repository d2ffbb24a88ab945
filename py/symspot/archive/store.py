"""The index file: one SQLite database. A drawing and all its sheets enter it, or leave it, in one transaction."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from symspot.archive.entries import RECIPE, Entry, Reading
from symspot.errors import Error

VERSION = 1
APPLICATION = int.from_bytes(b"SySp")  # marks the file as ours
ROWS_AT_ONCE = 200  # a read holds its lock for no more than this, so an indexer and a search can share the file
BUSY_WAIT = 30  # seconds

# `summary` stands before the large columns, so that ranking reads no geometry.
SCHEMA = """
CREATE TABLE IF NOT EXISTS folder (path BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS files (path BLOB PRIMARY KEY, stamp TEXT NOT NULL, problem TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS sheets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    path BLOB NOT NULL REFERENCES files ON DELETE CASCADE,
    number INTEGER NOT NULL,
    label TEXT NOT NULL,
    recipe TEXT NOT NULL,
    summary BLOB NOT NULL,
    prepared BLOB NOT NULL,
    sheet BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS sheets_by_path ON sheets (path, recipe);
"""


@dataclass(frozen=True)
class File:
    """A drawing's path within the archive, with forward slashes, and a stamp that changes when the file does."""

    path: str
    stamp: str


class Index:
    """An open index file. Use it in a `with` block, which also turns SQLite's failures into `Error`."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool = False) -> None:
        self.path = Path(path)
        if not create and not self.path.is_file():
            raise Error(f"There is no index at {self.path}. Make one with: symspot index FOLDER --out {self.path}")
        try:
            self._db = sqlite3.connect(self.path, timeout=BUSY_WAIT)
        except sqlite3.Error as failure:
            raise self._refusal(failure) from failure
        with ExitStack() as on_failure:
            on_failure.push(self)
            self._set_up()
            on_failure.pop_all()

    def _set_up(self) -> None:
        application, version = self._one("PRAGMA application_id"), self._one("PRAGMA user_version")
        tables = self._one("SELECT count(*) FROM sqlite_schema")
        if not application and not tables:  # new, or left empty by an indexer that was killed at once
            marks = f"PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION};"
            self._db.executescript(f"PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE; {SCHEMA} {marks} COMMIT;")
        elif application != APPLICATION:
            raise Error(f"{self.path.name} is not a symspot index.")
        elif version > VERSION:
            raise Error(f"{self.path.name} was made by a newer symspot. Update to open it.")
        self._db.executescript("PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF;")

    def __enter__(self) -> "Index":
        return self

    def __exit__(self, kind: object, failure: BaseException | None, trace: object) -> None:
        self._db.close()
        if isinstance(failure, sqlite3.Error):
            raise self._refusal(failure) from failure

    def _refusal(self, failure: sqlite3.Error) -> Error:
        if getattr(failure, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            return Error(f"{self.path.name} is not a symspot index.")
        return Error(f"The index {self.path.name} cannot be used: {failure}.")

    def _one(self, question: str, *values: object) -> Any:
        row = self._db.execute(question, values).fetchone()
        return row and row[0]

    def _paged(self, question: str, start: object) -> Iterator[Any]:
        """The rows of a question whose first column rises, and whose one parameter is where to go on from."""
        while rows := self._db.execute(f"{question} ORDER BY 1 LIMIT {ROWS_AT_ONCE}", (start,)).fetchall():
            yield from rows
            start = rows[-1][0]

    @property
    def folder(self) -> str:
        """Where the drawings were when they were last indexed."""
        return _text(self._one("SELECT path FROM folder") or b"")

    @property
    def file_count(self) -> int:
        return int(self._one("SELECT count(DISTINCT path) FROM sheets"))

    @property
    def sheet_count(self) -> int:
        return int(self._one("SELECT count(*) FROM sheets"))

    def problems(self) -> dict[str, str]:
        """Why each file that could not be read, in whole or in part, could not."""
        rows = self._db.execute("SELECT path, problem FROM files WHERE problem != '' ORDER BY path")
        return {_text(path): problem for path, problem in rows}

    def problem(self, path: str) -> str:
        return self._one("SELECT problem FROM files WHERE path = ?", _raw(path)) or ""

    def files_under(self, top: str) -> Iterator[File]:
        files = (File(_text(p), stamp) for p, stamp in self._paged("SELECT path, stamp FROM files WHERE path > ?", b""))
        return (file for file in files if PurePosixPath(file.path).is_relative_to(top))

    def summaries(self) -> Iterator[tuple[int, bytes | None]]:
        """Each sheet's id and summary. One that another release computed is withheld."""
        for id, recipe, summary in self._paged("SELECT id, recipe, summary FROM sheets WHERE id > ?", 0):
            yield id, summary if recipe == RECIPE else None

    def entry(self, id: int) -> tuple[str, Entry] | None:
        """A file's path and its sheet, without the summary. None if an indexer has just removed it."""
        question = "SELECT path, number, label, recipe, x'', prepared, sheet FROM sheets WHERE id = ?"
        row = self._db.execute(question, (id,)).fetchone()
        return (_text(row[0]), Entry(*row[1:])) if row else None

    def compare(self, folder: str, files: Iterable[File]) -> tuple[int, int]:
        """Take note of what a folder holds now. Returns how many files are `stale`, and how many were forgotten."""
        with self._db as db:
            db.execute("DROP TABLE IF EXISTS temp.listed")
            db.execute("CREATE TEMP TABLE listed (path BLOB PRIMARY KEY, stamp TEXT) WITHOUT ROWID")
            db.executemany("INSERT OR REPLACE INTO listed VALUES (?, ?)", ((_raw(f.path), f.stamp) for f in files))
            self._check_folder(folder)
            db.execute("DELETE FROM folder")
            db.execute("INSERT INTO folder VALUES (?)", (_raw(folder),))
            gone = db.execute("DELETE FROM files WHERE path NOT IN (SELECT path FROM listed)").rowcount
            db.execute(
                "DELETE FROM listed WHERE stamp = (SELECT stamp FROM files WHERE path = listed.path)"
                " AND NOT EXISTS (SELECT 1 FROM sheets WHERE path = listed.path AND recipe != ?)",
                (RECIPE,),
            )
        return self._one("SELECT count(*) FROM listed"), gone

    def _check_folder(self, folder: str) -> None:
        """A mistyped folder, or a drive that is not mounted, must not wipe out hours of indexing."""
        listed = self._one("SELECT count(*) FROM listed")
        if not listed:
            raise Error(f"There are no drawings in {folder}.")
        known = self._one("SELECT count(*) FROM listed JOIN files USING (path)")
        if folder != self.folder and 2 * known < self._one("SELECT count(*) FROM files"):
            raise Error(f"This is the index of another folder, {self.folder}. Give {folder} an index of its own.")

    def stale(self) -> Iterator[File]:
        """The files of the last `compare` that are new or have changed."""
        return (File(_text(p), stamp) for p, stamp in self._paged("SELECT path, stamp FROM listed WHERE path > ?", b""))

    def put(self, file: File, reading: Reading) -> None:
        """Replace all that is held of a file."""
        path = _raw(file.path)
        with self._db as db:
            db.execute("DELETE FROM files WHERE path = ?", (path,))
            db.execute("INSERT INTO files VALUES (?, ?, ?)", (path, file.stamp, _storable(reading.problem)))
            db.executemany(
                "INSERT INTO sheets VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                (
                    (path, e.number, _storable(e.label), e.recipe, e.summary, e.prepared, e.sheet)
                    for e in reading.entries
                ),
            )


def _raw(path: str) -> bytes:
    """Old archives hold file names in old encodings, which are not valid text."""
    return path.encode(errors="surrogateescape")


def _text(path: bytes) -> str:
    return path.decode(errors="surrogateescape")


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()
