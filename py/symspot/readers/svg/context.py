"""What an element inherits from those that it is drawn inside."""

from collections.abc import Iterator
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from symspot.geometry.affine import IDENTITY, Affine
from symspot.geometry.arrays import Box
from symspot.readers import limits
from symspot.readers.svg import values
from symspot.readers.svg.marks import AREA, EVEN_ODD_AREA, Clip, Mark, Outline
from symspot.readers.svg.outlines import box_outline
from symspot.readers.svg.style import Style


class Context(NamedTuple):
    style: Style
    viewport: complex  # width and height, in user units
    matrix: Affine = IDENTITY  # from user units to the sheet
    clip: Clip | None = None
    layer: str = ""
    purpose: Literal["paint", "clip", "measure"] = "paint"
    user: Style | None = None  # see `Paints.pen`
    within: tuple[Element, ...] = ()  # the markers, clips and patterns being drawn, which may not recur
    copies: int = 1  # how often those are drawn, all told

    @property
    def units(self) -> values.Units:
        return values.Units(self.viewport, self.style.font_size)

    def moved(self, by: Affine) -> "Context":
        return self._replace(matrix=self.matrix @ by)

    def inside(self, source: Element, style: Style, copies: int = 1) -> "Context":
        """For the content of a marker, clip, mask or pattern."""
        limits.EFFECTS.check(len(self.within) + 1)
        limits.ELEMENTS.check(self.copies * copies)
        return self._replace(style=style, within=(*self.within, source), copies=self.copies * copies)

    def at(self, element: Element) -> "Context":
        """With the origin at an element's `x` and `y`."""
        return self.moved(Affine.shift(complex(self.units.x(element.get("x")), self.units.y(element.get("y")))))

    def clipped(self, box: Box) -> "Context":
        return self.clipped_to(box_outline(box))

    def clipped_to(self, data: str, even_odd: bool = False) -> "Context":
        outline = Outline(data, self.matrix, EVEN_ODD_AREA if even_odd else AREA, "", None)
        return self._replace(clip=Clip([outline], self.clip))

    def viewing(self, element: Element, size: complex) -> "Context":
        """Inside the viewport that an element opens at the origin."""
        view = values.view_box(element.get("viewBox"))
        inside = (
            self if self.style.get("overflow") in ("visible", "auto") else self.clipped((0, 0, size.real, size.imag))
        )
        matrix = self.matrix @ values.fitted(view, size, element.get("preserveAspectRatio"))
        return inside._replace(matrix=matrix, viewport=values.size_of(view) if view else size)


class Visit(NamedTuple):
    """Elements to draw next, and what they inherit."""

    elements: Element | list[Element]
    context: Context


Work = Iterator[Mark | Visit]
