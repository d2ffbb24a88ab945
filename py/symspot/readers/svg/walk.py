"""Walks an SVG file in paint order, and turns its elements into marks."""

import functools
from collections.abc import Callable, Hashable, Iterator
from xml.etree.ElementTree import Element

from symspot.geometry.affine import IDENTITY
from symspot.geometry.arrays import Box
from symspot.readers import limits
from symspot.readers.svg import values
from symspot.readers.svg.context import Context, Visit, Work
from symspot.readers.svg.document import Document, href_of
from symspot.readers.svg.effects import Effects
from symspot.readers.svg.images import embedded, image_of
from symspot.readers.svg.layers import layers_of
from symspot.readers.svg.markers import markers_on
from symspot.readers.svg.marks import AREA, EVEN_ODD_AREA, Mark, Outline, extent_of
from symspot.readers.svg.outlines import OUTLINES, outline_of
from symspot.readers.svg.paint import Paints
from symspot.readers.svg.patterns import tiles_in
from symspot.readers.svg.style import Cascade
from symspot.readers.svg.text import labels_of

_DRAWN = {*OUTLINES, "g", "a", "switch", "svg", "use", "text", "image", "foreignObject"}
_IN_CLIPS = {*OUTLINES, "use", "text"}
_EXTENSIONS = {"http://www.w3.org/1999/xhtml", "http://www.w3.org/1998/Math/MathML"}  # those that browsers have


class Walker:
    def __init__(self, document: Document, skip: Callable[[str], None]) -> None:
        self.document = document
        self.cascade = Cascade(document.root)
        self.visited = 0
        self._paints = Paints(document, self.cascade)
        self._layers = layers_of(document.root)
        self._skip = skip
        self._embedded = functools.cache(embedded)  # an image may be used many times
        self.entered = Effects(document, self.cascade, self._outlines, self._extent, skip).entered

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

    def _children(self, visit: Visit) -> Work:
        outer = visit.context
        self.visited += not len(visit.elements)
        limits.ELEMENTS.check(self.visited)
        # Most of a large file is paths that differ from a sibling only in their data.
        twins: dict[Hashable, Outline] = {}
        for element in visit.elements:
            self.visited += 1
            key = self._all_but_data(element) if element.tag == "path" else None
            if twin := twins.get(key):
                yield Outline(element.get("d", ""), *twin[1:])
            elif context := self._context_of(element, outer):
                if element.tag not in OUTLINES:
                    yield from self._content(element, context)
                    continue
                for mark in self._shape(element, context):
                    if key and context.style.is_plain and isinstance(mark, Outline):
                        twins[key] = mark
                    yield mark

    def _all_but_data(self, path: Element) -> Hashable:
        return self.cascade.rules_of(path), *[item for item in path.items() if item[0] not in ("d", "id")]

    def _context_of(self, element: Element, outer: Context) -> Context | None:
        """None if the element is not drawn."""
        if element.tag not in (_IN_CLIPS if outer.purpose == "clip" else _DRAWN) or not _applies(element):
            return None
        style = self.cascade.style(element, outer.style)
        return self.entered(element, style, outer) if style.displayed else None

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

    def _shape(self, element: Element, context: Context) -> Work:
        style, viewport, matrix, clip, layer, purpose, user, _, _ = context
        if not (style.visible or purpose == "measure") or not (data := outline_of(element, style, viewport)):
            return
        if purpose != "paint":
            yield Outline(data, matrix, EVEN_ODD_AREA if style.get("clip-rule") == "evenodd" else AREA, layer, clip)
            return
        if style.fill.startswith("url(") and style.opacity and values.opacity(style.get("fill-opacity")):
            yield from tiles_in(data, context, self.document, self.cascade, self._skip)
        pen = self._paints.pen(style, matrix.scale, viewport, user, element.tag != "line")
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

    def _extent(self, element: Element, context: Context) -> Box | None:
        """The box around an element's geometry, in its own user units."""
        context = Context(context.style, context.viewport, purpose="measure")
        if element.tag in OUTLINES:
            return extent_of([Outline(outline_of(element, context.style, context.viewport), IDENTITY, AREA, "", None)])
        work = self._content(element, context)
        return extent_of([mark for item in work if isinstance(item, Visit) for mark in self._outlines(item)])

    def _outlines(self, visit: Visit) -> list[Outline]:
        return [mark for mark in self.marks(visit) if isinstance(mark, Outline)]


def _applies(element: Element) -> bool:
    """Whether an element's conditions hold. The language is always English, so that all users see one drawing."""
    extensions, languages = element.get("requiredExtensions"), element.get("systemLanguage")
    if extensions is not None and extensions not in _EXTENSIONS:
        return False
    return languages is None or any(word.partition("-")[0] == "en" for word in values.words(languages))
