"""List everything that repeats, with no query at all.

Each row is a group of copies, the most useful first, with the box of one of them.

examples:
  symspot discover plan.svg --html repeats.html
"""

import argparse
import itertools

from symspot.cli import output
from symspot.cli.drawings import add_drawing_arguments, open_drawing, tell_skipped
from symspot.cli.progress import watched
from symspot.search.discover import discover_steps
from symspot.search.results import Groups


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_drawing_arguments(parser)
    output.add_output_arguments(parser)


def run(args: argparse.Namespace) -> int:
    drawing, sheets = open_drawing(args)
    groups = Groups(watched(discover_steps(drawing, sheets)), drawing)
    output.write_html(args.html, groups)
    if args.json:
        output.print_json([[output.record(match) for match in group] for group in groups])
    else:
        rows = [[str(group.counted), str(group[0].sheet), *output.box_cells(group[0].box)] for group in groups]
        output.print_table(["count", "sheet", "x0", "y0", "x1", "y1"], rows)
        output.say(groups.summary())
    tell_skipped(drawing, sheets)
    return output.status_of(itertools.chain(*groups))
