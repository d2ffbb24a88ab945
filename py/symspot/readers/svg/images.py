"""Images that are embedded in an SVG file. Those that are only linked are never fetched."""

import base64
import binascii
from collections.abc import Callable
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element

from symspot import pixels
from symspot.drawing import Picture
from symspot.geometry.affine import Affine
from symspot.readers.svg import values
from symspot.readers.svg.context import Context, Work
from symspot.readers.svg.document import href_of
from symspot.readers.svg.marks import Image


def embedded(element: Element) -> bytes | None:
    """The file in an image's `data:` URL."""
    kind, _, content = href_of(element).partition(",")
    if not kind.startswith("data:"):
        return None
    try:
        data = unquote_to_bytes(content)
        return base64.b64decode(data + b"==") if kind.endswith(";base64") else data
    except binascii.Error:
        return b""


def image_of(element: Element, data: bytes, context: Context, skip: Callable[[str], None]) -> Work:
    stated = pixels.stated_size(data)
    if not stated or 0 in stated:
        skip("images that are not PNG, JPEG or WebP")
        return
    pixels.check_size(*stated)
    units, (width, height) = context.units, stated
    size = complex(units.x(element.get("width"), -1), units.y(element.get("height"), -1))
    if size.real < 0:
        size = complex(width * size.imag / height if size.imag > 0 else width, size.imag)
    if size.imag < 0:
        size = complex(size.real, height * size.real / width)
    context = context.at(element).clipped((0, 0, size.real, size.imag))
    view = (0, 0, width, height)
    matrix = context.matrix @ values.fitted(view, size, element.get("preserveAspectRatio")) @ Affine.onto(view)
    if matrix.determinant:
        yield Image(Picture(data, matrix.origin, matrix.across, matrix.down), context.layer, context.clip)
