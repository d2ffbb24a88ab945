"""Counts what a page's forms would unfold into. pdfium unfolds them all before it shows the first."""

import io
import logging
import re
from collections import Counter
from typing import Any

import pypdf
from pypdf.generic import DictionaryObject

from symspot.readers import limits

_PLACED = re.compile(rb"(/[^\s/\[\]()<>{}%]+)\s+Do\b")
BYTES_AN_ELEMENT = 200  # of a content stream: more than a path takes, so that the count errs low

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it remarks on flaws that pdfium copes with


class Forms:
    """Of a file that is not encrypted."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._reader: pypdf.PdfReader | None = None
        self._elements: dict[int, int] = {}  # by the form's object number

    def check(self, number: int) -> None:
        """Refuses a page that is past the limit."""
        try:
            self._reader = self._reader or pypdf.PdfReader(io.BytesIO(self._data))
            page = self._reader.pages[number]
            contents = page.get_contents()
            placed = self._placed(contents.get_data(), page["/Resources"], 0) if contents is not None else 0
        except Exception:  # pypdf fails on damage in many ways; whether the page can be read is for pdfium to say
            return
        limits.ELEMENTS.check(placed)

    def _placed(self, content: bytes, resources: Any, depth: int) -> int:
        named = resources.get("/XObject", DictionaryObject()).get_object()
        uses = Counter(name.decode("latin-1") for name in _PLACED.findall(content))
        return sum(
            count * self._size(named[name], resources, depth + 1) for name, count in uses.items() if name in named
        )

    def _size(self, form: Any, outer_resources: Any, depth: int) -> int:
        number = form.indirect_reference.idnum
        if number not in self._elements:
            self._elements[number] = 1  # an image, or a form that places itself
            if form["/Subtype"] == "/Form" and depth <= limits.FORMS.most:
                content, resources = form.get_data(), form.get("/Resources", outer_resources).get_object()
                self._elements[number] += len(content) // BYTES_AN_ELEMENT + self._placed(content, resources, depth)
        return self._elements[number]
