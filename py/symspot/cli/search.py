"""Find which drawings in an index hold a symbol.

Every sheet is verified, the likeliest first, and matches are printed as they are found.

examples:
  symspot search projects.index --symbol valve.svg --html valves.html
  symspot search projects.index --box 120 80 160 125 --box-in plan.pdf --quick
  symspot search projects.index --name door --json
"""

import argparse
from concurrent.futures import BrokenExecutor
from pathlib import Path

from symspot.archive import Hit, Named, search_steps
from symspot.archive.contact_sheet import contact_sheet
from symspot.archive.workers import workers
from symspot.cli import output
from symspot.cli.drawings import read_file
from symspot.cli.index import add_worker_arguments
from symspot.cli.progress import watched
from symspot.cli.queries import add_query_arguments, library_with, query_of
from symspot.errors import Error
from symspot.search.query import Query
from symspot.steps import Progress

WIDTHS = [5, 10, 10, 10, 10, 5, 6, 6, 8, 5, 8, 4]  # of `output.HEADINGS`: rows are printed before all are known


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("index", type=Path, help="made by `symspot index`")
    add_query_arguments(parser)
    parser.add_argument("--box-in", type=Path, metavar="DRAWING", help="the file that the box is drawn on")
    parser.add_argument("--quick", action="store_true", help="stop when the signatures promise no more")
    output.add_output_arguments(parser)
    add_worker_arguments(parser)


def run(args: argparse.Namespace) -> int:
    wanted, table = _wanted(args), _Table()
    try:
        with workers(args.cores, args.scheduler) as (executor, window):
            steps = search_steps(args.index, wanted, executor, window, quick=args.quick)
            outcome = watched(steps, None if args.json else table.add)
    except BrokenExecutor:
        raise Error("A worker stopped, so the search is incomplete. If memory ran out, try fewer --cores.") from None
    if args.json:
        output.print_json([{"file": hit.path, **output.record(m)} for hit in outcome.hits for m in hit.matches])
    if args.html:
        with args.html.open("w", encoding="utf-8", errors="replace") as page:
            page.writelines(contact_sheet(args.index, outcome))
    for path, problem in outcome.problems.items():
        output.say(f"Not searched: {path}: {problem}")
    output.say(outcome.summary())
    return output.status_of(match for hit in outcome.hits for match in hit.matches)


def _wanted(args: argparse.Namespace) -> Query | Named:
    if (args.box is None) != (args.box_in is None):
        raise Error("--box and --box-in go together: a box, and the drawing that it is on.")
    if args.name is not None:
        return Named(library_with(args.name, args.library), args.name)
    return query_of(args, lambda: read_file(args.box_in))


class _Table:
    def __init__(self) -> None:
        self._begun = False

    def add(self, step: Progress) -> None:
        hit: Hit
        for hit in step.found:
            if not self._begun:
                self._print("file", output.HEADINGS)
                self._begun = True
            for match in hit.matches:
                self._print(hit.path, output.row(match))

    def _print(self, path: str, cells: list[str]) -> None:
        *figures, note = (cell.ljust(width) for cell, width in zip(cells, WIDTHS, strict=True))
        print(output.plain("  ".join([*figures, path.ljust(32), note])).rstrip(), flush=True)
