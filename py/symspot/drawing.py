"""A drawing and its sheets, as flat arrays. The canvas paints these buffers and the engine searches them."""

import functools
from collections import Counter
from collections.abc import Callable, Collection, Container, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from symspot.errors import Error
from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Bools, Box, Ints, Points, offsets_of
from symspot.geometry.shapes import Shapes
from symspot.steps import Steps, drain

T = TypeVar("T")
Colour = tuple[int, int, int, int]  # red, green, blue and opacity, each 0 to 255
BLACK: Colour = (0, 0, 0, 255)
WHITE: Colour = (255, 255, 255, 255)


@dataclass(frozen=True)
class Pen:
    """How a shape is painted. Lengths are in sheet units, and a width of 0 is a hairline."""

    stroke: Colour | None = BLACK
    width: float = 0.0
    dashes: tuple[float, ...] = ()
    fill: Colour | None = None
    even_odd: bool = False
    traced: bool = False  # found in a picture: searched, while the picture is painted in its place
    cap: Literal["butt", "round", "square"] = "round"


@dataclass(frozen=True)
class Text:
    """One line of live text. `angle` is in radians, clockwise as displayed, and `size` is the font's em."""

    string: str
    origin: complex  # on the baseline, at the anchor
    size: float
    angle: float = 0.0
    anchor: Literal["start", "middle", "end"] = "start"
    length: float | None = None  # along the baseline, where the file says
    colour: Colour = BLACK
    layer: int = 0
    after: int = 0  # how many shapes are painted before it


@dataclass(frozen=True)
class Picture:
    """An image file (PNG, JPEG or WebP), laid from its top left `origin` along the edges `across` and `down`."""

    data: bytes
    origin: complex
    across: complex
    down: complex
    layer: int = 0
    after: int = 0  # how many shapes are painted before it

    @property
    def place(self) -> Affine:
        """Lays the unit square on the picture."""
        return Affine(self.across, self.down, self.origin)


@dataclass(frozen=True, eq=False)
class Mask:
    """Which pixels of a traced picture are ink. One pixel's edges are `across` and `down`."""

    bits: NDArray[np.uint8]  # (rows, octets), with the leftmost pixel in the lowest bit
    origin: complex
    across: complex
    down: complex
    grain: float  # as `Sheet.grain`
    layer: int


def main_mask(masks: Sequence[Mask]) -> Mask:
    """That of the scan itself, beside which a logo or a stamp may be much coarser."""
    return max(masks, key=lambda mask: mask.bits.size)


@dataclass(eq=False)
class Sheet:
    """One page. Points are complex, in the file's own units, and y points down as displayed.

    Curves are flattened and clips applied. Path `i` is `points[path_starts[i]:path_starts[i + 1]]`, and a closed
    path repeats its first point. Shape `j` is the paths `shape_starts[j]` up to `shape_starts[j + 1]`, stroked and
    filled together with one pen. Shapes are in paint order.
    """

    points: Points
    path_starts: Ints
    shape_starts: Ints
    shape_pen: Ints
    shape_layer: Ints
    pens: list[Pen]
    layers: list[str]
    page: Box  # what to show
    texts: list[Text] = field(default_factory=list)
    pictures: list[Picture] = field(default_factory=list)
    y_up: bool = False  # the file's y points up, so `points` holds it negated
    grain: float = 0.0  # how far a line may lie from where it was meant: about a pixel in a scan
    skipped: Counter[str] = field(default_factory=Counter)  # what the reader left out, by reason
    ground: Colour = WHITE  # of the paper, under all shapes
    masks: list[Mask] = field(default_factory=list)  # of the pictures that were traced
    derived: dict[str, Any] = field(default_factory=dict)  # see `once_per_sheet`

    def __repr__(self) -> str:
        return f"<Sheet of {len(self.shape_pen):,} shapes and {len(self.texts):,} texts in {self.flip(self.page)}>"

    @property
    def shapes(self) -> Shapes:
        return Shapes(self.points, self.path_starts, self.shape_starts)

    def without(self, layers: Collection[int] = (), pens: Collection[int] = ()) -> "Sheet":
        """This sheet with some layers and pens switched off. All of them keep their numbers."""
        if not layers and not pens:
            return self
        shown = self.only(
            ~np.isin(self.shape_layer, list(layers)) & ~np.isin(self.shape_pen, list(pens)),
            [text for text in self.texts if text.layer not in layers],
            [picture for picture in self.pictures if picture.layer not in layers],
        )
        return replace(shown, masks=[mask for mask in self.masks if mask.layer not in layers])

    def only(self, kept: Bools, texts: Sequence[Text], pictures: Sequence[Picture]) -> "Sheet":
        """This sheet with only these of its shapes, texts and pictures, in the same paint order."""
        shapes = self.shapes[np.flatnonzero(kept)]
        before = offsets_of(kept.astype(np.intp))
        return replace(
            self,
            points=shapes.points,
            path_starts=shapes.path_starts,
            shape_starts=shapes.shape_starts,
            shape_pen=self.shape_pen[kept],
            shape_layer=self.shape_layer[kept],
            texts=[replace(text, after=int(before[text.after])) for text in texts],
            pictures=[replace(picture, after=int(before[picture.after])) for picture in pictures],
            derived={},
        )

    def flip(self, box: Box) -> Box:
        """A box in the file's coordinates as one in the sheet's, or the other way round."""
        x0, y0, x1, y1 = box
        return (x0, -y1, x1, -y0) if self.y_up else box


def once_per_sheet(work: Callable[[Sheet], Steps[T]]) -> Callable[[Sheet], Steps[T]]:
    """Keep the result of stepped work on its sheet. Cancelled work leaves nothing behind."""

    @functools.wraps(work)
    def kept(sheet: Sheet) -> Steps[T]:
        if work.__name__ not in sheet.derived:
            sheet.derived[work.__name__] = yield from work(sheet)
        result: T = sheet.derived[work.__name__]
        return result

    return kept


class Drawing:
    """A file's sheets, each read when it is first asked for.

    `views` are the sheets that show the first one again, as the layouts of a DXF show its model.
    """

    def __init__(
        self, name: str, labels: Sequence[str], read_sheet: Callable[[int], Steps[Sheet]], views: Collection[int] = ()
    ) -> None:
        self.name = name
        self.labels = list(labels)
        self.views = views
        self._read_sheet = read_sheet
        self._open: dict[int, Sheet] = {}

    @classmethod
    def of(cls, name: str, *sheets: Sheet) -> "Drawing":
        """A drawing of sheets that are already read."""

        def given(number: int) -> Steps[Sheet]:
            yield from ()
            return sheets[number]

        return cls(name, [str(number + 1) for number in range(len(sheets))], given)

    def __repr__(self) -> str:
        return f"<Drawing {self.name!r} of {len(self.labels)} sheet{'s' * (len(self.labels) != 1)}>"

    def check_sheet(self, number: int) -> None:
        if not 0 <= number < len(self.labels):
            known = f"sheets are 0 to {len(self.labels) - 1}" if len(self.labels) > 1 else "only sheet is 0"
            raise Error(f"There is no sheet {number} in {self.name}: its {known}.")

    def open(self, number: int) -> Steps[Sheet]:
        self.check_sheet(number)
        if number not in self._open:
            self._open[number] = yield from self._read_sheet(number)
        return self._open[number]

    def distinct(self, beside: int = 0) -> list[int]:
        """The sheets that a count should cover, so that nothing is counted twice. One of them is `beside`."""
        repeated = [0] if beside in self.views else self.views
        return [number for number in range(len(self.labels)) if number not in repeated]

    def without(self, layers: Container[str] = (), pens: Container[Pen] = ()) -> "Drawing":
        """This drawing with the layers of these names, and these pens, switched off on every sheet."""
        layers = [layers] if isinstance(layers, str) else layers

        def filtered(number: int) -> Steps[Sheet]:
            sheet = yield from self.open(number)
            return sheet.without(
                [index for index, name in enumerate(sheet.layers) if name in layers],
                [index for index, pen in enumerate(sheet.pens) if pen in pens],
            )

        return Drawing(self.name, self.labels, filtered, self.views)

    @property
    def sheets(self) -> Sequence[Sheet]:
        return _Sheets(self)


@dataclass
class _Sheets(Sequence[Sheet]):
    """Reads each sheet when it is first indexed."""

    drawing: Drawing

    def __len__(self) -> int:
        return len(self.drawing.labels)

    @overload
    def __getitem__(self, index: int) -> Sheet: ...
    @overload
    def __getitem__(self, index: slice) -> list[Sheet]: ...
    def __getitem__(self, index: int | slice) -> Sheet | list[Sheet]:
        chosen = range(len(self))[index]
        return drain(self.drawing.open(chosen)) if isinstance(chosen, int) else [self[n] for n in chosen]
