"""Writes sheets as PDF pages with pdfium, and renders those as PNG."""

import cmath
import ctypes
import io
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from symspot import pixels
from symspot.drawing import WHITE, Colour, Pen, Picture, Sheet, Text
from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Points
from symspot.geometry.shapes import Shapes
from symspot.ink.text_boxes import BEFORE_ANCHOR
from symspot.readers.formats import format_of
from symspot.source import Source
from symspot.steps import PixelRequest, Progress, Steps
from symspot.svg_writer import paint_order
from symspot.takeoff.exports import lettering

LONGER_SIDE = 2384  # points, as A1: for a drawing that has no paper size
POINTS_A_STEP = 20_000  # about 0.1 s in the browser
BUILT_IN_LETTERS = "cp1252"  # the encoding that holds what every PDF viewer's Helvetica has
CAPS = {"butt": raw.FPDF_LINECAP_BUTT, "round": raw.FPDF_LINECAP_ROUND, "square": raw.FPDF_LINECAP_PROJECTING_SQUARE}


class Document(ExitStack):
    """A new PDF, for use in a `with` block. `letterer` draws the texts that PDF's built-in font cannot."""

    def __init__(self, letterer: lettering.Letterer = lettering.with_system_fonts) -> None:
        super().__init__()
        self._letterer = letterer
        self._pdf = self.enter_context(pdfium.PdfDocument.new())
        self._originals: dict[int, Any] = {}

    def add_steps(self, source: Source, number: int, drawn: Sheet, over: Sheet) -> Steps[None]:
        """A page of `over` on top of `drawn`, which is sheet `number` of `source`."""
        if original := self._original(source, number, drawn):
            form = original.page_as_xobject(number, self._pdf).as_pageobject()
            form.transform(pdfium.PdfMatrix().translate(0, over.page[3] - drawn.page[3]))
            yield from self.draw_steps([over], 1.0, form)
        else:
            x0, y0, x1, y1 = over.page
            yield from self.draw_steps([drawn, over], LONGER_SIDE / max(x1 - x0, y1 - y0))

    def draw_steps(self, sheets: list[Sheet], scale: float, under: Any = None) -> Steps[None]:
        """A page as large as the last sheet's, with `scale` points to a unit, over the page object `under`."""
        x0, y0, x1, y1 = sheets[-1].page
        page = self._pdf.new_page((x1 - x0) * scale, (y1 - y0) * scale)
        view = Affine(scale, -scale * 1j, scale * complex(-x0, y1))
        if under:
            page.insert_obj(under)
        elif sheets[0].ground != WHITE:
            paper = Shapes.of_box(sheets[-1].page).points
            raw.FPDFPage_InsertObject(page, _path(Pen(None, fill=sheets[0].ground), [paper], view))
        for sheet in sheets:
            yield from self._paint(page, sheet, view)
        page.gen_content()
        page.close()

    def saved(self) -> bytes:
        out = io.BytesIO()
        self._pdf.save(out)
        return out.getvalue()

    def png(self, longer_side: int) -> bytes:
        page = self._pdf[0]
        return pixels.png_of(page.render(longer_side / max(page.get_size()), rev_byteorder=True).to_numpy())

    def _original(self, source: Source, number: int, drawn: Sheet) -> Any:
        """The source, if it is a PDF: its own page keeps its fonts. But a copy shows all layers and no annotations."""
        hidden = source.hidden_layers or source.hidden_pens or any("layer" in reason for reason in drawn.skipped)
        if hidden or format_of(source.data) != "PDF":
            return None
        if id(source) not in self._originals:
            self._originals[id(source)] = self.enter_context(pdfium.PdfDocument(source.data, source.password))
        return None if _is_annotated(self._originals[id(source)][number]) else self._originals[id(source)]

    def _paint(self, page: Any, sheet: Sheet, view: Affine) -> Steps[None]:
        written = 0
        for part in paint_order(sheet, sheet.page):
            if isinstance(part, Picture):
                if (grey := (yield PixelRequest(part.data))) is not None:
                    page.insert_obj(self._image(grey, view @ Affine(part.across, part.down, part.origin)))
            elif not isinstance(part, Text):
                raw.FPDFPage_InsertObject(page, _path(part[0], part[1], view))
                written += sum(map(len, part[1]))
            elif part.string.strip():
                self._write(page, part, view)
            if written > POINTS_A_STEP:
                written = 0
                yield Progress("Writing the marked sheets")

    def _image(self, rows: pixels.Grey, place: Affine) -> Any:
        """Grey rows, or rows of blue, green, red and opacity. `place` maps their unit square, y down, to the page."""
        height, width = rows.shape[:2]
        bitmap = pdfium.PdfBitmap.new_native(
            width, height, raw.FPDFBitmap_BGRA if rows.ndim > 2 else raw.FPDFBitmap_Gray
        )
        bitmap.to_numpy().reshape(rows.shape)[:] = rows
        image = pdfium.PdfImage.new(self._pdf)
        image.set_bitmap(bitmap)
        image.set_matrix(pdfium.PdfMatrix(*_matrix(place @ Affine(1, -1j, 1j))))
        return image

    def _write(self, page: Any, text: Text, view: Affine) -> None:
        """A text that Helvetica cannot show is a picture, with the words hidden in it for searching and copying."""
        spelt = text.string.encode(BUILT_IN_LETTERS, "replace").decode(BUILT_IN_LETTERS)
        node, ems = self._helvetica(spelt)
        raw.FPDFPageObj_SetFillColor(node, *text.colour)
        if spelt != text.string:
            opacity = self._letterer(text.string)
            text = replace(text, length=text.length or text.size * opacity.shape[1] / lettering.EM)
            top, height = lettering.BASELINE / lettering.EM, lettering.HEIGHT / lettering.EM
            place = view @ _frame(text, ems) @ Affine(ems, -1j * height, 1j * top)
            page.insert_obj(self._image(_coloured(opacity, text.colour), place))
            raw.FPDFTextObj_SetTextRenderMode(node, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
            words, span = f"\ufeff{text.string}".encode("utf-16-be", "replace"), raw.FPDFPageObj_AddMark(node, b"Span")
            raw.FPDFPageObjMark_SetBlobParam(
                self._pdf, node, span, b"ActualText", (ctypes.c_ubyte * len(words))(*words), len(words)
            )
        raw.FPDFPageObj_Transform(node, *_matrix(view @ _frame(text, ems)))
        raw.FPDFPage_InsertObject(page, node)

    def _helvetica(self, string: str) -> tuple[Any, float]:
        """A text object of size 1, and its width."""
        node = raw.FPDFPageObj_NewTextObj(self._pdf, b"Helvetica", 1)
        units = ctypes.create_string_buffer(f"{string}\0".encode("utf-16-le"))
        raw.FPDFText_SetText(node, ctypes.cast(units, raw.FPDF_WIDESTRING))
        left, bottom, right, top = (ctypes.c_float() for _ in range(4))
        raw.FPDFPageObj_GetBounds(node, left, bottom, right, top)
        return node, right.value or 1.0


def _frame(text: Text, ems: float) -> Affine:
    """Lays lettering of size 1 and width `ems`, with y up, where the text stands on its sheet."""
    length, ahead = text.length or ems * text.size, cmath.rect(1, text.angle)
    return Affine(
        ahead * length / ems, -1j * ahead * text.size, text.origin - ahead * length * BEFORE_ANCHOR[text.anchor]
    )


def _coloured(opacity: pixels.Grey, colour: Colour) -> pixels.Grey:
    red, green, blue, alpha = colour
    rows = np.full((*opacity.shape, 4), (blue, green, red, 0), np.uint8)
    rows[..., 3] = opacity * (alpha / 255)
    return rows


def _is_annotated(page: Any) -> bool:
    kinds = set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    page.close()
    return bool(kinds - {raw.FPDF_ANNOT_LINK})


def _path(pen: Pen, paths: list[Points], view: Affine) -> Any:
    points = view(np.concatenate(paths))
    xy = np.stack([points.real, points.imag], axis=1).round(3).tolist()
    node = raw.FPDFPageObj_CreateNewPath(*xy[0])
    first = 0
    for path in paths:
        if first:
            raw.FPDFPath_MoveTo(node, *xy[first])
        for x, y in xy[first + 1 : first + len(path)]:
            raw.FPDFPath_LineTo(node, x, y)
        first += len(path)
    rule = raw.FPDF_FILLMODE_ALTERNATE if pen.even_odd else raw.FPDF_FILLMODE_WINDING
    raw.FPDFPath_SetDrawMode(node, rule if pen.fill else raw.FPDF_FILLMODE_NONE, bool(pen.stroke))
    if pen.fill:
        raw.FPDFPageObj_SetFillColor(node, *pen.fill)
    if pen.stroke:
        raw.FPDFPageObj_SetStrokeColor(node, *pen.stroke)
        raw.FPDFPageObj_SetStrokeWidth(node, pen.width * view.scale)
        raw.FPDFPageObj_SetLineCap(node, CAPS[pen.cap])
        raw.FPDFPageObj_SetLineJoin(node, raw.FPDF_LINEJOIN_ROUND)
        if pen.dashes:
            dashes = (ctypes.c_float * len(pen.dashes))(*(dash * view.scale for dash in pen.dashes))
            raw.FPDFPageObj_SetDashArray(node, dashes, len(dashes), 0)
    return node


def _matrix(affine: Affine) -> list[float]:
    return [number for z in affine for number in (z.real, z.imag)]
