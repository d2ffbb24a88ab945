"""The paths, texts and images of a page in paint order, with forms unfolded."""

import ctypes
import functools
import struct
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from pypdfium2 import raw as pdfium

from symspot.drawing import BLACK, Colour
from symspot.geometry.affine import Affine
from symspot.readers import limits
from symspot.readers.clips import UNCLIPPED, Clips
from symspot.readers.pdf.paths import Handle, address_of, points_from, shapes_of

LONGEST_NAME = 1024  # bytes
# pdfium answers into these. Making them anew for each object would cost more than the call.
_MATRIX = pdfium.FS_MATRIX()
_CHANNELS = [ctypes.c_uint() for _ in range(4)]


class Place(NamedTuple):
    """What an object takes from the forms and the marked content around it."""

    matrix: Affine  # from the form or page that holds it to the sheet
    clip: int = UNCLIPPED
    layer: str = ""
    opacity: float = 1.0
    switches: tuple[object, ...] = ()  # objects that agree in these are shown or hidden together


class Item(NamedTuple):
    handle: Handle
    kind: int
    place: Place


class Walker:
    """`optional_forms` says that forms and images may carry a switch of their own, which pdfium does not reveal."""

    def __init__(self, optional_forms: bool) -> None:
        self._optional_forms = optional_forms
        self._paths: list[bytes] = []
        self._matrices: list[Affine] = []
        self._parents: list[int] = []
        self._clips: dict[tuple[int, int, Affine], int] = {}
        self._layers: dict[int, str | None] = {}

    def clips(self) -> Clips:
        """All clips met so far. pdfium does not tell their fill rule; even-odd keeps the holes that either makes."""
        even_odd = np.ones(len(self._paths), bool)
        return Clips(shapes_of(self._paths, self._matrices), even_odd, np.array(self._parents, np.intp))

    def add_clip(self, path: bytes, matrix: Affine, parent: int) -> int:
        self._paths.append(path)
        self._matrices.append(matrix)
        self._parents.append(parent)
        return len(self._paths) - 1

    def items(self, handle: Handle, outer: Place, depth: int = 0) -> Iterator[Item]:
        kind, place = pdfium.FPDFPageObj_GetType(handle), self._clipped(handle, outer)
        for index in range(pdfium.FPDFPageObj_CountMarks(handle)):
            place = self._marked(pdfium.FPDFPageObj_GetMark(handle, index), place)
        if self._optional_forms and kind in (pdfium.FPDF_PAGEOBJ_FORM, pdfium.FPDF_PAGEOBJ_IMAGE):
            place = place._replace(switches=(*place.switches, address_of(handle)))
        if kind != pdfium.FPDF_PAGEOBJ_FORM:
            yield Item(handle, kind, place)
            return
        limits.FORMS.check(depth + 1)
        opacity = place.opacity * colour_of(handle, pdfium.FPDFPageObj_GetFillColor)[3] / 255
        place = place._replace(matrix=matrix_of(handle, place), opacity=opacity)
        for index in range(pdfium.FPDFFormObj_CountObjects(handle)):
            yield from self.items(pdfium.FPDFFormObj_GetObject(handle, index), place, depth + 1)

    def _clipped(self, handle: Handle, place: Place) -> Place:
        paths = pdfium.FPDFPageObj_GetClipPath(handle)
        clip = place.clip
        for index in range(pdfium.FPDFClipPath_CountPaths(paths)):
            if first := pdfium.FPDFClipPath_GetPathSegment(paths, index, 0):
                key = address_of(first), clip, place.matrix  # objects under one clip share its points
                if key not in self._clips:
                    points = points_from(first, pdfium.FPDFClipPath_CountPathSegments(paths, index))
                    self._clips[key] = self.add_clip(points, place.matrix, clip)
                clip = self._clips[key]
        return place if clip == place.clip else Place(place.matrix, clip, *place[2:])

    def _marked(self, mark: Handle, place: Place) -> Place:
        key = address_of(mark)
        if key not in self._layers:
            self._layers[key] = _layer_of(mark)
        if (name := self._layers[key]) is None:
            return place
        return Place(place.matrix, place.clip, name or place.layer, place.opacity, (*place.switches, name or key))


def _layer_of(mark: Handle) -> str | None:
    """The name of the optional content that a mark stands for, which may be empty. None for other marks."""
    buffer, size = (ctypes.c_ushort * LONGEST_NAME)(), ctypes.c_ulong()
    pdfium.FPDFPageObjMark_GetName(mark, buffer, LONGEST_NAME, size)
    if bytes(buffer)[: size.value] != "OC\0".encode("utf-16-le"):
        return None
    raw = (ctypes.c_ubyte * LONGEST_NAME)()
    if not pdfium.FPDFPageObjMark_GetParamBlobValue(mark, b"Name", raw, LONGEST_NAME, size):
        return ""
    name = bytes(raw)[: size.value]
    # A text string: see ISO 32000-2, 7.9.2.2.
    encoding = "utf-16" if name[:2] in (b"\xfe\xff", b"\xff\xfe") else "utf-8-sig" if name[:1] == b"\xef" else "latin-1"
    return name.decode(encoding, "replace").strip("\0")


def matrix_of(handle: Handle, place: Place) -> Affine:
    """From an object's own coordinates to the sheet."""
    pdfium.FPDFPageObj_GetMatrix(handle, _MATRIX)
    return _composed(place.matrix, bytes(_MATRIX))


@functools.lru_cache(maxsize=64)  # most objects have the matrix of the one before
def _composed(outer: Affine, own: bytes) -> Affine:
    return outer @ Affine.of(*struct.unpack("6f", own))


def colour_of(handle: Handle, getter: Handle) -> Colour:
    red, green, blue, alpha = _CHANNELS
    known = getter(handle, red, green, blue, alpha)
    return (red.value, green.value, blue.value, alpha.value) if known else BLACK
