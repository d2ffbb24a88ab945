"""Finish and export a count that was saved from the page.

Sheets that the project has not searched yet are searched first. The project file is left as it is.
The suffix of --out chooses the format: xlsx, csv, json, pdf, svg or png.

examples:
  symspot count tender.symspot
  symspot count tender.symspot --out counts.xlsx --out marked.pdf
"""

import argparse
from pathlib import Path

from symspot.cli import output
from symspot.cli.exits import FOUND, NOTHING_FOUND
from symspot.cli.progress import watched
from symspot.errors import Error


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, help="a .symspot file")
    parser.add_argument("--out", type=Path, action="append", default=[], metavar="FILE", help="may be repeated")
    parser.add_argument("--json", action="store_true", help="print every table as JSON, not just the summary")
    parser.add_argument("--password", help="of the project's PDFs")


def run(args: argparse.Namespace) -> int:
    # These take a while to import, which the other commands need not wait for.
    from symspot.takeoff import exports, file
    from symspot.takeoff.exports import spreadsheets, tables
    from symspot.takeoff.history import History
    from symspot.takeoff.searching import search_steps

    formats = [exports.checked_format(out.suffix[1:].lower()) for out in args.out]
    project, files = file.unpack(args.project.read_bytes(), args.project.name)
    for source in files.values():
        source.password = args.password
    history = History(project)
    problems = watched(search_steps(history, files))
    for out, format in zip(args.out, formats, strict=True):
        for ending, data in watched(exports.export_steps(history.project, files, format)).items():
            path = out.with_name(out.stem + ending)
            path.write_bytes(data)
            output.say(f"Wrote {path}.")
    summary = tables.summary(history.project)
    if args.json:
        output.print_json(spreadsheets.as_json(history.project))
    else:
        output.print_table([name.lower() for name in summary.columns], [list(map(str, row)) for row in summary.rows])
    if problems:
        raise Error("The count is incomplete. " + " ".join(problems))
    return FOUND if any(tables.numbered(history.project)) else NOTHING_FOUND
