"""Search an index: signatures put the sheets in order, and the ordinary search verifies each."""

import functools
import os
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from itertools import islice

from symspot.archive.entries import Entry
from symspot.archive.ranking import LIKELY, Ranking
from symspot.archive.store import Index
from symspot.archive.workers import run_steps
from symspot.drawing import Drawing
from symspot.errors import Error
from symspot.library.library import Library
from symspot.library.spot import named_steps
from symspot.search.find import find_steps
from symspot.search.match import Match, renumbered
from symspot.search.query import Query
from symspot.search.soft.compare import compare
from symspot.search.soft.shapes import Shapes
from symspot.steps import Progress, Steps, drain

RATED_AT_ONCE = 200  # sheets between two reports of progress


@dataclass(frozen=True)
class Named:
    """A symbol by its name in a library, with all its designs."""

    library: Library
    name: str


@dataclass(frozen=True)
class Hit:
    """A sheet that has matches, best first. `Index.entry(id)` gives the sheet itself."""

    id: int
    path: str  # of its file, within the indexed folder
    sheet: int
    label: str
    matches: list[Match]
    score: float  # of its best match; for a sketch, how like the sketch that is

    @property
    def counted(self) -> int:
        return sum(match.status == "match" for match in self.matches)


@dataclass
class Outcome:
    hits: list[Hit] = field(default_factory=list)  # best first
    searched: int = 0  # sheets
    skipped: int = 0  # sheets that a quick search left out
    outdated: int = 0  # sheets that another release indexed: they are searched, but slowly and never skipped
    problems: dict[str, str] = field(default_factory=dict)  # why files were not searched, or not all of them, by path

    def summary(self) -> str:
        counted = sum(hit.counted for hit in self.hits)
        offered = sum(len(hit.matches) for hit in self.hits) - counted
        sheets = sum(hit.counted > 0 for hit in self.hits)
        words = f"{counted:,} {'match' if counted == 1 else 'matches'} on {sheets:,} of {self.searched:,} sheets"
        words += f", and {offered:,} to review." if offered else "."
        if self.skipped:
            words += f" The quick search skipped {self.skipped:,} more sheets."
        if self.outdated:
            words += " Another release made this index: index the folder again, for faster searches."
        return words


@dataclass(frozen=True)
class _Job:
    id: int
    path: str
    entry: Entry
    wanted: str  # a query as JSON or, with a `name`, a library
    name: str | None


def search(
    index: str | os.PathLike[str], wanted: Query | Named, executor: Executor | None = None, *, quick: bool = False
) -> Outcome:
    """What `find` gives for a query on each sheet of an index, or what `spot` calls by a name.

    A `quick` search stops when the signatures promise no more.
    """
    return drain(search_steps(index, wanted, executor, quick=quick))


def search_steps(
    index: str | os.PathLike[str],
    wanted: Query | Named,
    executor: Executor | None = None,
    window: int | None = None,
    *,
    quick: bool = False,
) -> Steps[Outcome]:
    """As `search`. Each `Hit` is in `Progress.found` as soon as it is verified. `window` is as in `index_steps`."""
    if isinstance(wanted, Named):
        queries, text, name = wanted.library.queries(wanted.name), wanted.library.to_json(), wanted.name
    else:
        queries, text, name = [wanted], wanted.to_json(), None
    with Index(index) as store:
        outcome, total = Outcome(problems=store.problems()), store.sheet_count
        ranking = Ranking(queries)

        def take(job: _Job, result: Hit | Error | None) -> Progress:
            outcome.searched += 1
            found = (result,) if isinstance(result, Hit) else ()
            outcome.hits += found
            ranking.matched.update(hit.id for hit in found if hit.counted)
            if isinstance(result, Error):
                outcome.problems[job.path] = f"Sheet {job.entry.label}: {result}"
            return Progress(f"Searched {outcome.searched:,} of {total:,} sheets", outcome.searched / total, found)

        def verify(ids: list[int]) -> Steps[None]:
            ranking.tried.update(ids)
            jobs = (_Job(id, *stored, text, name) for id in ids if (stored := store.entry(id)))
            return run_steps(_verify_steps, jobs, take, executor, window)

        summaries = store.summaries()
        while batch := dict(islice(summaries, RATED_AT_ONCE)):
            for id, summary in batch.items():
                ranking.rate(id, summary)
                outcome.outdated += summary is None
            yield Progress("Comparing signatures", len(ranking.ratings) / total)
            best = max(batch, key=ranking.ratings.__getitem__)
            if not ranking.matched and ranking.ratings[best] >= LIKELY:  # a first result need not wait for the rest
                yield from verify([best])
        while ids := ranking.untried(quick):
            yield from verify(ids)
    outcome.skipped = len(ranking.ratings) - len(ranking.tried)
    outcome.hits.sort(key=lambda hit: (not hit.counted, -round(hit.score, 2), hit.path, hit.sheet))
    return outcome


@functools.lru_cache(maxsize=1)  # a worker gets the same with every sheet
def _parsed(text: str, name: str | None) -> Query | Named:
    return Query.from_json(text) if name is None else Named(Library.from_json(text), name)


def _verify_steps(job: _Job) -> Steps[Hit | Error | None]:
    wanted = _parsed(job.wanted, job.name)
    try:
        drawing = Drawing.of(job.path, job.entry.opened())
        if isinstance(wanted, Named):
            matches = yield from named_steps(drawing, wanted.library, wanted.name)
        else:
            matches = yield from find_steps(drawing, wanted)
    except Error as refusal:
        return refusal
    if not matches:
        return None
    score = matches[0].score
    if isinstance(wanted, Query) and wanted.kind == "sketch":  # a match's own score compares it only within its sheet
        score = compare(wanted.ink, Shapes.of([matches[0].model]))[0].score
    number = job.entry.number
    matches = [replace(match, sheet=number) for match in renumbered(matches)]
    return Hit(job.id, job.path, number, job.entry.label, matches, score)
