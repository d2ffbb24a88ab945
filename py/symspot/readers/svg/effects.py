"""The transform, clip and mask that an element lays on its own content."""

from collections.abc import Callable
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Box
from symspot.readers.svg import values
from symspot.readers.svg.basic_shapes import basic_shape
from symspot.readers.svg.context import Context, Visit
from symspot.readers.svg.document import Document
from symspot.readers.svg.marks import Clip, Outline
from symspot.readers.svg.style import Cascade, Style

DARKEST = 32  # of 255: a darker fill in a mask hides


@dataclass
class Effects:
    _document: Document
    _cascade: Cascade
    _outlines: Callable[[Visit], list[Outline]]
    _extent: Callable[[Element, Context], Box | None]
    _skip: Callable[[str], None]
    _clips: dict[tuple[Element, Affine, Clip | None], Clip] = field(default_factory=dict)

    def entered(self, element: Element, style: Style, outer: Context) -> Context | None:
        """The context of an element's own content, after its transform and clips. None if nothing can show."""
        context = Context(style, *outer[1:])
        text = style.get("transform") if style.has_transform else element.get("transform")
        if text:
            context = context.moved(self._transform(text, element, context))
            if not context.matrix.determinant:
                return None
        if style.has_effects and context.purpose != "measure":
            if style.get("filter", "none") != "none":
                self._skip("filter effects")
            return self._masked(element, self._clipped(element, context))
        return context

    def _transform(self, text: str, element: Element, context: Context) -> Affine:
        matrix, style = values.transform(text), context.style
        own_box = style.get("transform-box") in ("fill-box", "stroke-box")
        if not own_box and not style.get("transform-origin"):
            return matrix
        box = own_box and context.purpose != "measure" and self._extent(element, context)
        box = box or (0, 0, context.viewport.real, context.viewport.imag)
        return values.about(values.origin(style.get("transform-origin", "0 0"), box, context.units), matrix)

    def _clipped(self, element: Element, context: Context) -> Context:
        text = context.style.get("clip-path", "")
        if "(" in text and "url(" not in text:
            viewport = (0, 0, context.viewport.real, context.viewport.imag)
            box = viewport if "view-box" in text else self._extent(element, context) or viewport
            if "view-box" not in text and "fill-box" not in text and context.style.get("stroke", "none") != "none":
                half = context.units.diagonal(context.style.get("stroke-width"), 1) / 2
                box = (box[0] - half, box[1] - half, box[2] + half, box[3] + half)
            data = basic_shape(text, box, context.style.font_size)
            return context if data is None else context.clipped_to(data, "evenodd" in text)
        source = self._document.named(text)
        if source is None or source.tag != "clipPath" or source in context.within:
            return context
        inside = context.inside(source, self._cascade.in_place(source))._replace(purpose="clip")
        if not inside.style.displayed:
            return context
        parent = self._clipped(element, inside).clip
        inside = inside.moved(self._transform(source.get("transform", ""), source, inside))
        if source.get("clipPathUnits") == "objectBoundingBox":
            inside = inside.moved(Affine.onto(self._extent(element, context) or (0, 0, 0, 0)))
        key = source, inside.matrix, parent
        if key not in self._clips:
            self._clips[key] = Clip(self._outlines(Visit(source, inside._replace(clip=None))), parent)
        return context._replace(clip=self._clips[key])

    def _masked(self, element: Element, context: Context) -> Context:
        """A mask is taken as a clip: its light fills show, and the dark ones over them hide."""
        mask = self._document.named(context.style.get("mask", ""))
        if mask is None or mask.tag != "mask" or mask in context.within:
            return context
        inside = context.inside(mask, self._cascade.in_place(mask))._replace(clip=None, purpose="paint")
        if mask.get("maskContentUnits") == "objectBoundingBox":
            inside = inside.moved(Affine.onto(self._extent(element, context) or (0, 0, 0, 0)))
        by_alpha = "alpha" in (mask.get("mask-type"), inside.style.get("mask-type"))
        light: list[Outline] = []
        dark: list[Outline] = []
        for part in self._outlines(Visit(mask, inside)):
            if part.pen.fill and (by_alpha or max(part.pen.fill[:3]) > DARKEST):
                light.append(part)
            elif part.pen.fill and light:
                dark.append(part)
            else:
                self._skip("lines in masks")
        if not light:
            self._skip("masks")
            return context
        return context._replace(clip=Clip(light, context.clip, dark))
