"""List a drawing's sheets, with the extent and the layers of each.

These are the numbers and names that --box, --sheets and --hide-layer take.
"""

import argparse

from symspot.cli import output
from symspot.cli.drawings import add_drawing_arguments, open_drawing, tell_skipped
from symspot.cli.exits import FOUND
from symspot.cli.progress import watched


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_drawing_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")


def run(args: argparse.Namespace) -> int:
    drawing, numbers = open_drawing(args, lambda drawing: range(len(drawing.labels)))
    records, rows = [], []
    for number in numbers:
        sheet, label = watched(drawing.open(number)), drawing.labels[number]
        box, layers = sheet.flip(sheet.page), [name for name in sheet.layers if name]
        records.append({"sheet": number, "label": label, "box": box, "layers": layers, "skipped": sheet.skipped})
        rows.append([str(number), label, *output.box_cells(box), ", ".join(layers)])
    if args.json:
        output.print_json(records)
    else:
        output.print_table(["sheet", "label", "x0", "y0", "x1", "y1", "layers"], rows)
        tell_skipped(drawing, numbers)
    return FOUND
