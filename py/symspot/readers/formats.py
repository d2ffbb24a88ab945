"""Tells a file's format from its first bytes."""

import re
from typing import Literal

from symspot.errors import Error
from symspot.readers.scan import is_image

Format = Literal["SVG", "PDF", "DXF", "image"]

HEAD = 4096  # bytes in which every format shows itself
_XML = re.compile(rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*<")
_DXF = re.compile(rb"AutoCAD Binary DXF|(\xef\xbb\xbf)?\s*(999\s|0\s+SECTION\s)")
_OTHERS = {
    rb"AC(10\d\d|[12]\.\d)": "This is a DWG file, which cannot be read. Save it as DXF from your CAD program, "
    "convert it with the free ODA File Converter or LibreDWG's dwg2dxf, or plot it to PDF.",
    rb"\(DWF V": "This is a DWF file, which cannot be read. Print it to PDF first.",
    rb"%!PS|\xc5\xd0\xd3\xc6": "This is a PostScript file, which cannot be read. Convert it to PDF first.",
    rb"PK\x03\x04": "This is a ZIP archive or an office document, not a drawing. Unpack it, or export it as PDF.",
    rb"GIF8|BM....\0\0\0\0|....ftyp(hei|mif1|avif)": "This kind of image cannot be read. Save it as PNG or JPEG.",
    rb"(?i)\s*<(!doctype\s+)?html": "This is a web page, not a drawing. If you meant to download a drawing, "
    "use the page's link to the file itself.",
    rb"\s*\Z": "This file is empty.",
}


def format_of(data: bytes) -> Format:
    """Refuses what is no drawing, with advice where it is of a known kind."""
    if is_image(data):
        return "image"
    for magic, advice in _OTHERS.items():
        if re.match(magic, data, re.DOTALL):
            raise Error(advice)
    if _XML.match(data):
        return "SVG"
    if _DXF.match(data):
        return "DXF"
    if b"%PDF-" in data[:HEAD]:
        return "PDF"
    raise Error("This is not a drawing: symspot opens SVG, PDF, DXF, PNG, JPEG, WebP and TIFF files.")
