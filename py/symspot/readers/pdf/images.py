"""The images of a PDF page. pdfium paints them, which takes care of their encodings, masks, strips and clips."""

import ctypes
import math
from collections.abc import Sequence

from pypdfium2 import raw as pdfium

from symspot import pixels
from symspot.drawing import Picture
from symspot.geometry.affine import Affine
from symspot.readers.builder import Builder
from symspot.readers.pdf.objects import Item, matrix_of
from symspot.readers.pdf.renderer import Renderer
from symspot.readers.pictures import trace_scan_steps
from symspot.steps import Progress, Steps

MOST_IN_COLOUR = 6_000_000  # pixels. A larger scan is shown in grey, which takes a quarter of the memory.
MOST_FOR_SHOW = 1_000_000  # pixels of an image that is not searched
MAIN_SHARE = 0.1  # of the largest image's area: smaller ones do not set a scan's resolution


def place_of(image: Item) -> Affine:
    return matrix_of(image.handle, image.place)


def add_images_steps(builder: Builder, renderer: Renderer, images: Sequence[Item], scanned: bool) -> Steps[None]:
    """Add these images as one picture, and trace it if they are a scan."""
    yield Progress("Decoding the image")
    x0, y0, x1, y1 = box = renderer.box_of(images)
    areas = [abs(place_of(image).determinant) for image in images]
    least = MAIN_SHARE * max(areas)
    densities = [_pixel_count(image) / area for image, area in zip(images, areas, strict=True) if area > least]
    if x1 <= x0 or y1 <= y0 or not any(densities):
        return
    area = (x1 - x0) * (y1 - y0)
    count = min(max(densities) * area, pixels.MAX_PIXELS if scanned else MOST_FOR_SHOW)
    density = math.sqrt(count / area)
    grey = renderer.pixels(images, box, density, grey=True) if scanned else None
    shown = grey if grey is not None and count > MOST_IN_COLOUR else renderer.pixels(images, box, density)
    layer = builder.layer(images[0].place.layer)
    picture = Picture(pixels.png_of(shown), complex(x0, y0), x1 - x0, (y1 - y0) * 1j, layer)
    builder.add_picture(picture)
    if scanned:
        yield from trace_scan_steps(builder, picture, grey)


def _pixel_count(image: Item) -> int:
    width, height = ctypes.c_uint(), ctypes.c_uint()
    pdfium.FPDFImageObj_GetImagePixelSize(image.handle, width, height)
    pixels.check_size(width.value, height.value)
    return width.value * height.value
