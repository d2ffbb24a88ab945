"""Find every copy of one symbol.

examples:
  symspot find plan.svg --box 120 80 160 125
  symspot find set.pdf --symbol valve.svg --sheets 2-5 --json
  symspot find plan.dxf --name door --hide-layer FURNITURE
"""

import argparse

from symspot.cli import output
from symspot.cli.drawings import add_drawing_arguments, open_drawing, tell_skipped
from symspot.cli.progress import watched
from symspot.cli.queries import add_method_argument, add_query_arguments, check_query_arguments, library_with, query_of
from symspot.library.spot import named_steps
from symspot.search.find import find_steps
from symspot.search.match import renumbered
from symspot.search.results import Matches


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_query_arguments(parser)
    add_method_argument(parser)
    add_drawing_arguments(parser)
    output.add_output_arguments(parser)


def run(args: argparse.Namespace) -> int:
    check_query_arguments(args)
    drawing, sheets = open_drawing(args, lambda drawing: drawing.distinct(args.box_sheet or 0))
    if args.name is None:
        query = query_of(args, lambda: drawing, usual_sheet=sheets[0])
        steps = find_steps(drawing, query, sheets, args.method)
    else:
        steps = named_steps(drawing, library_with(args.name, args.library), args.name, sheets, args.method)
    matches = Matches(renumbered(watched(steps)), drawing)
    output.write_html(args.html, matches)
    if args.json:
        output.print_json([output.record(match) for match in matches])
    else:
        output.print_table(output.HEADINGS, map(output.row, matches))
        output.say(matches.summary())
    tell_skipped(drawing, sheets)
    return output.status_of(matches)
