"""Image files: their size from the header, and their pixels on the native host.

In the browser, the worker decodes with `createImageBitmap` instead, because Pillow has no WebAssembly wheel.
"""

import io
import re
import struct
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from symspot.errors import Error

if TYPE_CHECKING:
    from PIL.Image import Image

Grey: TypeAlias = NDArray[np.uint8]  # (height, width), from 0 for black to 255 for white

MAX_PIXELS = 250_000_000  # A0 at 400 dpi, and just under the largest canvas that browsers allow
_PNG = b"\x89PNG\r\n\x1a\n"
_MAGIC = re.compile(
    rb"(?P<PNG>\x89PNG)|(?P<JPEG>\xff\xd8\xff)|(?P<WEBP>RIFF....WEBP)|(?P<TIFF>II[*+]\0|MM\0[*+])", re.S
)
_JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xda-\xfe]")
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}  # the markers that state a size (ITU T.81, table B.1)
_DAMAGE = (OSError, SyntaxError, ValueError, EOFError, TypeError, KeyError, struct.error)  # as Pillow reports it


def format_of(data: bytes) -> str | None:
    """One of PNG, JPEG, WEBP and TIFF, by the first bytes."""
    found = _MAGIC.match(data)
    return found.lastgroup if found else None


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise Error(
            f"The image has {width:,} by {height:,} pixels, and the limit is {MAX_PIXELS // 10**6} million. "
            "Save it at a lower resolution: 300 dpi is enough."
        )


def stated_size(data: bytes) -> tuple[int, int] | None:
    """The width and height in the header of a PNG, JPEG or WebP file. None if there is no such header."""
    try:
        match format_of(data):
            case "PNG":
                return struct.unpack_from(">II", data, 16)
            case "JPEG":
                return _jpeg_size(data)
            case "WEBP":
                return _webp_size(data)
    except struct.error:
        pass
    return None


def _jpeg_size(data: bytes) -> tuple[int, int] | None:
    at = 2
    while marker := _JPEG_MARKER.search(data, at):
        if marker[0][1] in _JPEG_FRAMES:
            height, width = struct.unpack_from(">HH", data, marker.end() + 3)
            return width, height
        at = marker.end() + struct.unpack_from(">H", data, marker.end())[0]
    return None


def _webp_size(data: bytes) -> tuple[int, int]:
    """See RFC 9649, section 2."""
    if data[12:16] == b"VP8X":
        width, height = struct.unpack_from("3s3s", data, 24)
        return int.from_bytes(width, "little") + 1, int.from_bytes(height, "little") + 1
    if data[12:16] == b"VP8L":
        (both,) = struct.unpack_from("<I", data, 21)
        return (both & 0x3FFF) + 1, (both >> 14 & 0x3FFF) + 1
    width, height = struct.unpack_from("<HH", data, 26)
    return width & 0x3FFF, height & 0x3FFF


def png_of(pixels: NDArray[np.uint8]) -> bytes:
    """A PNG file of grey (height, width), RGB or RGBA (height, width, 3 or 4) pixels."""

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    height, width = pixels.shape[:2]
    colour_type = {1: 0, 3: 2, 4: 6}[pixels[0, 0].size]
    rows = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))  # each row names its filter: none
    header = struct.pack(">4sII5B", b"IHDR", width, height, 8, colour_type, 0, 0, 0)
    return _PNG + chunk(header) + chunk(b"IDAT" + zlib.compress(rows.tobytes(), 1)) + chunk(b"IEND")


def decode(data: bytes, page: int = 0) -> Grey | None:
    """Grey pixels, upright by EXIF and flattened onto white. None if the file is damaged."""
    try:
        image = _opened(data)
        image.seek(page)
        check_size(*image.size)
        return _grey(image)
    except _DAMAGE:
        return None


def page_count(data: bytes) -> int:
    """How many pages a TIFF file has. 0 if it is damaged."""
    try:
        return int(getattr(_opened(data), "n_frames", 1))
    except _DAMAGE:
        return 0


def _opened(data: bytes) -> "Image":
    try:
        from PIL import JpegImagePlugin, PngImagePlugin, TiffImagePlugin, WebPImagePlugin
    except ImportError:
        raise Error("A browser cannot read TIFF. Save the scan as PNG or PDF, or use the symspot command.") from None

    # `Image.open` would apply Pillow's own pixel limit, which refuses an A0 scan.
    readers: dict[str, Callable[[io.BytesIO], Image]] = {
        "PNG": PngImagePlugin.PngImageFile,
        "JPEG": JpegImagePlugin.JpegImageFile,
        "WEBP": WebPImagePlugin.WebPImageFile,
        "TIFF": TiffImagePlugin.TiffImageFile,
    }
    return readers[format_of(data) or ""](io.BytesIO(data))


def _grey(image: "Image") -> Grey:
    from PIL import Image, ImageOps

    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I;16"):  # Pillow would clip these, not scale them
        return np.asarray(np.asarray(image) >> 8, np.uint8)
    if not image.has_transparency_data:
        return np.asarray(image.convert("L"))
    paper, clear = Image.new("L", image.size, 255), image.convert("RGBA")
    paper.paste(clear.convert("L"), mask=clear)
    return np.asarray(paper)
