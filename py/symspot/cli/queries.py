"""The arguments that say what to look for."""

import argparse
import difflib
import json
from collections.abc import Callable
from pathlib import Path

from symspot.cli.drawings import read_file
from symspot.cli.output import box_cells
from symspot.cli.progress import watched
from symspot.drawing import Drawing
from symspot.errors import Error
from symspot.geometry.arrays import Box
from symspot.library.library import Library
from symspot.search.query import Query


def add_query_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what to look for (one of the first four)")
    one = group.add_mutually_exclusive_group(required=True)
    one.add_argument(
        "--box", nargs=4, type=float, metavar=("X0", "Y0", "X1", "Y1"), help="around an example, in the file's units"
    )
    one.add_argument("--symbol", type=Path, metavar="FILE", help="a drawing of the symbol alone, in any format")
    one.add_argument("--sketch", type=Path, metavar="FILE", help="JSON strokes, y down: [[[x, y], ...], ...]")
    one.add_argument("--name", help="of a symbol in the library, such as door")
    group.add_argument("--box-sheet", type=int, metavar="N", help="the sheet that the box is on, counted from 0")
    add_library_argument(group)


def add_library_argument(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--library",
        type=Path,
        metavar="PATH",
        help="in place of the built-in library: one exported from the page, or a folder of drawings of symbols, "
        "each named by its file",
    )


def add_method_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--method",
        choices=["verified", "signature"],
        default="verified",
        help="verified checks each place against the ink (the default); signature is the published method alone",
    )


def check_query_arguments(args: argparse.Namespace) -> None:
    """Refuses an option that would have no effect."""
    if args.box_sheet is not None and args.box is None:
        raise Error("--box-sheet goes with --box. To search only some sheets, give --sheets.")
    if args.library and args.name is None:
        raise Error("--library goes with --name.")


def query_of(args: argparse.Namespace, boxed: Callable[[], Drawing], usual_sheet: int = 0) -> Query:
    """The box, symbol or sketch; for a name, see `library_with`. `boxed` gives the drawing that a box lies on."""
    if args.box:
        return _boxed(boxed(), tuple(args.box), usual_sheet if args.box_sheet is None else args.box_sheet)
    return Query.from_drawing(read_file(args.symbol)) if args.symbol else _sketch(args.sketch)


def library_at(path: Path | None) -> Library:
    if path is None:
        return Library.standard()
    if not path.is_dir():
        return Library.from_json(path.read_bytes())
    examples: dict[str, list[Query]] = {}
    for file in sorted(file for file in path.glob("[!.]*") if file.is_file()):
        examples.setdefault(file.stem, []).append(Query.from_drawing(read_file(file)))
    if not examples:
        raise Error(f"There are no drawings of symbols in {path}.")
    return Library.learn(examples)


def library_with(name: str, path: Path | None) -> Library:
    library = library_at(path)
    if name not in library.names:
        close = difflib.get_close_matches(name, library.names)
        hint = f"Did you mean {' or '.join(map(repr, close))}?" if close else f"It has: {', '.join(library.names)}."
        raise Error(f"The library has no symbol named {name!r}. {hint}")
    return library


def _boxed(drawing: Drawing, box: Box, number: int) -> Query:
    """Someone who types a box cannot see where it falls, so a refusal says where the sheet is."""
    sheet = watched(drawing.open(number))
    try:
        return Query.from_box(drawing, box, number)
    except Error as refusal:
        extent = " ".join(box_cells(sheet.flip(sheet.page)))
        raise Error(f"{refusal} Sheet {number} spans {extent}, with y {'up' if sheet.y_up else 'down'}.") from refusal


def _sketch(path: Path) -> Query:
    try:
        strokes = [[(float(x), float(y)) for x, y in stroke] for stroke in json.loads(path.read_bytes())]
    except (ValueError, TypeError, OverflowError, RecursionError) as fault:
        raise Error(f"{path.name} is not a sketch, which is JSON such as [[[x, y], ...], ...]: {fault}.") from fault
    return Query.from_strokes(strokes)
