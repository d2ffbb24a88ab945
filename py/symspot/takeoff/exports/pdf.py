"""Writes sheets as PDF pages with pdfium, and renders those as PNG."""

import cmath
import ctypes
import io
import unicodedata
from contextlib import ExitStack
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from symspot import pixels
from symspot.drawing import WHITE, Pen, Picture, Sheet, Text
from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Points
from symspot.geometry.shapes import Shapes
from symspot.ink.text_boxes import BEFORE_ANCHOR
from symspot.source import Source
from symspot.steps import PixelRequest, Progress, Steps
from symspot.svg_writer import paint_order

LONGER_SIDE = 2384  # points, as A1: for a drawing that has no paper size
POINTS_A_STEP = 20_000  # about 0.1 s in the browser
CAPS = {"butt": raw.FPDF_LINECAP_BUTT, "round": raw.FPDF_LINECAP_ROUND, "square": raw.FPDF_LINECAP_PROJECTING_SQUARE}


class Document(ExitStack):
    def __init__(self) -> None:
        super().__init__()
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
        if hidden or b"%PDF-" not in source.data[:1024]:
            return None
        if id(source) not in self._originals:
            self._originals[id(source)] = self.enter_context(pdfium.PdfDocument(source.data, source.password))
        return None if _is_annotated(self._originals[id(source)][number]) else self._originals[id(source)]

    def _paint(self, page: Any, sheet: Sheet, view: Affine) -> Steps[None]:
        written = 0
        for part in paint_order(sheet, sheet.page):
            if isinstance(part, Picture):
                if (grey := (yield PixelRequest(part.data))) is not None:
                    page.insert_obj(self._image(part, grey, view))
            elif not isinstance(part, Text):
                raw.FPDFPage_InsertObject(page, _path(part[0], part[1], view))
                written += sum(map(len, part[1]))
            elif part.string.strip():
                raw.FPDFPage_InsertObject(page, self._text(part, view))
            if written > POINTS_A_STEP:
                written = 0
                yield Progress("Writing the marked sheets")

    def _image(self, picture: Picture, grey: pixels.Grey, view: Affine) -> Any:
        height, width = grey.shape
        bitmap = pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_Gray)
        bitmap.to_numpy().reshape(grey.shape)[:] = grey
        image = pdfium.PdfImage.new(self._pdf)
        image.set_bitmap(bitmap)
        image.set_matrix(
            pdfium.PdfMatrix(*_matrix(view @ Affine(picture.across, -picture.down, picture.origin + picture.down)))
        )
        return image

    def _text(self, text: Text, view: Affine) -> Any:
        node = raw.FPDFPageObj_NewTextObj(self._pdf, b"Helvetica", 1)
        string = (_in_helvetica(text.string) + "\0").encode("utf-16-le")
        raw.FPDFText_SetText(node, ctypes.cast(ctypes.create_string_buffer(string), raw.FPDF_WIDESTRING))
        raw.FPDFPageObj_SetFillColor(node, *text.colour)
        edges = [ctypes.c_float() for _ in range(4)]
        raw.FPDFPageObj_GetBounds(node, *edges)
        ems = edges[2].value or 1.0
        length = text.length or ems * text.size
        ahead = cmath.rect(1, text.angle)
        origin = text.origin - ahead * length * BEFORE_ANCHOR[text.anchor]
        raw.FPDFPageObj_Transform(node, *_matrix(view @ Affine(ahead * length / ems, -1j * ahead * text.size, origin)))
        return node


def _is_annotated(page: Any) -> bool:
    kinds = set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    page.close()
    return bool(kinds - {raw.FPDF_ANNOT_LINK})


def _in_helvetica(string: str) -> str:
    """PDF's built-in font has Western European letters only. Others lose their accents, or show as "?"."""

    def nearest(letter: str) -> str:
        spellings = (letter, unicodedata.normalize("NFKD", letter))
        return next(filter(None, (s.encode("cp1252", "ignore").decode("cp1252") for s in spellings)), "?")

    return "".join(map(nearest, string))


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
