"""The arguments that name a drawing and the part of it to search."""

import argparse
import getpass
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

from symspot.cli.output import say
from symspot.cli.progress import watched
from symspot.drawing import Drawing
from symspot.errors import Error
from symspot.readers import read_steps
from symspot.readers.pdf import PasswordNeeded
from symspot.steps import Steps


def add_drawing_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("drawing", type=Path, help="an SVG, SVGZ, PDF, DXF, PNG, JPEG, WebP or TIFF file")
    group = parser.add_argument_group("the drawing")
    group.add_argument("--sheets", type=_ranges, metavar="LIST", help="only these, counted from 0, such as 0,2-5")
    group.add_argument("--hide-layer", action="append", default=[], metavar="NAME", help="leave out; may be repeated")
    group.add_argument("--password", help="of a PDF; on a terminal it is asked for when needed")


def open_drawing(
    args: argparse.Namespace, usual_sheets: Callable[[Drawing], Iterable[int]] = Drawing.distinct
) -> tuple[Drawing, list[int]]:
    """The drawing without its hidden layers, and the numbers of the sheets to work on."""
    drawing = read_file(args.drawing, args.password)
    if args.sheets:
        drawing.check_sheet(max(numbers[-1] for numbers in args.sheets))
    sheets = sorted({number for numbers in args.sheets or [usual_sheets(drawing)] for number in numbers})
    if args.hide_layer:
        watched(_check_layers(drawing, sheets, args.hide_layer))
    return drawing.without(args.hide_layer), sheets


def read_file(path: Path, password: str | None = None) -> Drawing:
    try:
        return watched(read_steps(path, password=password))
    except PasswordNeeded as refusal:
        if password is not None:
            raise
        if not sys.stdin.isatty():
            raise Error(f"{refusal} Give it with --password.") from refusal
        return read_file(path, getpass.getpass(f"Password of {path.name}: "))
    except Error as refusal:
        raise Error(str(refusal) if path.name in str(refusal) else f"{path.name}: {refusal}") from refusal


def tell_skipped(drawing: Drawing, sheets: list[int]) -> None:
    skipped = sum((drawing.sheets[number].skipped for number in sheets), Counter[str]())
    for reason, count in skipped.most_common():
        say(f"Left out: {reason} ({count}).")


def _check_layers(drawing: Drawing, sheets: list[int], names: list[str]) -> Steps[None]:
    known: set[str] = set()
    for number in sheets:
        known.update((yield from drawing.open(number)).layers)
    for name in names:
        if name not in known:
            raise Error(f"There is no layer {name!r} in {drawing.name}. `symspot info` lists its layers.")


def _ranges(text: str) -> list[range]:
    try:
        ends = [[int(end) for end in part.split("-", 1)] for part in text.split(",")]
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of sheet numbers, such as 0,2-5") from None
    return [range(min(pair), max(pair) + 1) for pair in ends]
