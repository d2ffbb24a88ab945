"""The references between the elements of an SVG file."""

import re
from xml.etree.ElementTree import Element

from symspot.readers import limits
from symspot.readers.svg.pathdata import fewest_segments

_URL = re.compile(r"""url\(\s*["']?#([^"')]*?)["']?\s*\)""")


class Document:
    def __init__(self, root: Element) -> None:
        self.root = root
        self._by_id: dict[str, Element] = {}
        for element in self.root.iter():
            if name := element.get("id"):
                self._by_id.setdefault(name, element)
        self.circular: set[Element] = set()  # uses that hold themselves
        self._measured: dict[Element, tuple[int, int]] = {}
        self.size = self._measure(self.root, [])[0]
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

    def _measure(self, element: Element, above: list[Element]) -> tuple[int, int]:
        """How many elements and levels this unfolds to, so that a file past a limit is refused before any work."""
        if element in self._measured:
            return self._measured[element]
        above.append(element)
        limits.NESTING.check(len(above))
        target = self.linked(element) if element.tag == "use" else None
        count, levels = 1, 1
        for child in element if target is None else [target]:
            if not len(child) and child.tag != "use":
                count += 1
            elif child in above:
                self.circular.add(next(use for use in reversed(above) if use.tag == "use"))
            else:
                inside, below = self._measure(child, above)
                count, levels = count + inside, max(levels, below + 1)
        above.pop()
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
