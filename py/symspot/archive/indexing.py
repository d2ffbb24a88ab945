"""Bring an index up to date with a folder."""

import os
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from symspot.archive.entries import Reading, explained, reading_steps
from symspot.archive.store import File, Index
from symspot.archive.workers import run_steps
from symspot.errors import Error
from symspot.readers import limits
from symspot.steps import Progress, Steps, drain

# DWG is listed so that it is reported, with how to convert it, and not passed over in silence.
SUFFIXES = {".svg", ".svgz", ".pdf", ".dxf", ".dwg", ".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff"}
TRY_AGAIN = ""  # a stamp that no file has, so that the next run tries once more
CRASHED = "Reading it stopped a worker, perhaps for lack of memory."

_one_pdf_at_a_time = threading.Lock()  # pdfium is not thread-safe, and an executor may run threads


@dataclass
class Report:
    """What one run did, and what the index holds after it."""

    read: int = 0
    forgotten: int = 0
    files: int = 0
    sheets: int = 0
    problems: dict[str, str] = field(default_factory=dict)  # by path


def is_drawing(path: str) -> bool:
    """Whether a file is worth reading. Hidden files and folders are not: they hold caches and resource forks."""
    pure = PurePosixPath(path)
    return pure.suffix.lower() in SUFFIXES and not any(part.startswith(".") for part in pure.parts)


def index(folder: str | os.PathLike[str], out: str | os.PathLike[str], executor: Executor | None = None) -> Report:
    """Read the drawings under `folder` that the index `out` lacks, and forget those that are gone."""
    return drain(index_steps(folder, out, executor))


def index_steps(
    folder: str | os.PathLike[str],
    out: str | os.PathLike[str],
    executor: Executor | None = None,
    window: int | None = None,
) -> Steps[Report]:
    """As `index`. `window` is how many files the executor holds at once: by default, a few for each local core."""
    root = Path(folder).resolve()
    if not root.is_dir():
        raise Error(f"{folder} is not a folder.")
    yield Progress("Listing the drawings")
    with Index(out, create=True) as store:
        report = Report()
        total, report.forgotten = store.compare(str(root), _listing(root, store, report))
        under_way: set[File] = set()

        def jobs(files: Iterable[File]) -> Iterator[tuple[File, bytes]]:
            for file in files:
                try:
                    limits.FILE_SIZE.check((root / file.path).stat().st_size / limits.MEGABYTE)
                    data = (root / file.path).read_bytes()
                except (OSError, Error) as failure:
                    take((File(file.path, TRY_AGAIN), b""), Reading(problem=explained(failure)))
                else:
                    under_way.add(file)
                    yield file, data

        def take(job: tuple[File, bytes], reading: Reading) -> Progress:
            store.put(job[0], reading)
            under_way.discard(job[0])
            report.read += 1
            return Progress(f"Read {report.read:,} of {total:,} drawings", report.read / total)

        suspects = [file for file in store.stale() if store.problem(file.path) == CRASHED]
        for files, width in (suspects, 1), ((file for file in store.stale() if file not in suspects), window):
            try:
                yield from run_steps(_read_steps, jobs(files), take, executor, width)
            except BrokenExecutor:
                # Only a file that was alone is known to be at fault. The others are tried alone by the next run.
                for file in under_way:
                    store.put(file if files is suspects else File(file.path, TRY_AGAIN), Reading(problem=CRASHED))
                raise
        report.files, report.sheets = store.file_count, store.sheet_count
        report.problems |= store.problems()
    return report


def _listing(root: Path, store: Index, report: Report) -> Iterator[File]:
    closed: list[OSError] = []
    for parent, folders, names in os.walk(root, onerror=closed.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in filter(is_drawing, names):
            path = Path(parent, name)
            try:
                status = path.stat()
            except OSError as refusal:
                closed.append(refusal)
            else:
                if path.is_file():
                    yield File(path.relative_to(root).as_posix(), f"{status.st_size} {status.st_mtime_ns // 10**6}")
    for failure in closed:  # what cannot be listed today has not been deleted
        where = Path(failure.filename).relative_to(root).as_posix()
        report.problems[where] = explained(failure)
        if not isinstance(failure, FileNotFoundError):
            yield from store.files_under(where)


def _read_steps(job: tuple[File, bytes]) -> Steps[Reading]:
    file, data = job
    with _one_pdf_at_a_time if b"%PDF" in data[:1024] else nullcontext():
        return (yield from reading_steps(PurePosixPath(file.path).name, data))
