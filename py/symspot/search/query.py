"""What to search for."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from symspot.drawing import Drawing, Sheet
from symspot.errors import Error
from symspot.geometry.arrays import Bools, Points, runs_of
from symspot.geometry.hull import Hull
from symspot.geometry.pose import Poses
from symspot.ink.segments import Ink
from symspot.search.boxes.scan import scan_boxed_steps
from symspot.search.boxes.vector import boxed
from symspot.search.boxes.voting import cleaned_steps
from symspot.search.designs.pointing import pointed_steps
from symspot.search.exact.example import Example, check_symbol_size
from symspot.search.exact.lettering import texts_steps
from symspot.search.exact.places import PLACE
from symspot.search.exact.search import USUAL_SIZES, as_it_stands_steps, kept_search_steps
from symspot.search.exact.template import TOLERANCE, Template
from symspot.search.match import Match
from symspot.search.preparing.prepared import prepared, searched_ink_steps
from symspot.search.soft.strokes import clean
from symspot.steps import Steps, drain

FORMAT = 2  # of `to_json`
ADDED_IN_FORMAT_2 = {"cores": [], "complete": False}
PLAIN_FIELDS = "kind", "text", "alone", "sheet", "page", "checksum"
Kind = Literal["box", "symbol", "sketch"]


@dataclass(frozen=True, eq=False)
class Query:
    """Make one with a `from_` method. It holds its own ink, so it can be searched for in any drawing."""

    kind: Kind
    example: Example
    text: str = ""  # live text inside the symbol
    alone: bool = False  # it has no copy of a usual size where it was boxed, as in a legend
    sheet: int = 0  # that it was boxed on
    page: float = 0.0  # the diagonal of that sheet
    checksum: float = 0.0  # of that sheet, to tell it from its neighbours and revisions
    strokes: tuple[Points, ...] = field(default=(), repr=False)  # a sketch as it was drawn

    @classmethod
    def from_box(cls, drawing: Drawing, box: Sequence[float], sheet: int = 0) -> "Query":
        """The symbol in a box `(x0, y0, x1, y1)`, in the file's own units, cleaned of what only stands near it."""
        return drain(cls.from_box_steps(drawing, box, sheet))

    @classmethod
    def from_box_steps(cls, drawing: Drawing, box: Sequence[float], sheet: int = 0) -> Steps["Query"]:
        if len(box) != 4 or not np.isfinite(box).all():
            raise Error("A box is four finite numbers: x0, y0, x1 and y1.")
        page = yield from drawing.open(sheet)
        x0, y0, x1, y1 = box
        ready, box = (yield from prepared(page)), page.flip((min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)))
        example = (yield from scan_boxed_steps(page, box)) if ready.ink.traced else boxed(ready, box)
        if not len(example.offered):
            raise Error("The box is empty. Draw it around a symbol.")
        if not len(example.ink):
            raise Error("The box holds only lines that pass through it. Draw it around all of a symbol.")
        example = _meaningful(example)
        if not ready.ink.traced:
            example = yield from cleaned_steps(page, example)
        return (yield from cls._standing_steps(page, sheet, example))

    @classmethod
    def from_point(cls, drawing: Drawing, point: Sequence[float], sheet: int = 0, reach: float = 0.0) -> "Query":
        """The symbol that a click at `(x, y)` means. The click may miss it by `reach`."""
        return drain(cls.from_point_steps(drawing, point, sheet, reach))

    @classmethod
    def from_point_steps(cls, drawing: Drawing, point: Sequence[float], sheet: int, reach: float) -> Steps["Query"]:
        page = yield from drawing.open(sheet)
        x, y = page.flip((point[0], point[1], point[0], point[1]))[:2]
        ink = yield from pointed_steps(page, complex(x, y), reach)
        if ink is None:
            raise Error("There is no symbol at this point. Drag a box around one instead.")
        return (yield from cls._standing_steps(page, sheet, _meaningful(Example.of(ink))))

    @classmethod
    def from_match(cls, drawing: Drawing, match: Match) -> "Query":
        """The symbol that a match found, as if it had been boxed."""
        example = Example.of(match.model.moved(match.pose))
        return drain(cls._standing_steps(drawing.sheets[match.sheet], match.sheet, example))

    @classmethod
    def _standing_steps(cls, sheet: Sheet, number: int, example: Example) -> Steps["Query"]:
        example = yield from as_it_stands_steps(sheet, example)
        search = yield from kept_search_steps(sheet, example, USUAL_SIZES)
        text = yield from _text_steps(sheet, search.template)
        return cls("box", example, text, not search.recurs, number, _diagonal(sheet), _checksum(sheet))

    @classmethod
    def from_strokes(cls, strokes: Sequence[Sequence[Sequence[float]]]) -> "Query":
        """A sketch: lists of (x, y) points, with y down, in any units."""
        try:
            lines = tuple(np.array([complex(point[0], point[1]) for point in line]) for line in strokes if len(line))
        except (TypeError, IndexError, KeyError) as wrong:
            raise Error("A sketch is a list of strokes, and each stroke is a list of (x, y) points.") from wrong
        if not all(np.isfinite(line).all() for line in lines):
            raise Error("The sketch has a point that is not a finite number.")
        if not any((line != line[0]).any() for line in lines):
            raise Error("The sketch has no line, only dots. Draw the symbol's outline.")
        ink = clean(lines)
        return cls("sketch", Example(ink, np.zeros(len(ink), int), np.zeros(1, bool), np.ones(1, bool)), strokes=lines)

    @classmethod
    def from_drawing(cls, drawing: Drawing) -> "Query":
        """All of a drawing's first sheet, as one symbol of any size."""
        sheet = drawing.sheets[0]
        query = cls.from_ink(drain(searched_ink_steps(sheet)))
        query = replace(query, example=drain(as_it_stands_steps(sheet, replace(query.example, complete=True))))
        return replace(query, text=drain(_text_steps(sheet, Template.of(query.example, 0)))) if sheet.texts else query

    @classmethod
    def from_ink(cls, ink: Ink, kind: Kind = "symbol") -> "Query":
        example = Example.of(ink)
        if not len(example.ink):
            raise Error("The symbol has no lines.")
        return cls(kind, _meaningful(example))

    @property
    def ink(self) -> Ink:
        """What is searched for."""
        return self.example.ink

    @property
    def kept(self) -> Bools:
        return self.example.kept

    @property
    def offered(self) -> list[tuple[Ink, bool]]:
        """Each stroke on offer, and whether it is searched for."""
        starts = runs_of(self.example.part)
        return [
            (self.example.offered[a:b], bool(kept)) for a, b, kept in zip(starts, starts[1:], self.kept, strict=False)
        ]

    def toggled(self, stroke: int) -> "Query":
        """This query with one stroke of `offered` taken out or put back."""
        kept = self.kept.copy()
        kept[stroke] ^= True
        if not kept.any():
            raise Error("That is the last stroke of the symbol, so it has to stay.")
        return replace(self, example=_meaningful(replace(self.example, kept=kept)))

    def knows_its_size(self, sheet: Sheet) -> bool:
        """Whether copies on a sheet should have a usual size. On a page of quite another size, the units differ."""
        return not self.alone and USUAL_SIZES[0] * self.page <= _diagonal(sheet) <= USUAL_SIZES[1] * self.page

    def was_boxed_on(self, sheet: Sheet) -> bool:
        return self.kind == "box" and math.isclose(_checksum(sheet), self.checksum, rel_tol=1e-12)

    def sheets_of(self, drawing: Drawing) -> list[int]:
        """Those to search by default: each model once, and in the layout that the example was boxed on, if it was."""
        at_home = self.sheet in drawing.views and self.was_boxed_on(drawing.sheets[self.sheet])
        return drawing.distinct(self.sheet if at_home else 0)

    def is_itself(self, match: Match) -> bool:
        """Whether a match stands where the example was boxed, on whichever sheet."""
        x0, y0, x1, y1 = self.ink.box
        centre = np.array([complex(x0 + x1, y0 + y1) / 2])
        return abs(match.scale - 1) < PLACE and abs(match.pose(centre) - centre)[0] < PLACE * max(x1 - x0, y1 - y0)

    def to_json(self) -> str:
        plain = {name: getattr(self, name) for name in PLAIN_FIELDS}
        strokes = [line.view(float).tolist() for line in self.strokes]
        return json.dumps(
            {"format": FORMAT, **plain, **self.example.to_lists(), "strokes": strokes}, separators=(",", ":")
        )

    @classmethod
    def from_json(cls, text: str) -> "Query":
        data: dict[str, Any] = {**ADDED_IN_FORMAT_2, **json.loads(text)}
        if data["format"] > FORMAT:
            raise Error("This query was stored by a newer symspot. Update to open it.")
        strokes = tuple(np.array(line, float).view(complex) for line in data["strokes"])
        return cls(example=Example.from_lists(data), strokes=strokes, **{name: data[name] for name in PLAIN_FIELDS})


def _meaningful(example: Example) -> Example:
    """The example, unless it is too large or too plain to search for."""
    ink = example.ink
    check_symbol_size(ink)
    heading = ((ink.end - ink.start) ** 2).sum() ** 0.5 or 1
    widths = Hull.of((np.append(ink.start, ink.end) - ink.start[0]) / heading).widths
    if widths.min() < TOLERANCE * widths.max():
        raise Error("One straight line is too plain to search for. Take in more of the symbol.")
    return example


def _text_steps(sheet: Sheet, template: Template) -> Steps[str]:
    return (yield from texts_steps(sheet, template, Poses.of([template.frame.inverse()])))[0]


def _diagonal(sheet: Sheet) -> float:
    return math.dist(sheet.page[:2], sheet.page[2:])


def _checksum(sheet: Sheet) -> float:
    total = sheet.points.sum()
    return float(abs(total.real) + math.pi * abs(total.imag))
