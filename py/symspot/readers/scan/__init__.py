"""Scans and photos: find the ink, thin it to centre lines, and fit straight pieces to those."""

import numpy as np

from symspot import pixels
from symspot.drawing import BLACK, Drawing, Mask, Pen, Picture, Sheet
from symspot.errors import Error
from symspot.geometry.shapes import Shapes
from symspot.pixels import Grey
from symspot.readers.builder import Builder
from symspot.readers.scan.fitting import fit_steps
from symspot.readers.scan.pen import pen_width
from symspot.readers.scan.skeleton import skeleton_steps
from symspot.readers.scan.threshold import ink_steps, reduced
from symspot.steps import PixelRequest, Progress, Steps

WORKING_PEN = 3.0  # pixels; an image with lines of twice this is reduced, which is quicker and evens out grain
GRAIN = 1 / 3  # pens: how far a traced line usually lies from the drawn one, and at least a pixel
DAMAGED = "The image is damaged or cut short."


def is_image(data: bytes) -> bool:
    return pixels.format_of(data) is not None


def open_image(data: bytes, name: str) -> Drawing:
    """An image file as a drawing whose units are pixels. Each page is traced when it is first opened."""
    is_tiff = pixels.format_of(data) == "TIFF"
    if not is_tiff:
        _check_header(data)
    pages = pixels.page_count(data) if is_tiff else 1
    if not pages:
        raise Error(DAMAGED)

    def read_sheet(number: int) -> Steps[Sheet]:
        grey = _undamaged(pixels.decode(data, number)) if is_tiff else (yield from _decode_steps(data))
        height, width = grey.shape
        picture = Picture(pixels.png_of(grey) if is_tiff else data, 0, width, 1j * height)
        builder = Builder()
        builder.add_picture(picture)
        yield from trace_steps(builder, picture, grey)
        return builder.finish((0, 0, width, height))

    return Drawing(name, [str(number + 1) for number in range(pages)], read_sheet)


def trace_steps(builder: Builder, picture: Picture, grey: Grey | None = None) -> Steps[None]:
    """Add the lines in a picture to a sheet. `grey` is its pixels, if they are decoded already."""
    if grey is None:
        grey = yield from _decode_steps(picture.data)
    mask = yield from ink_steps(grey)
    pen = pen_width(mask)
    side = int(pen / WORKING_PEN) or 1
    if side > 1:
        mask = yield from ink_steps(reduced(grey, side))
        pen = pen_width(mask)
    trace = yield from fit_steps((yield from skeleton_steps(mask, pen)))
    across, down = picture.across * side / grey.shape[1], picture.down * side / grey.shape[0]
    pixel = max(abs(across), abs(down))
    points = picture.origin + trace.points.real * across + trace.points.imag * down
    line = builder.pen(Pen(BLACK, pen * pixel, traced=True))
    edge = builder.pen(Pen(BLACK, pen * pixel, fill=BLACK, traced=True))
    shapes = Shapes(points, trace.starts, np.arange(len(trace.starts)))
    builder.add(shapes, np.where(trace.solid, edge, line), picture.layer)
    bits, grain = np.packbits(mask, axis=1, bitorder="little"), pixel * max(1.0, GRAIN * pen)
    builder.masks.append(Mask(bits, picture.origin, across, down, grain, picture.layer))


def _check_header(data: bytes) -> None:
    size = pixels.stated_size(data)
    if size is None:
        raise Error(DAMAGED if is_image(data) else "The image is not a PNG, JPEG or WebP file.")
    pixels.check_size(*size)


def _decode_steps(data: bytes) -> Steps[Grey]:
    _check_header(data)
    yield Progress("Decoding the image")
    return _undamaged((yield PixelRequest(data)))


def _undamaged(grey: Grey | None) -> Grey:
    if grey is None:
        raise Error(DAMAGED)
    return grey
