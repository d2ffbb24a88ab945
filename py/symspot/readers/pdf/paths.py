"""The points of pdfium's paths, copied in bulk.

pdfium hands out a path point by point, in four calls each, and a call is dear in a browser. But a point's handle is
its address in an array, so one copy takes them all. `_check_layout` makes sure of that when this module is loaded.
"""

import ctypes
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from pypdfium2 import raw as pdfium

from symspot.errors import Error
from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Box
from symspot.geometry.shapes import Shapes
from symspot.readers.curves import CUBIC, LINE, MOVE, Curves

Handle: TypeAlias = Any  # a pointer into pdfium, which lives as long as its page

POINT = np.dtype([("x", "f4"), ("y", "f4"), ("kind", "u1"), ("closes", "?")], align=True)
_MEMORY = ctypes.c_char * (2**31 - 1)


def address_of(handle: Handle) -> int:
    return ctypes.addressof(handle.contents)


def points_from(first: Handle, count: int) -> bytes:
    return bytes(memoryview(_MEMORY.from_address(address_of(first)))[: count * POINT.itemsize]) if count > 0 else b""


def points_of(path: Handle) -> bytes:
    return points_from(pdfium.FPDFPath_GetPathSegment(path, 0), pdfium.FPDFPath_CountSegments(path))


def box_points(box: Box) -> bytes:
    corners = Shapes.of_box(box).points
    return np.array([(z.real, z.imag, pdfium.FPDF_SEGMENT_LINETO, False) for z in corners], POINT).tobytes()


def shapes_of(paths: Sequence[bytes], matrices: Sequence[Affine]) -> Shapes:
    """One shape for each path."""
    records = np.frombuffer(b"".join(paths), POINT)
    owner = np.repeat(np.arange(len(paths)), np.array([len(path) for path in paths], np.intp) // POINT.itemsize)
    points, index = records["x"] + 1j * records["y"].astype(float), np.arange(len(records))
    moves = (records["kind"] == pdfium.FPDF_SEGMENT_MOVETO) | (np.diff(owner, prepend=-1) != 0)
    curved = (records["kind"] == pdfium.FPDF_SEGMENT_BEZIERTO) & ~moves
    is_control = curved & ((index - np.maximum.accumulate(np.where(curved, 0, index))) % 3 != 0)
    head = np.maximum.accumulate(np.where(moves, index, 0))
    closes = records["closes"] & (points != points[head])

    step = np.repeat(index, (1 + closes) * ~is_control)
    closing = np.diff(step, prepend=-1) == 0
    verb = np.where(closing, LINE, np.where(moves, MOVE, np.where(curved, CUBIC, LINE))[step])
    end = points[np.where(closing, head[step], step)]
    first, second = points.take(step - 2, mode="clip"), points.take(step - 1, mode="clip")
    curves = Curves(owner[step], verb, end, first, second, np.zeros(len(step)), len(paths))
    return curves.flattened().moved(matrices)


def _check_layout() -> None:
    path = pdfium.FPDFPageObj_CreateNewPath(1, 2)
    pdfium.FPDFPath_LineTo(path, 3, 4)
    pdfium.FPDFPath_Close(path)
    copied = np.frombuffer(points_of(path), POINT).tolist()
    pdfium.FPDFPageObj_Destroy(path)
    if copied != [(1, 2, pdfium.FPDF_SEGMENT_MOVETO, False), (3, 4, pdfium.FPDF_SEGMENT_LINETO, True)]:
        raise Error("symspot cannot read PDF with this release of pypdfium2. Install pypdfium2 5.16.")


_check_layout()
