"""Lets pdfium paint chosen objects of a page, for what it will not tell: images as shown, and what is switched off."""

import ctypes
import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from pypdfium2 import raw as pdfium

from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Box, bounds
from symspot.geometry.shapes import Shapes
from symspot.readers.pdf.objects import Item
from symspot.steps import Progress, Steps

SAMPLE = 4  # objects of a layer that are tried before all of them are
TRIAL_SIDE = 256  # pixels


class Renderer:
    def __init__(self, page: pypdfium2.PdfPage, items: Sequence[Item]) -> None:
        self._page = page
        self._size: tuple[float, float] = page.get_size()
        self._active = items

    def box_of(self, items: Sequence[Item]) -> Box:
        """Around these objects, within the page."""
        corners = []
        for item in items:
            left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
            pdfium.FPDFPageObj_GetBounds(item.handle, *edges)
            corners.append(item.place.matrix(Shapes.of_box((left.value, bottom.value, right.value, top.value)).points))
        x0, y0, x1, y1 = bounds(np.nan_to_num(np.concatenate(corners)))
        return max(x0, 0), max(y0, 0), min(x1, self._size[0]), min(y1, self._size[1])

    def pixels(self, items: Sequence[Item], box: Box, density: float, grey: bool = False) -> NDArray[np.uint8]:
        """Only these objects, at `density` pixels to the point: grey on white, or RGBA on nothing."""
        for each, active in ((self._active, False), (items, True)):
            for item in each:
                pdfium.FPDFPageObj_SetIsActive(item.handle, active)
        self._active = items
        width, height = (max(round((box[n + 2] - box[n]) * density), 1) for n in (0, 1))
        kind = pdfium.FPDFBitmap_Gray if grey else pdfium.FPDFBitmap_BGRA
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, kind, rev_byteorder=not grey)
        bitmap.fill_rect((255, 255, 255, 255 * grey), 0, 0, width, height)
        fit = Affine(width, height * 1j) @ Affine.onto(box).inverse()
        matrix = pdfium.FS_MATRIX(fit.across.real, 0, 0, fit.down.imag, fit.origin.real, fit.origin.imag)
        flags = 0 if grey else pdfium.FPDF_REVERSE_BYTE_ORDER
        pdfium.FPDF_RenderPageBitmapWithMatrix(bitmap, self._page, matrix, pdfium.FS_RECTF(0, 0, width, height), flags)
        pixels: NDArray[np.uint8] = bitmap.to_numpy()
        return pixels.reshape(height, width) if grey else pixels

    def switched_on_steps(self, items: Sequence[Item]) -> Steps[list[Item]]:
        """Without the optional content that the file shows switched off, of which pdfium paints nothing."""
        groups = defaultdict(list)
        for item in items:
            if item.place.switches:
                groups[item.place.switches].append(item)
        off = set()
        for done, (switches, group) in enumerate(groups.items()):
            yield Progress("Reading layers", done / len(groups))
            sample = group[:: math.ceil(len(group) / SAMPLE)]
            if not self._shows(sample, self.box_of(sample)) and not self._shows(group, (0, 0, *self._size)):
                off.add(switches)
        return [item for item in items if item.place.switches not in off]

    def _shows(self, items: Sequence[Item], box: Box) -> bool:
        x0, y0, x1, y1 = box
        if x1 <= x0 or y1 <= y0:
            return False
        return bool(self.pixels(items, box, TRIAL_SIDE / max(x1 - x0, y1 - y0))[..., 3].any())
