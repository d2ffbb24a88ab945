"""How much a file may ask of the engine. Each limit is several times what the largest real drawings need."""

from typing import NamedTuple

from symspot.errors import Error


class Limit(NamedTuple):
    most: int
    what: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise LimitError(f"This file is past the limit of {self.most:,} {self.what}.")


class LimitError(Error):
    """Input past a stated limit. Unlike damage to one element, it stops the reading."""


MEGABYTE = 1_000_000

FILE_SIZE = Limit(400, "MB for a file")
UNPACKED_SIZE = Limit(250, "MB for a drawing once it is unpacked")
NESTING = Limit(200, "levels of nesting")
EFFECTS = Limit(40, "clips, masks, markers and patterns inside each other")
FORMS = Limit(40, "forms inside each other")  # pdfium leaves deeper ones empty
ELEMENTS = Limit(3_000_000, "elements on a sheet, counting every copy of a block or a reused element")
SEGMENTS = Limit(10_000_000, "line segments on a sheet")
PAGES = Limit(5_000, "pages")
