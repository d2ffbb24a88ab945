"""The XML of an SVG file, and the references between its elements."""

import re
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from symspot.errors import Error
from symspot.readers import limits
from symspot.readers.svg.pathdata import fewest_segments

NAMESPACE = "http://www.w3.org/2000/svg"
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)""")
_URL = re.compile(r"""url\(\s*["']?#([^"')]*?)["']?\s*\)""")


class Document:
    """A parsed file. SVG's own tags carry no prefix, whether or not the file declares their namespace."""

    def __init__(self, data: bytes) -> None:
        limits.ELEMENTS.check(data.count(b"<") - data.count(b"</"))
        self.root = _parsed(data)
        self._by_id: dict[str, Element] = {}
        for element in self.root.iter():
            if name := element.get("id"):
                self._by_id.setdefault(name, element)
        if self.root.tag != "svg":
            raise Error(f"This is not a drawing: it is XML whose root is <{self.root.tag[:40]}>, not <svg>.")
        self.circular: set[Element] = set()  # uses that hold themselves
        self._measured: dict[Element, tuple[int, int]] = {}
        self.size = self._measure(self.root, set())[0]
        self._segments: dict[Element, float] = {}
        limits.SEGMENTS.check(self._reused_segments(self.root))

    def linked(self, element: Element) -> Element | None:
        """What an element's `href` names, if that is in this file."""
        link = href_of(element)
        return self._by_id.get(link[1:]) if link[:1] == "#" else None

    def named(self, value: str) -> Element | None:
        """What a value such as `url(#door)` names."""
        found = _URL.match(value)
        return self._by_id.get(found[1]) if found else None

    def lineage(self, element: Element) -> list[Element]:
        """A gradient or pattern, then each that it inherits from."""
        line = [element]
        while (template := self.linked(line[-1])) is not None and template not in line:
            line.append(template)
            limits.NESTING.check(len(line))
        return line

    def _measure(self, element: Element, above: set[Element]) -> tuple[int, int]:
        """How many elements and levels this unfolds to, so that a file past a limit is refused before any work."""
        if element in self._measured:
            return self._measured[element]
        above.add(element)
        limits.NESTING.check(len(above))
        target = self.linked(element) if element.tag == "use" else None
        count, levels = 1, 1
        for child in element if target is None else [target]:
            if child in above:
                self.circular.update(use for use in above if use.tag == "use" and self.linked(use) is child)
            elif len(child) or child.tag == "use":
                inside, below = self._measure(child, above)
                count, levels = count + inside, max(levels, below + 1)
            else:
                count += 1
        above.remove(element)
        limits.ELEMENTS.check(count)
        limits.NESTING.check(levels)
        self._measured[element] = count, levels
        return count, levels

    def _reused_segments(self, element: Element) -> float:
        """The fewest segments that the `use` elements in this one unfold to."""
        uses = (use for use in element.iter("use") if use not in self.circular)
        targets = [target for use in uses if (target := self.linked(use)) is not None]
        for target in targets:
            if target not in self._segments:
                self._segments[target] = 0  # should it hold itself
                own = sum(fewest_segments(each.get("d") or each.get("points", "")) for each in target.iter())
                self._segments[target] = own + self._reused_segments(target)
        return sum(self._segments[target] for target in targets)


def href_of(element: Element) -> str:
    link = element.get("href") or next((value for name, value in element.items() if name.endswith(":href")), "")
    return link.strip()


def _parsed(data: bytes) -> Element:
    """Namespaces are left unresolved, as an SVG that was copied out of a web page often declares none."""
    tree, parser = TreeBuilder(), expat.ParserCreate()
    depth, own_prefixes = 0, set[str]()

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > limits.NESTING.most:  # in a browser, even freeing a very deep tree overflows the stack
            limits.NESTING.check(depth)
        prefix, colon, local = tag.rpartition(":")
        if colon:
            if depth == 1 or attributes.get(f"xmlns:{prefix}") == NAMESPACE:
                own_prefixes.add(prefix)
            tag = local if prefix in own_prefixes else tag
        if depth == 1:
            own_prefixes.update(name[6:] for name, value in attributes.items() if value == NAMESPACE)
        tree.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        tree.end(tag)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, tree.data
    parser.UseForeignDTD(True)  # an entity that only HTML knows is then passed over. No DTD is ever fetched.
    try:
        declared = _DECLARED.match(data)  # expat itself lacks encodings such as Shift JIS and GBK
        parser.Parse(data.decode(declared[1].decode(), "replace").lstrip() if declared else data, True)
    except (LookupError, ValueError) as error:
        raise Error(f"This SVG file declares an encoding that cannot be read: {error}.") from error
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        if cause == expat.errors.XML_ERROR_AMPLIFICATION_LIMIT_BREACH:
            raise limits.LimitError("This file's entities are past the limit of 100 times its own size.") from error
        if cause in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN):
            raise Error("This SVG file is cut short. Save or download it again.") from error
        raise Error(f"This SVG file is damaged at line {error.lineno}: {cause}.") from error
    return tree.close()
