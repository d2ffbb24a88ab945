"""Name and count the symbols that a library knows.

examples:
  symspot spot plan.svg
  symspot spot set.pdf --library legend/ --json
"""

import argparse
from collections import Counter

from symspot.cli import output
from symspot.cli.drawings import add_drawing_arguments, open_drawing, tell_skipped
from symspot.cli.progress import watched
from symspot.cli.queries import add_library_argument, add_method_argument, library_at
from symspot.library.spot import spot_steps
from symspot.search.results import Matches


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_library_argument(parser)
    add_method_argument(parser)
    add_drawing_arguments(parser)
    output.add_output_arguments(parser)


def run(args: argparse.Namespace) -> int:
    drawing, sheets = open_drawing(args)
    matches = Matches(watched(spot_steps(drawing, library_at(args.library), sheets, args.method)), drawing)
    output.write_html(args.html, matches)
    if args.json:
        output.print_json([output.record(match) for match in matches])
    else:
        counts = Counter((match.name, match.status) for match in matches)
        names = sorted({match.name for match in matches}, key=lambda name: (-counts[name, "match"], name))
        rows = [[name, str(counts[name, "match"]), str(counts[name, "review"])] for name in names]
        output.print_table(["name", "count", "review"], rows)
        output.say(matches.summary())
    tell_skipped(drawing, sheets)
    return output.status_of(matches)
