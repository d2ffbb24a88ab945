"""What the entities of a DXF file come down to: figures, lines of text, and placed blocks."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from symspot.geometry.affine import Affine
from symspot.readers.dxf import text
from symspot.readers.dxf.figures import Figure
from symspot.readers.dxf.looks import Look

# "pattern" is a line that is never dashed, "band" a wide polyline as a fill, and "wipe" a fill in the paper's colour.
Paint = Literal["line", "pattern", "fill", "band", "tint", "wipe"]


class Drawn(NamedTuple):
    look: Look
    figure: Figure
    paint: Paint = "line"
    width: float = 0.0


class Written(NamedTuple):
    look: Look
    line: text.Line


class Placed(NamedTuple):
    """An insert or a viewport."""

    look: Look
    block: str  # the handle of its record
    matrix: Affine
    window: Figure | None = None  # what it is clipped to, in the coordinates of its holder
    rows: int = 1
    columns: int = 1
    spacing: tuple[complex, complex] = (0, 0)  # from row to row, and from column to column
    frozen: frozenset[str] | None = None  # the layers that a viewport hides

    def shifts(self) -> Iterator[Affine]:
        """To each place of an array."""
        down, across = self.spacing
        return (Affine.shift(row * down + n * across) for row in range(self.rows) for n in range(self.columns))


Part = Drawn | Written | Placed
