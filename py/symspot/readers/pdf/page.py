"""Reads one page of a PDF into a builder."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw as pdfium

from symspot.drawing import Sheet, Text
from symspot.geometry.affine import IDENTITY, Affine
from symspot.geometry.arrays import Box
from symspot.readers import limits
from symspot.readers.builder import Builder
from symspot.readers.clips import UNCLIPPED, Clips
from symspot.readers.pdf import text
from symspot.readers.pdf.images import add_images_steps, place_of
from symspot.readers.pdf.objects import Item, Place, Walker, matrix_of
from symspot.readers.pdf.paths import box_points, points_of, shapes_of
from symspot.readers.pdf.pens import Pens
from symspot.readers.pdf.renderer import Renderer
from symspot.readers.pictures import NOT_SEARCHED, are_scans
from symspot.steps import Progress, Steps

READING = "Reading the page"
LISTING = 1 / 3  # the share of the work that is listing the objects
OBJECTS_A_STEP = 2000  # about 50 ms in a browser
MOST_PICTURES = 100  # More images than this are the fragments of a few, and are shown as one.
ANNOTATIONS = "Annotations"  # the layer of mark-ups and stamps
_MARK_UPS = {getattr(pdfium, f"FPDF_ANNOT_{kind}") for kind in ("FREETEXT", "LINE", "CIRCLE", "POLYGON", "INK")}


class Features(NamedTuple):
    """What is dear to ask of every object. Both are keys of streams, which a file never packs or encrypts."""

    optional_forms: bool
    patterns: bool


def page_steps(builder: Builder, document: pypdfium2.PdfDocument, number: int, features: Features) -> Steps[Sheet]:
    page = document[number]
    drawn = pdfium.FPDFPage_CountObjects(page)
    if _has_annotations(page, builder):
        pdfium.FPDFPage_Flatten(page, pdfium.FLAT_NORMALDISPLAY)  # they follow the page's objects once it is reloaded
        page.close()
        page = document[number]
    width, height = page.get_size()
    box: Box = (0, 0, width, height)
    walker = Walker(features.optional_forms)
    items = yield from _items_steps(page, walker, box, drawn)
    has_text = any(item.kind == pdfium.FPDF_PAGEOBJ_TEXT for item in items)
    strings = (yield from text.strings_steps(page)) if has_text else {}
    renderer = Renderer(page, items)
    shown = yield from renderer.switched_on_steps(items)
    builder.skip("objects on layers that are switched off", len(items) - len(shown))
    builder.skip("gradients", sum(item.kind == pdfium.FPDF_PAGEOBJ_SHADING for item in shown))

    pictures, scanned = _pictures(shown, box, builder)
    pens, clips = Pens(builder, document.raw if features.patterns else None), walker.clips()
    starts = sorted({*range(0, len(shown), OBJECTS_A_STEP), *pictures})
    for first, last in zip(starts, [*starts[1:], len(shown)], strict=False):
        yield Progress(READING, LISTING + (1 - LISTING) * first / len(shown))
        if first in pictures:
            yield from add_images_steps(builder, renderer, pictures[first], scanned)
        _add(builder, shown[first:last], pens, clips, strings)
    return builder.finish(box)


def _items_steps(page: pypdfium2.PdfPage, walker: Walker, box: Box, drawn: int) -> Steps[list[Item]]:
    """All but invisible text. Objects after the first `drawn` are annotations."""
    place = Place(_upright(page), walker.add_clip(box_points(box), IDENTITY, UNCLIPPED))
    items: list[Item] = []
    count = pdfium.FPDFPage_CountObjects(page)
    for index in range(count):
        place = place._replace(layer=ANNOTATIONS) if index == drawn else place
        for item in walker.items(pdfium.FPDFPage_GetObject(page.raw, index), place):
            items.append(item)
            if len(items) % OBJECTS_A_STEP == 0:
                limits.ELEMENTS.check(len(items))
                yield Progress(READING, LISTING * index / count)
    return [item for item in items if item.kind != pdfium.FPDF_PAGEOBJ_TEXT or text.is_visible(item)]


def _pictures(items: Sequence[Item], box: Box, builder: Builder) -> tuple[dict[int, list[Item]], bool]:
    """The images of each picture, by its place among the items, and whether they are a scan."""
    images = {index: item for index, item in enumerate(items) if item.kind == pdfium.FPDF_PAGEOBJ_IMAGE}
    scanned = are_scans(map(place_of, images.values()), box)
    builder.skip(NOT_SEARCHED, 0 if scanned else len(images))
    if images and (scanned or len(images) > MOST_PICTURES):
        return {min(images): list(images.values())}, scanned
    return {index: [image] for index, image in images.items()}, scanned


def _upright(page: pypdfium2.PdfPage) -> Affine:
    """From the page's own coordinates to the sheet's."""
    left, bottom, right, top = page.get_bbox()
    quarters = pdfium.FPDFPage_GetRotation(page) % 4
    corner = (complex(left, top), complex(left, bottom), complex(right, bottom), complex(right, top))[quarters]
    across = (1, 1j, -1, -1j)[quarters]
    return Affine(across, across * -1j) @ Affine.shift(-corner)


def _has_annotations(page: pypdfium2.PdfPage, builder: Builder) -> bool:
    """Whether any annotation says how it looks."""
    found = False
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        annotation = pdfium.FPDFPage_GetAnnot(page.raw, index)
        if pdfium.FPDFAnnot_HasKey(annotation, b"AP"):
            found = True
        elif pdfium.FPDFAnnot_GetSubtype(annotation) in _MARK_UPS:
            builder.skip("annotations without a stored appearance")
        pdfium.FPDFPage_CloseAnnot(annotation)
    return found


def _add(builder: Builder, items: Sequence[Item], pens: Pens, clips: Clips, strings: dict[int, str]) -> None:
    paths: list[bytes] = []
    matrices: list[Affine] = []
    looks: list[tuple[int, int, int]] = []
    texts: list[Text] = []
    text_clips: list[int] = []
    for item in items:
        handle, kind, place = item
        if kind == pdfium.FPDF_PAGEOBJ_PATH:
            matrix = matrix_of(handle, place)
            if (pen := pens.number(handle, matrix.scale, place.opacity)) is not None:
                paths.append(points_of(handle))
                matrices.append(matrix)
                looks.append((pen, builder.layer(place.layer), place.clip))
        elif kind == pdfium.FPDF_PAGEOBJ_TEXT:
            line = text.text_of(item, strings, builder.layer(place.layer), len(paths))
            if line and texts and (word := text.joined(texts[-1], line)):
                texts[-1] = word
            elif line:
                texts.append(line)
                text_clips.append(place.clip)
    with builder.clipped(clips, np.array(text_clips, np.intp)):
        builder.add_texts(texts)
    pen_numbers, layers, clip = np.array(looks, np.intp).reshape(-1, 3).T
    with builder.clipped(clips, clip):
        builder.add(shapes_of(paths, matrices), pen_numbers, layers)
