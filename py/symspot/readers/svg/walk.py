"""Walks an SVG file in paint order, and turns its elements into marks."""

import functools
import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element

from symspot.geometry.affine import IDENTITY, Affine
from symspot.geometry.arrays import Box, bounds
from symspot.geometry.shapes import Shapes
from symspot.readers import limits
from symspot.readers.svg import values
from symspot.readers.svg.basic_shapes import basic_shape
from symspot.readers.svg.context import Context, Visit, Work
from symspot.readers.svg.document import Document, href_of
from symspot.readers.svg.images import embedded, image_of
from symspot.readers.svg.layers import layers_of
from symspot.readers.svg.markers import markers_on
from symspot.readers.svg.marks import AREA, EVEN_ODD_AREA, Clip, Mark, Outline, extent_of
from symspot.readers.svg.outlines import OUTLINES, outline_of
from symspot.readers.svg.paint import Paints
from symspot.readers.svg.style import Cascade, Style
from symspot.readers.svg.text import labels_of

_DRAWN = {*OUTLINES, "g", "a", "switch", "svg", "use", "text", "image", "foreignObject"}
_IN_CLIPS = {*OUTLINES, "use", "text"}
_EXTENSIONS = {"http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML"}  # those that browsers have
MOST_TILES = 5_000  # in one pattern fill. A finer pattern reads as a tint.
TINT = (128, 128, 128, 64)


class Walker:
    def __init__(self, document: Document, skip: Callable[[str], None]) -> None:
        self.document = document
        self.cascade = Cascade(document.root)
        self.visited = 0
        self._paints = Paints(document, self.cascade)
        self._layers = layers_of(document.root)
        self._skip = skip
        self._embedded = functools.cache(embedded)  # an image may be used many times
        self._clips: dict[tuple[Element, Affine, Clip | None], Clip] = {}

    def marks(self, visit: Visit) -> Iterator[Mark]:
        """Nested work is kept on a list, as the call stack is short in a browser."""
        stack = [self._children(visit)]
        while stack:
            for item in stack[-1]:
                if isinstance(item, Visit):
                    stack.append(self._children(item))
                    break
                yield item
            else:
                stack.pop()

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

    def _children(self, visit: Visit) -> Work:
        outer = visit.context
        limits.NESTING.check(4 * len(outer.within))  # each takes several calls
        for element in visit.elements:
            self.visited += 1
            tag = element.tag
            if tag not in (_IN_CLIPS if outer.purpose == "clip" else _DRAWN) or not _applies(element):
                continue
            style = self.cascade.style(element, outer.style)
            if not style.displayed or (context := self.entered(element, style, outer)) is None:
                continue
            if tag not in OUTLINES:
                yield from self._content(element, context)
            elif (style.visible or outer.purpose == "measure") and (data := outline_of(element, style, outer.viewport)):
                yield from self._shape(data, element, context)
        limits.ELEMENTS.check(self.visited)

    def _content(self, element: Element, context: Context) -> Work:
        match element.tag:
            case "g" | "a":
                if name := self._layers.get(element):
                    context = context._replace(layer=f"{context.layer} / {name}" if context.layer else name)
                yield Visit(element, context)
            case "switch":
                # HTML cannot be drawn here, and programs that write it put plain text next in line.
                choices = (child for child in element if child.tag in _DRAWN and child.tag != "foreignObject")
                yield Visit([child for child in choices if _applies(child)][:1], context)
            case "svg":
                yield from self._viewport(element, element, context)
            case "use":
                yield from self._use(element, context)
            case "text":
                if element.find("textPath") is not None:
                    self._skip("texts along a path")
                yield from labels_of(element, context, self.cascade, self._paints)
            case "image" if context.style.visible and context.style.opacity and context.purpose == "paint":
                if (data := self._embedded(element)) is None:
                    self._skip("images in other files")
                else:
                    yield from image_of(element, data, context, self._skip)
            case "foreignObject":
                self._skip("pieces of embedded HTML")

    def _shape(self, data: str, element: Element, context: Context) -> Work:
        style, viewport, matrix, clip, layer, purpose, user, _ = context
        if purpose != "paint":
            yield Outline(data, matrix, EVEN_ODD_AREA if style.get("clip-rule") == "evenodd" else AREA, layer, clip)
            return
        if style.fill.startswith("url(") and style.opacity and values.share(style.get("fill-opacity")):
            yield from self._pattern(data, context)
        pen = self._paints.pen(style, matrix.scale, viewport, user)
        if pen.fill and element.tag == "line":
            pen = replace(pen, fill=None)
        if pen.stroke or pen.fill:
            yield Outline(data, matrix, pen, layer, clip)
        if style.has_markers and style.opacity and element.tag in ("path", "line", "polyline", "polygon"):
            yield from markers_on(data, context, self.document, self.cascade)

    def _use(self, use: Element, context: Context) -> Work:
        target = self.document.linked(use)
        if target is None or use in self.document.circular:
            self._skip("links to other files" if href_of(use)[:1] not in "#" else "broken references")
            return
        context = context.at(use)._replace(user=context.style)
        if target.tag not in ("symbol", "svg"):
            yield Visit([target], context)
        elif context.purpose != "clip":
            style = self.cascade.style(target, context.style)
            inner = self.entered(target, style, context)
            if inner and (style.displayed or target.tag == "symbol"):
                yield from self._viewport(target, use, inner)

    def _viewport(self, element: Element, sized_by: Element, context: Context) -> Work:
        width, height = (sized_by.get(side) or element.get(side) for side in ("width", "height"))
        size = complex(context.units.x(width, context.viewport.real), context.units.y(height, context.viewport.imag))
        if size.real > 0 and size.imag > 0:
            yield Visit(element, context.at(element).viewing(element, size))

    def _transform(self, text: str, element: Element, context: Context) -> Affine:
        matrix, style = values.transform(text), context.style
        own_box = style.get("transform-box") in ("fill-box", "stroke-box")
        if not own_box and not style.get("transform-origin"):
            return matrix
        box = own_box and context.purpose != "measure" and self._extent(element, context)
        box = box or (0, 0, context.viewport.real, context.viewport.imag)
        return values.about(values.origin(style.get("transform-origin", "0 0"), box, context.units), matrix)

    def _extent(self, element: Element, context: Context) -> Box | None:
        """The box around an element's geometry, in its own user units."""
        context = Context(context.style, context.viewport, purpose="measure")
        if element.tag in OUTLINES:
            return extent_of([Outline(outline_of(element, context.style, context.viewport), IDENTITY, AREA, "", None)])
        work = self._content(element, context)
        return extent_of([mark for item in work if isinstance(item, Visit) for mark in self._outlines(item)])

    def _outlines(self, visit: Visit) -> list[Outline]:
        return [mark for mark in self.marks(visit) if isinstance(mark, Outline)]

    def _inside(self, source: Element, context: Context) -> Context:
        """For the content of a clip, mask or pattern."""
        return context._replace(style=self.cascade.in_place(source), within=(*context.within, source))

    def _clipped(self, element: Element, context: Context) -> Context:
        text = context.style.get("clip-path", "")
        if "(" in text and "url(" not in text:
            viewport = (0, 0, context.viewport.real, context.viewport.imag)
            box = viewport if "view-box" in text else self._extent(element, context) or viewport
            data = basic_shape(text, box, context.style.font_size)
            return context if data is None else context.clipped_to(data, "evenodd" in text)
        source = self.document.named(text)
        if source is None or source.tag != "clipPath" or source in context.within:
            return context
        inside = self._inside(source, context)._replace(purpose="clip")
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
        mask = self.document.named(context.style.get("mask", ""))
        if mask is None or mask.tag != "mask" or mask in context.within:
            return context
        inside = self._inside(mask, context)._replace(clip=None, purpose="paint")
        if mask.get("maskContentUnits") == "objectBoundingBox":
            inside = inside.moved(Affine.onto(self._extent(element, context) or (0, 0, 0, 0)))
        by_alpha = "alpha" in (mask.get("mask-type"), inside.style.get("mask-type"))
        light: list[Outline] = []
        dark: list[Outline] = []
        for part in self._outlines(Visit(mask, inside)):
            if part.pen.fill and (by_alpha or max(part.pen.fill[:3]) > 32):
                light.append(part)
            elif part.pen.fill and light:
                dark.append(part)
            else:
                self._skip("lines in masks")
        if not light:
            self._skip("masks")
            return context
        return context._replace(clip=Clip(light, context.clip, dark))

    def _pattern(self, data: str, context: Context) -> Work:
        source = self.document.named(context.style.fill)
        if source is None or source.tag != "pattern" or source in context.within:
            return
        area = EVEN_ODD_AREA if context.style.get("fill-rule") == "evenodd" else AREA
        outline = Outline(data, context.matrix, area, context.layer, None)
        lineage = self.document.lineage(source)
        pattern = Element("pattern", {name: value for each in lineage[::-1] for name, value in each.items()})
        content = next((each for each in lineage if len(each)), source)
        turn = values.transform(pattern.get("patternTransform", ""))
        box = extent_of([outline._replace(matrix=IDENTITY)])
        if box is None or not turn.determinant:
            return
        relative = pattern.get("patternUnits") != "userSpaceOnUse"
        frame, units = (Affine.onto(box), values.Units(1 + 1j, 0)) if relative else (IDENTITY, context.units)
        corner = frame(complex(units.x(pattern.get("x")), units.y(pattern.get("y"))))
        size = frame.vector(complex(units.x(pattern.get("width")), units.y(pattern.get("height"))))
        if size.real <= 0 or size.imag <= 0:
            return
        to_tiles = (turn @ Affine(size.real, size.imag * 1j, corner)).inverse()
        x0, y0, x1, y1 = bounds(to_tiles(Shapes.of_box(box).points))
        if not (x1 - x0 + 1) * (y1 - y0 + 1) <= MOST_TILES:
            self._skip("very fine patterns, shown as a tint")
            yield outline._replace(pen=replace(area, fill=TINT), clip=context.clip)
            return
        inside = self._inside(content, context)._replace(clip=Clip([outline], context.clip))
        scaled = pattern.get("patternContentUnits") == "objectBoundingBox" and "viewBox" not in pattern.attrib
        for column in range(math.floor(x0), math.ceil(x1)):
            for row in range(math.floor(y0), math.ceil(y1)):
                tile = inside.moved(turn @ Affine.shift(corner + complex(column * size.real, row * size.imag)))
                tile = tile.viewing(pattern, size)
                yield Visit(content, tile.moved(Affine.onto(box)._replace(origin=0)) if scaled else tile)


def _applies(element: Element) -> bool:
    """Whether an element's conditions hold. The language is always English, so that all users see one drawing."""
    extensions, languages = element.get("requiredExtensions"), element.get("systemLanguage")
    if extensions is not None and extensions not in _EXTENSIONS:
        return False
    return languages is None or any(word.partition("-")[0] == "en" for word in values.words(languages))
