"""Reads an SVG file as one sheet."""

from collections.abc import Sequence
from dataclasses import replace
from xml.etree.ElementTree import Element

import numpy as np

from symspot.drawing import Drawing, Pen, Sheet
from symspot.geometry.arrays import Box, bounds
from symspot.geometry.shapes import Shapes
from symspot.readers.builder import Builder
from symspot.readers.pictures import NOT_SEARCHED, are_scans, trace_scan_steps
from symspot.readers.svg import values
from symspot.readers.svg.clipping import clips_of
from symspot.readers.svg.context import Context, Visit
from symspot.readers.svg.document import Document
from symspot.readers.svg.marks import Image, Label, Outline, shapes_of
from symspot.readers.svg.style import Style
from symspot.readers.svg.tree import tree_steps
from symspot.readers.svg.walk import Walker
from symspot.steps import Progress, Steps

BATCH = 300_000  # characters of path data that are worked on at once: about 100 ms in a browser
MARK_COST = 30  # the work on one mark, in characters of path data
DEFAULT_VIEWPORT = 1000 + 1000j  # what percentages refer to in a file that states no size
READING = "Reading the drawing"


def open_svg(data: bytes, name: str) -> Drawing:
    return Drawing(name, ["1"], lambda _: _sheet_steps(data))


def _sheet_steps(data: bytes) -> Steps[Sheet]:
    document, builder = Document((yield from tree_steps(data))), Builder()
    walker = Walker(document, builder.skip)
    root = document.root
    style = walker.cascade.style(root, Style())
    page, viewport = _page(root, style)
    outer = Context(style, viewport).clipped(page) if page else Context(style, viewport)
    context = walker.entered(root, style, outer) if style.displayed and not _has_no_area(root) else None
    background = values.colour(style.get("background-color") or style.get("background", ""))
    if page and background and background[3] == 255:
        builder.add(Shapes.of_box(page), builder.pen(Pen(None, fill=background)), builder.layer(""))

    images = (yield from _add_steps(builder, walker, Visit(root, context))) if context else []
    if are_scans((image.picture.place for image in images), page):
        for image in images:
            clips, which = clips_of([image])
            with builder.clipped(clips, int(which[0])):
                yield from trace_scan_steps(builder, replace(image.picture, layer=builder.layer(image.layer)))
    else:
        builder.skip(NOT_SEARCHED, len(images))
    return builder.finish(page)


def _add_steps(builder: Builder, walker: Walker, visit: Visit) -> Steps[list[Image]]:
    """Add all marks in batches, and return those that are images."""
    images: list[Image] = []
    waiting: list[Outline | Label] = []
    work = 0
    for mark in walker.marks(visit):
        if not isinstance(mark, Image):
            waiting.append(mark)
            work += MARK_COST + (len(mark.data) if isinstance(mark, Outline) else 0)
            if work < BATCH:
                continue
        _add(builder, waiting)
        waiting, work = [], 0
        if isinstance(mark, Image):
            images.append(mark)
            builder.add_picture(replace(mark.picture, layer=builder.layer(mark.layer)))
        yield Progress(READING, min(walker.visited / walker.document.size, 1))
    _add(builder, waiting)
    return images


def _has_no_area(root: Element) -> bool:
    return any(values.Units(1 + 1j, 1).x(root.get(side), 1) == 0 for side in ("width", "height"))


def _page(root: Element, style: Style) -> tuple[Box | None, complex]:
    """What a browser shows of the file, in the units of its `viewBox`, and the size that percentages refer to."""
    units = values.Units(0, style.font_size)
    size = complex(units.x(root.get("width")), units.y(root.get("height")))
    view = values.view_box(root.get("viewBox"))
    viewport = values.size_of(view) if view else DEFAULT_VIEWPORT
    fit = values.fitted(view, size, root.get("preserveAspectRatio"))
    if size.real <= 0 or size.imag <= 0 or not 0 < fit.determinant < np.inf:
        return view, viewport
    return bounds(fit.inverse()(np.array([0, size]))), viewport if view else size


def _add(builder: Builder, marks: Sequence[Outline | Label]) -> None:
    if not marks:
        return
    clips, clip = clips_of(marks)
    drawn = np.array([isinstance(mark, Outline) for mark in marks])
    before = np.cumsum(drawn).tolist()
    texts = [
        replace(mark.text, layer=builder.layer(mark.layer), after=after)
        for mark, after in zip(marks, before, strict=True)
        if isinstance(mark, Label)
    ]
    with builder.clipped(clips, clip[~drawn]):
        builder.add_texts(texts)

    outlines = [mark for mark in marks if isinstance(mark, Outline)]
    shapes, damaged = shapes_of(outlines)
    builder.skip("ends of damaged paths", damaged)
    # Hashing a pen is slow, and most outlines share theirs.
    pens = {key: builder.pen(pen) for key, pen in {id(outline.pen): outline.pen for outline in outlines}.items()}
    pen = np.array([pens[id(outline.pen)] for outline in outlines], np.intp)
    layer = np.array([builder.layer(outline.layer) for outline in outlines], np.intp)
    with builder.clipped(clips, clip[drawn]):
        builder.add(shapes, pen, layer)
