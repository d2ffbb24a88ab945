"""Read every drawing in a folder into an index, for `symspot search`.

A second run reads only what changed, forgets what was deleted, and carries on from a run that was stopped.

examples:
  symspot index projects/ --out projects.index
"""

import argparse
from concurrent.futures import BrokenExecutor
from pathlib import Path

from symspot.archive import Report, index_steps
from symspot.archive.workers import workers
from symspot.cli.exits import FOUND, NOTHING_FOUND
from symspot.cli.output import say
from symspot.cli.progress import watched
from symspot.errors import Error

MOST_RESTARTS = 20  # of the workers; a file that crashes them costs two


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, help="its subfolders are read too")
    parser.add_argument("--out", type=Path, required=True, metavar="INDEX", help="the file to make or bring up to date")
    add_worker_arguments(parser)


def add_worker_arguments(parser: argparse.ArgumentParser) -> None:
    where = parser.add_argument_group("where the work runs").add_mutually_exclusive_group()
    where.add_argument("--cores", type=_positive, metavar="N", help="on this many cores, in place of all")
    where.add_argument("--scheduler", metavar="ADDRESS", help="on a Dask cluster, such as tcp://127.0.0.1:8786")


def run(args: argparse.Namespace) -> int:
    report = _indexed(args)
    for path, problem in report.problems.items():
        say(f"Could not read {path}: {problem}")
    say(f"Files read: {report.read:,}. Forgotten: {report.forgotten:,}. With problems: {len(report.problems):,}.")
    say(f"Sheets in {args.out}: {report.sheets:,}.")
    return FOUND if report.sheets else NOTHING_FOUND


def _indexed(args: argparse.Namespace) -> Report:
    for _ in range(MOST_RESTARTS):
        try:
            with workers(args.cores, args.scheduler) as (executor, window):
                return watched(index_steps(args.folder, args.out, executor, window))
        except BrokenExecutor:
            say("A worker stopped. Starting new ones.")
    raise Error("The workers keep stopping, perhaps for lack of memory. Try fewer --cores: what was read is kept.")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("expected a whole number from 1")
    return int(text)
