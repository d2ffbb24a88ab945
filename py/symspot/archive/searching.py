"""Search an index: signatures put the sheets in order, and the ordinary search verifies each."""

import functools
import os
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace

import numpy as np

from symspot.archive.entries import Entry
from symspot.archive.promise import Promise
from symspot.archive.store import Index
from symspot.archive.workers import run_steps
from symspot.drawing import Drawing
from symspot.errors import Error
from symspot.geometry.arrays import Floats, Ints
from symspot.library.library import Library
from symspot.library.spot import spot_steps
from symspot.search.find import find_steps
from symspot.search.match import Match
from symspot.search.query import Query
from symspot.steps import Progress, Steps, drain

RATED_AT_ONCE = 200  # sheets between two reports of progress
DRY_SHARE, FEWEST_DRY = 0.02, 5  # of the archive, and sheets: after so many without a match, a quick search may stop


@dataclass(frozen=True)
class Hit:
    """A sheet that has matches, best first. `Index.entry(id)` gives the sheet itself."""

    id: int
    path: str  # of its file, within the indexed folder
    sheet: int
    label: str
    matches: list[Match]

    @property
    def counted(self) -> int:
        return sum(match.status == "match" for match in self.matches)


@dataclass
class Outcome:
    hits: list[Hit] = field(default_factory=list)  # best first
    searched: int = 0  # sheets
    skipped: int = 0  # sheets that a quick search left out
    problems: dict[str, str] = field(default_factory=dict)  # why files were not searched, or not all of them, by path

    def summary(self) -> str:
        counted = sum(hit.counted for hit in self.hits)
        offered = sum(len(hit.matches) for hit in self.hits) - counted
        sheets = sum(hit.counted > 0 for hit in self.hits)
        words = f"{counted:,} {'match' if counted == 1 else 'matches'} on {sheets:,} of {self.searched:,} sheets"
        words += f", and {offered:,} to review." if offered else "."
        return f"{words} The quick search skipped {self.skipped:,} more sheets." if self.skipped else words


@dataclass(frozen=True)
class _Job:
    id: int
    path: str
    entry: Entry
    wanted: tuple[bool, str]  # whether it is a library, and its JSON


def search(
    index: str | os.PathLike[str], wanted: Query | Library, executor: Executor | None = None, *, quick: bool = False
) -> Outcome:
    """What `find` gives for a query on each sheet of an index, or what `spot` names for a library.

    A `quick` search stops when the signatures promise no more.
    """
    return drain(search_steps(index, wanted, executor, quick=quick))


def search_steps(
    index: str | os.PathLike[str],
    wanted: Query | Library,
    executor: Executor | None = None,
    window: int | None = None,
    *,
    quick: bool = False,
) -> Steps[Outcome]:
    """As `search`. Each `Hit` is in `Progress.found` as soon as it is verified. `window` is as in `index_steps`."""
    queries = [wanted] if isinstance(wanted, Query) else [q for name in wanted.names for q in wanted.queries(name)]
    sent = isinstance(wanted, Library), wanted.to_json()
    with Index(index) as store:
        outcome = Outcome(problems=store.problems())
        ids, promises = yield from _ranking_steps(store, Promise(queries))
        fruitful: set[int] = set()

        def jobs(some: Ints) -> Iterator[_Job]:
            return (_Job(id, *stored, sent) for id in some.tolist() if (stored := store.entry(id)))

        def take(job: _Job, result: list[Match] | Error) -> Progress:
            outcome.searched += 1
            found: tuple[Hit, ...] = ()
            if isinstance(result, Error):
                outcome.problems[job.path] = f"Sheet {job.entry.label}: {result}"
            elif result:
                found = (Hit(job.id, job.path, job.entry.number, job.entry.label, result),)
                outcome.hits += found
                fruitful.update(hit.id for hit in found if hit.counted)
            return Progress(f"Searched {outcome.searched:,} of {len(ids):,} sheets", outcome.searched / len(ids), found)

        done = 0
        while done < (limit := _worth_searching(ids, promises, fruitful, done) if quick else len(ids)):
            yield from run_steps(_verify_steps, jobs(ids[done:limit]), take, executor, window)
            done = limit
    outcome.skipped = len(ids) - done
    outcome.hits.sort(key=lambda hit: (not hit.counted, -round(hit.matches[0].score, 2), hit.path, hit.sheet))
    return outcome


def _ranking_steps(store: Index, promise: Promise) -> Steps[tuple[Ints, Floats]]:
    """The sheets' ids and their promise, likeliest first."""
    ids, promises, total = [], [], store.sheet_count
    for id, summary in store.summaries():
        ids.append(id)
        promises.append(1.0 if summary is None else promise.of(summary))
        if len(ids) % RATED_AT_ONCE == 0:
            yield Progress("Comparing signatures", min(len(ids) / total, 1))
    order = np.argsort(-np.array(promises), kind="stable")
    return np.array(ids, np.intp)[order], np.array(promises)[order]


def _worth_searching(ids: Ints, promises: Floats, fruitful: set[int], done: int) -> int:
    """How far down the ranking a quick search goes: past all that promise much, and a stretch past its last find."""
    last = max((rank for rank, id in enumerate(ids[:done].tolist(), 1) if id in fruitful), default=0)
    dry = max(FEWEST_DRY, round(DRY_SHARE * len(ids)))
    return min(len(ids), max(int(np.count_nonzero(promises >= Promise.LITTLE)), last + dry))


@functools.lru_cache(maxsize=1)  # a worker gets the same one with every sheet
def _parsed(is_library: bool, text: str) -> Query | Library:
    return Library.from_json(text) if is_library else Query.from_json(text)


def _verify_steps(job: _Job) -> Steps[list[Match] | Error]:
    wanted = _parsed(*job.wanted)
    try:
        drawing = Drawing.of(job.path, job.entry.opened())
        if isinstance(wanted, Query):
            matches = yield from find_steps(drawing, wanted)
        else:
            matches = [match for match in (yield from spot_steps(drawing, wanted)) if match.name in wanted.names]
    except Error as refusal:
        return refusal
    return [replace(match, sheet=job.entry.number) for match in matches]
