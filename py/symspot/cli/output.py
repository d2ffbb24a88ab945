"""Results go to standard output, as a table or as JSON. What is said about them goes to standard error."""

import argparse
import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from symspot.cli.exits import FOUND, NOTHING_FOUND
from symspot.geometry.arrays import Box
from symspot.search.match import Match
from symspot.search.results import Groups, Matches

FIELDS = ["sheet", "box", "score", "status", "design", "rotation", "scale", "mirrored", "name", "text", "doubt"]
HEADINGS = ["sheet", "x0", "y0", "x1", "y1", "score", "status", "design", "rotation", "scale", "mirrored", "note"]
DIGITS = 4  # significant ones, of a box's size


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("output")
    group.add_argument("--json", action="store_true", help="print JSON in place of a table")
    group.add_argument("--html", type=_page, metavar="FILE", help="also write a page that shows the results")


def _page(text: str) -> Path:
    """Checked before the work, and so that a slip cannot overwrite a drawing."""
    path = Path(text)
    if path.suffix.lower() not in (".html", ".htm"):
        raise argparse.ArgumentTypeError(f"{text} must end in .html")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder for {text}")
    return path


def record(match: Match) -> dict[str, Any]:
    """The match's fields in the API, for JSON."""
    return {field: getattr(match, field) for field in FIELDS}


def row(match: Match) -> list[str]:
    """The match's cells under `HEADINGS`."""
    return [
        str(match.sheet),
        *box_cells(match.box),
        f"{match.score:.2f}",
        match.status,
        str(match.design),
        str(round(match.rotation) % 360),
        f"{match.scale:.3g}",
        "yes" if match.mirrored else "no",
        "; ".join(filter(None, [match.name, match.text, match.doubt])),
    ]


def box_cells(box: Box) -> list[str]:
    """Exact enough to be given back as `--box`, however small the box and however far from the origin."""
    x0, y0, x1, y1 = box
    exponent = int(f"{max(x1 - x0, y1 - y0):e}".partition("e")[2])
    return [f"{value:.{max(0, DIGITS - 1 - exponent)}f}" for value in box]


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [headings, *([plain(cell) for cell in cells] for cells in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for cells in lines if len(lines) > 1 else []:
        print("  ".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True)).rstrip())


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=1, default=lambda number: number.item()))  # the default is for numpy's numbers


def write_html(path: Path | None, results: Matches | Groups) -> None:
    if path:
        path.write_text(f'<!doctype html><meta charset="utf-8"><title>symspot</title>{results._repr_html_()}', "utf-8")


def say(message: str) -> None:
    sys.stdout.flush()
    print(plain(message), file=sys.stderr)


def plain(text: str) -> str:
    """Text from a drawing may hold line breaks, or codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def status_of(matches: Iterable[Match]) -> int:
    return FOUND if any(match.status == "match" for match in matches) else NOTHING_FOUND
