"""The live text of a PDF page."""

import cmath
import ctypes
import sys
from collections import defaultdict
from dataclasses import replace

import pypdfium2
from pypdfium2 import raw as pdfium

from symspot.drawing import Text
from symspot.readers.pdf.objects import Item, colour_of, matrix_of
from symspot.readers.pdf.paths import address_of
from symspot.readers.pdf.pens import faded
from symspot.steps import Progress, Steps

_INVISIBLE = (pdfium.FPDF_TEXTRENDERMODE_INVISIBLE, pdfium.FPDF_TEXTRENDERMODE_CLIP)
LETTER_GAP = 0.2  # ems. Pieces of text that follow closer than this are one word.
LETTERS_A_STEP = 3000


def strings_steps(page: pypdfium2.PdfPage) -> Steps[dict[int, str]]:
    """The string of each text object, by its address. Asking for each in turn would take quadratic time."""
    strings: dict[int, str] = defaultdict(str)
    letters = page.get_textpage()
    for index in range(pdfium.FPDFText_CountChars(letters.raw)):
        if index % LETTERS_A_STEP == 0:
            yield Progress("Reading text")
        if owner := pdfium.FPDFText_GetTextObject(letters.raw, index):
            code = pdfium.FPDFText_GetUnicode(letters.raw, index)
            strings[address_of(owner)] += chr(code) if ord(" ") <= code <= sys.maxunicode else " "
    letters.close()
    return strings


def is_visible(item: Item) -> bool:
    return pdfium.FPDFTextObj_GetTextRenderMode(item.handle) not in _INVISIBLE


def text_of(item: Item, strings: dict[int, str], layer: int, after: int) -> Text | None:
    handle, _, place = item
    string = strings[address_of(handle)].encode("utf-16", "surrogatepass").decode("utf-16", "replace").rstrip()
    colour = faded(colour_of(handle, pdfium.FPDFPageObj_GetFillColor), place.opacity)
    matrix = matrix_of(handle, place)
    if not string or not colour or not matrix.determinant:
        return None
    size, quad = ctypes.c_float(), pdfium.FS_QUADPOINTSF()
    pdfium.FPDFTextObj_GetFontSize(handle, size)
    pdfium.FPDFPageObj_GetRotatedBounds(handle, quad)
    heading = matrix.across / abs(matrix.across) * (-1 if size.value < 0 else 1)
    length = ((place.matrix(complex(quad.x2, quad.y2)) - matrix.origin) / heading).real
    em = abs(size.value * matrix.determinant / abs(matrix.across))
    return Text(string, matrix.origin, em, cmath.phase(heading), "start", max(length, 0) or None, colour, layer, after)


def joined(text: Text, following: Text) -> Text | None:
    """Some programs place every letter on its own. None if these are not one word."""
    if replace(following, string=text.string, origin=text.origin, length=text.length) != text:
        return None
    gap = (following.origin - text.origin) / cmath.rect(1, text.angle) - (text.length or 0)
    if abs(gap) >= LETTER_GAP * text.size:
        return None
    length = (text.length or 0) + gap.real + (following.length or 0)
    return replace(text, string=text.string + following.string, length=length)
