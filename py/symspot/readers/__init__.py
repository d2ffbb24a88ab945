"""Reads SVG, PDF, DXF and scans as drawings. The format is told from the bytes, never from the name."""

import gzip
import os
from pathlib import Path

from symspot.drawing import Drawing
from symspot.errors import Error
from symspot.readers.svg.reader import read_svg_steps
from symspot.steps import Steps, drain

Source = str | os.PathLike[str] | bytes


def read(source: Source, name: str | None = None, *, password: str | None = None) -> Drawing:
    """Open a drawing from a path, or from a file's bytes and a name to show."""
    return drain(read_steps(source, name, password=password))


def read_steps(source: Source, name: str | None = None, *, password: str | None = None) -> Steps[Drawing]:
    data = source if isinstance(source, bytes) else Path(source).read_bytes()
    name = name or ("drawing" if isinstance(source, bytes) else Path(source).name)
    return Drawing.of(name, (yield from read_svg_steps(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data)))


class PasswordError(Error):
    """The file is locked, and the password is missing or wrong."""
