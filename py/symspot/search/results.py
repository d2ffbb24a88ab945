"""What the public searches return: plain lists that a notebook shows as pictures."""

import html
from collections.abc import Iterable

from symspot.drawing import Drawing
from symspot.search.match import Match
from symspot.svg_writer import Mark, sheet_svg

SHEET_PIXELS = 900
THUMBNAIL_PIXELS = 96
MARGIN = 0.15  # around a thumbnail's symbol, as a share of its size


class Matches(list[Match]):
    """Best first."""

    def __init__(self, matches: Iterable[Match], drawing: Drawing) -> None:
        super().__init__(matches)
        self.drawing = drawing

    @property
    def counted(self) -> int:
        return sum(match.status == "match" for match in self)

    def summary(self) -> str:
        offered = len(self) - self.counted
        words = f"{self.counted} {'match' if self.counted == 1 else 'matches'} in {self.drawing.name}"
        return f"{words}, and {offered} to review." if offered else f"{words}."

    def _repr_html_(self) -> str:
        numbers = sorted({match.sheet for match in self})
        return _paragraph(self.summary()) + "".join(map(self._marked, numbers))

    def _marked(self, number: int) -> str:
        sheet = self.drawing.sheets[number]
        marks = [
            Mark(sheet.flip(match.box), title=f"{match.name} {match.score:.2f}".strip(), dashed=match.status != "match")
            for match in self
            if match.sheet == number
        ]
        caption = _paragraph(f"Sheet {number}") if len(self.drawing.labels) > 1 else ""
        return caption + sheet_svg(sheet, marks, pixels=SHEET_PIXELS)


class Groups(list[Matches]):
    """The copies of each repeated symbol, the most useful first."""

    def __init__(self, groups: Iterable[Iterable[Match]], drawing: Drawing) -> None:
        super().__init__(Matches(group, drawing) for group in groups)
        self.drawing = drawing

    def summary(self) -> str:
        return f"{len(self)} repeated {'symbol' if len(self) == 1 else 'symbols'} in {self.drawing.name}."

    def _repr_html_(self) -> str:
        tiles = "".join(
            f'<figure style="display: inline-block; margin: 6px; text-align: center">{self._thumbnail(group[0])}'
            f"<figcaption>[{index}] &times; {group.counted}</figcaption></figure>"
            for index, group in enumerate(self)
        )
        return _paragraph(self.summary()) + tiles

    def _thumbnail(self, match: Match) -> str:
        sheet = self.drawing.sheets[match.sheet]
        x0, y0, x1, y1 = sheet.flip(match.box)
        x, y, reach = (x0 + x1) / 2, (y0 + y1) / 2, max(x1 - x0, y1 - y0) * (0.5 + MARGIN)
        return sheet_svg(sheet, window=(x - reach, y - reach, x + reach, y + reach), pixels=THUMBNAIL_PIXELS)


def _paragraph(text: str) -> str:
    return f"<p>{html.escape(text)}</p>"
