"""Reads SVG, PDF, DXF and scans as drawings. The format is told from the bytes, never from the name."""

import gzip
import io
import os
import zlib
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import numpy as np

from symspot import stored
from symspot.drawing import Drawing, Sheet
from symspot.errors import Error
from symspot.readers import limits, scan
from symspot.readers.formats import format_of
from symspot.readers.pdf import PasswordNeeded
from symspot.readers.svg.reader import open_svg
from symspot.steps import Progress, Steps, drain

__all__ = ["PasswordNeeded", "read", "read_steps"]

File = str | os.PathLike[str] | bytes | BinaryIO
GZIP = b"\x1f\x8b"  # its first bytes


def read(source: File, name: str | None = None, *, password: str | None = None) -> Drawing:
    """Open a drawing from a path, or from bytes or an open binary file and a name to show."""
    return drain(read_steps(source, name, password=password))


def read_steps(source: File, name: str | None = None, *, password: str | None = None) -> Steps[Drawing]:
    """A file's only sheet is read at once, so that it is refused here if it is bad. Others wait until asked for."""
    if isinstance(source, str | os.PathLike):
        data, name = _loaded(Path(source)), name or Path(source).name
    else:
        data, name = bytes(source.read() if hasattr(source, "read") else source), name or "drawing"
    limits.FILE_SIZE.check(len(data) / limits.MEGABYTE)
    yield Progress("Opening the file")
    opened = yield from _open_steps(_unpacked(data) if data.startswith(GZIP) else data, name, password)
    limits.PAGES.check(len(opened.labels))
    drawing = Drawing(name, opened.labels, lambda number: _quietly(opened.open(number)), opened.views)
    if len(drawing.labels) == 1:
        sheet = yield from drawing.open(0)
        if not len(sheet.points):
            left_out = "".join(f" Left out: {reason} ({count})." for reason, count in sheet.skipped.items())
            cause = left_out or (" It holds only text." if sheet.texts else "")
            raise Error(f"This file has no lines to search.{cause}")
    return drawing


def _open_steps(data: bytes, name: str, password: str | None) -> Steps[Drawing]:
    """The readers of PDF and DXF are imported late, as the page fetches their libraries on first use."""
    if stored.is_sheet(data):
        return Drawing.of(name, stored.unpack_sheet(data))
    match format_of(data):
        case "SVG":
            return open_svg(data, name)
        case "PDF":
            from symspot.readers.pdf.reader import open_pdf

            return open_pdf(data, name, password)
        case "DXF":
            from symspot.readers.dxf.reader import open_dxf_steps

            return (yield from open_dxf_steps(data, name))
        case "image":
            return scan.open_image(data, name)


def _quietly(steps: Steps[Sheet]) -> Steps[Sheet]:
    """A file may hold any number. What overflows is dropped and listed by the builder, so numpy need not warn."""
    answer = None
    with closing(steps):
        while True:
            try:
                with np.errstate(all="ignore"):
                    step = steps.send(answer)
            except StopIteration as end:
                sheet: Sheet = end.value
                return sheet
            answer = yield step


def _loaded(path: Path) -> bytes:
    try:
        limits.FILE_SIZE.check(path.stat().st_size / limits.MEGABYTE)
        return path.read_bytes()
    except OSError as error:
        raise Error(f"Cannot read {path}: {error.strerror}.") from error


def _unpacked(data: bytes) -> bytes:
    """Bit by bit, to stop at the limit."""
    unpacked = io.BytesIO()
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
            while unpacked.write(packed.read(limits.MEGABYTE)):
                limits.UNPACKED_SIZE.check(unpacked.tell() / limits.MEGABYTE)
    except (EOFError, OSError, zlib.error) as error:
        raise Error("This compressed file is damaged or cut short. Save or download it again.") from error
    return unpacked.getvalue()
