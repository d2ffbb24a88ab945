"""What a count is made of. Nothing here changes in place: an edit makes a new `Project` that shares the rest.

All coordinates are a sheet's own, with y down.
"""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, TypeAlias

from symspot.drawing import Drawing
from symspot.errors import Error
from symspot.geometry.arrays import Box
from symspot.geometry.pose import Pose
from symspot.search.query import Query
from symspot.source import Source

Files: TypeAlias = Mapping[str, Source]  # a project's drawings, by `Document.id`
Verdict: TypeAlias = Literal["", "accepted", "rejected"]
Split: TypeAlias = Literal["", "text", "size", "pen"]

SAME_PLACE = 0.6  # intersection over union: above a symbol inside a larger one, below two fits of the same ink
ENGINE_THRESHOLD = 0.5  # the certainty that parts what the search counts from what it only offers
SHORT_OF_SURE = 0.999  # keeps even a full score under that threshold, if the search only offers the mark
UNTITLED = "Untitled count"


def new_id() -> str:
    return secrets.token_hex(6)


class SheetId(NamedTuple):
    drawing: str
    number: int


@dataclass(frozen=True)
class Document:
    """A drawing in the project. Its sheets' labels are kept, so that a count shows without reading it."""

    id: str
    name: str
    labels: tuple[str, ...]
    omitted: frozenset[int] = frozenset()  # sheets that are not counted

    @classmethod
    def of(cls, id: str, drawing: Drawing, beside: int = 0) -> "Document":
        """Omits the sheets that show again what sheet `beside` does, as a DXF's layouts show its model."""
        omitted = set(range(len(drawing.labels))) - set(drawing.distinct(beside))
        return cls(id, drawing.name, tuple(drawing.labels), frozenset(omitted))

    @property
    def all_sheets(self) -> list[SheetId]:
        return [SheetId(self.id, number) for number in range(len(self.labels))]

    @property
    def sheets(self) -> list[SheetId]:
        return [sheet for sheet in self.all_sheets if sheet.number not in self.omitted]


class Look(NamedTuple):
    """What marks have in common when one design, drawn one way, gave them all."""

    example: int
    size: float
    text: str
    doubt: str
    sure: bool


@dataclass(frozen=True)
class Mark:
    """A place where an item may stand. One that was added by hand has no pose."""

    box: Box
    pose: Pose | None = None  # lays the ink of the item's example on the sheet
    example: int = 0
    score: float = 0.0
    sure: bool = False  # the search counts it
    doubt: str = ""
    size: float = 0.0  # the upright symbol's longer side, equal for marks that are about as large
    resized: int = 0  # how far that is from the example's size, either way, in steps of `marking.SAME_SIZE`
    text: str = ""  # inside the symbol
    tag: str = ""  # beside it
    pen: str = ""
    verdict: Verdict = ""

    @property
    def certainty(self) -> float:
        """From 0 to 1: the score, but with all that the search counts above all that it only offers."""
        return ENGINE_THRESHOLD * (1 + self.score if self.sure else SHORT_OF_SURE * self.score)

    @property
    def look(self) -> Look:
        return Look(self.example, self.size, self.text, self.doubt, self.sure)


@dataclass(frozen=True, eq=False)
class Finds:
    """An item's marks on one sheet, in reading order. Compared by identity, which lets tallies be cached."""

    marks: tuple[Mark, ...] = ()
    searched: int = 0  # how many of the item's examples have been searched for here
    y_up: bool = False  # as `Sheet.y_up`, so that a table can give the file's coordinates without reading it


@dataclass(frozen=True, eq=False)
class Item:
    id: str
    name: str
    colour: str  # "#rrggbb"
    examples: tuple[Query, ...]
    finds: dict[SheetId, Finds] = field(default_factory=dict)
    threshold: float = ENGINE_THRESHOLD  # the least certainty that is counted without a verdict
    split: Split = ""
    other_sizes: bool = False  # copies beyond the usual sizes are offered too, which takes a second search
    rulings: tuple[tuple[Look, Verdict], ...] = ()  # verdicts on whole designs, for sheets searched later too

    def on(self, sheet: SheetId) -> Finds:
        return self.finds.get(sheet, NO_FINDS)

    def marks(self) -> Iterator[tuple[SheetId, Mark]]:
        return ((sheet, mark) for sheet, finds in self.finds.items() for mark in finds.marks)

    def with_finds(self, sheet: SheetId, finds: Finds) -> "Item":
        return replace(self, finds={**self.finds, sheet: finds})

    def is_searched(self, sheet: SheetId) -> bool:
        return self.on(sheet).searched == len(self.examples)


NO_FINDS = Finds()


@dataclass(frozen=True)
class Zone:
    """A room or an area. It holds the marks whose centres lie in it."""

    id: str
    name: str
    sheet: SheetId
    outline: tuple[complex, ...]
    multiplier: int = 1
    excluded: bool = False


@dataclass(frozen=True)
class Change:
    """How a new issue of a drawing differs from the old one. A sheet that was dropped has no `sheet`."""

    kind: Literal["added", "removed", "moved"]
    item: str
    sheet: SheetId | None
    box: Box
    was: Box | None = None  # where a moved symbol stood


@dataclass(frozen=True)
class Revision:
    drawing: str
    replaced: str  # the old issue's name
    changes: tuple[Change, ...]
    notes: tuple[str, ...]  # what could not be carried over


@dataclass(frozen=True, eq=False)
class Project:
    name: str = UNTITLED
    documents: tuple[Document, ...] = ()
    items: tuple[Item, ...] = ()
    zones: tuple[Zone, ...] = ()
    multipliers: dict[SheetId, int] = field(default_factory=dict)
    revisions: tuple[Revision, ...] = ()  # the latest of each drawing

    @property
    def sheets(self) -> list[SheetId]:
        return [sheet for document in self.documents for sheet in document.sheets]

    def document(self, id: str) -> Document:
        for document in self.documents:
            if document.id == id:
                return document
        raise Error("That drawing is not part of the count. Add it first.")

    def item(self, id: str) -> Item:
        for item in self.items:
            if item.id == id:
                return item
        raise Error("That item is no longer in the count.")

    def with_item(self, new: Item) -> "Project":
        """With `new` in the place of the item that has its id."""
        return replace(self, items=tuple(new if item.id == new.id else item for item in self.items))

    def names_of(self, sheet: SheetId) -> tuple[str, str]:
        """The drawing's name and the sheet's label."""
        document = self.document(sheet.drawing)
        return document.name, document.labels[sheet.number]
