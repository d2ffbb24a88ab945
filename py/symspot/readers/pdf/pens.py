"""How a path of a PDF is painted."""

import ctypes
import functools
from typing import Literal

import pypdfium2
from pypdfium2 import raw as pdfium

from symspot.drawing import Colour, Pen
from symspot.readers.builder import Builder
from symspot.readers.pdf.objects import colour_of
from symspot.readers.pdf.paths import Handle
from symspot.readers.pens import dashes_of, rounded

_CAPS: dict[int, Literal["round", "square"]] = {
    pdfium.FPDF_LINECAP_ROUND: "round",
    pdfium.FPDF_LINECAP_PROJECTING_SQUARE: "square",
}
DENSEST_BLEND = 0.85  # the opacity given to a blended fill, so that the lines under it still show


class Pens:
    """`patterned` is the document, if it may hold tiling patterns."""

    def __init__(self, builder: Builder, patterned: Handle | None) -> None:
        self._builder = builder
        self._patterned = patterned
        self._mode, self._stroked, self._width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
        self._number = functools.cache(self._new)

    def number(self, path: Handle, scale: float, opacity: float) -> int | None:
        """None if the path is not painted."""
        pdfium.FPDFPath_GetDrawMode(path, self._mode, self._stroked)
        fill = self._fill(path) if self._mode.value else None
        even_odd = self._mode.value == pdfium.FPDF_FILLMODE_ALTERNATE
        if not self._stroked.value:
            return self._number(fill, even_odd, opacity)
        pdfium.FPDFPageObj_GetStrokeWidth(path, self._width)
        dashes: tuple[float, ...] = ()
        if (count := pdfium.FPDFPageObj_GetDashCount(path)) > 0:
            lengths = (ctypes.c_float * count)()
            pdfium.FPDFPageObj_GetDashArray(path, lengths, count)
            dashes = dashes_of(lengths[:], scale)
        stroke, cap = colour_of(path, pdfium.FPDFPageObj_GetStrokeColor), pdfium.FPDFPageObj_GetLineCap(path)
        return self._number(fill, even_odd, opacity, stroke, self._width.value * scale, dashes, cap)

    def _new(
        self,
        fill: Colour | None,
        even_odd: bool,
        opacity: float,
        stroke: Colour | None = None,
        width: float = 0,
        dashes: tuple[float, ...] = (),
        cap: int = pdfium.FPDF_LINECAP_ROUND,
    ) -> int | None:
        stroke, fill = faded(stroke, opacity), faded(fill, opacity)
        pen = Pen(stroke, rounded(width), dashes, fill, even_odd, cap=_CAPS.get(cap, "butt"))
        return self._builder.pen(pen) if stroke or fill else None

    def _fill(self, path: Handle) -> Colour:
        if self._patterned and (tile := pdfium.FPDFPageObj_GetRenderedFillPattern(self._patterned, path)):
            self._builder.skip("pattern fills, shown as a tint")
            bitmap = pypdfium2.PdfBitmap.from_raw(tile)
            pixels = bitmap.to_numpy().reshape(-1, 4).astype(float)
            blue, green, red = pixels[:, 3] @ pixels[:, :3] / max(pixels[:, 3].sum(), 1)
            return round(red), round(green), round(blue), round(pixels[:, 3].mean())
        colour = colour_of(path, pdfium.FPDFPageObj_GetFillColor)
        return _blended(colour) if colour[3] == 255 and pdfium.FPDFPageObj_HasTransparency(path) else colour


def faded(colour: Colour | None, opacity: float) -> Colour | None:
    alpha = round(colour[3] * opacity) if colour else 0
    return (*colour[:3], alpha) if colour and alpha else None


def _blended(colour: Colour) -> Colour:
    """A highlighter, or a plot with merged lines: as a clear colour that looks the same on white."""
    alpha = min(1 - min(colour[:3]) / 255, DENSEST_BLEND)
    red, green, blue = (max(0, round(255 - (255 - channel) / (alpha or 1))) for channel in colour[:3])
    return red, green, blue, round(255 * alpha)
