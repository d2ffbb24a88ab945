"""The CSS cascade. Elements that are styled alike share one `Style`, which is worked out once."""

import functools
import itertools
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from symspot.readers import limits
from symspot.readers.svg import values

MARKERS = ("marker-start", "marker-mid", "marker-end")
_INHERITED = {
    *("fill", "fill-opacity", "fill-rule", "stroke", "stroke-opacity", "stroke-width", "stroke-dasharray"),
    *("stroke-linecap", "color", "visibility", "clip-rule", "paint-order", "font-size", "text-anchor", *MARKERS),
    "dominant-baseline",
}
_GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")
_EFFECTS = {"clip-path", "mask", "filter"}
_ATTRIBUTES = _INHERITED | _EFFECTS | {"opacity", "display", "overflow", "vector-effect", "transform-origin"}
_ATTRIBUTES |= {"stop-color", "stop-opacity", "alignment-baseline", "style"}
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_FONT_SIZE = re.compile(r"[\d.]+(?:px|pt|mm|cm|in|r?em|%)")
_CONTEXTUAL = re.compile(r"[\w*][\s]+[\w.#*]|[>+~:\[]")  # a selector that looks past tag, class and id
_SCREEN = re.compile(r"(?:^|,)\s*(?:(?:only\s+)?(?:all|screen)|\(prefers-color-scheme:\s*light\))\s*(?:$|,)")
LONGEST_VALUE = 10_000  # characters. Variables that name each other could double a value without end.
VARIABLE_DEPTH = 16  # variables that name each other, which may be in a circle

Declarations = tuple[tuple[str, str, bool], ...]  # name, value and whether it is important


class Style:
    """An element's computed properties, as text."""

    def __init__(self, parent: "Style | None" = None, declared: dict[str, str] | None = None) -> None:
        above = parent.properties if parent else {}
        own = {name: value for name, value in above.items() if name in _INHERITED or name[:2] == "--"}
        own |= {name: value for name, value in (declared or {}).items() if name[:2] == "--"}
        for name, written in (declared or {}).items():
            value = _substituted(written, own).strip()
            if value == "inherit" or (name == "color" and value.lower() == "currentcolor"):
                value = above.get(name, "")
            if value == "initial":
                own.pop(name, None)
            elif value and _is_valid(name, value):
                own[name] = value
        self.properties: dict[str, str] = own
        self.get = own.get
        size = parent.font_size if parent else values.ROOT_FONT_SIZE
        self.font_size: float = values.Units(0, size).length(own.pop("font-size", None), size, size)
        self.opacity: float = values.opacity(own.get("opacity")) * (parent.opacity if parent else 1)
        self.displayed = own.get("display") != "none"
        self.visible = own.get("visibility") not in ("hidden", "collapse")
        self.has_effects = any(own.get(name, "none") != "none" for name in _EFFECTS)
        self.has_markers = any(own.get(name, "none") != "none" for name in MARKERS)
        self.has_transform = "transform" in own
        self.geometry = {name: own[name] for name in _GEOMETRY if name in own}
        self.fill = own.get("fill", "black")
        # Whether a shape is drawn the same way whatever its geometry.
        self.is_plain = not (self.has_effects or self.has_markers or "url(" in self.fill or "transform-box" in own)


class Cascade:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._rules: list[Declarations] = []
        self._matched = self._match()
        self._computed: dict[tuple[Any, ...], Style] = {}

    def rules_of(self, element: Element) -> tuple[int, ...]:
        """The numbers of the style sheets' rules that apply, weakest first."""
        return self._matched.get(element, ())

    def style(self, element: Element, parent: Style) -> Style:
        attributes = [item for item in element.items() if item[0] in _ATTRIBUTES]
        rules = self.rules_of(element)
        key = (parent, rules, *attributes)
        style = self._computed.get(key)
        if style is None:
            declared = dict(attributes)
            written = [declaration for rule in rules for declaration in self._rules[rule]]
            written += _inline(declared.pop("style", ""))
            declared |= {name: value for name, value, _ in sorted(written, key=lambda declaration: declaration[2])}
            style = self._computed[key] = Style(parent, declared)
        return style

    def in_place(self, element: Element) -> Style:
        """The style of a marker, clip or pattern, which inherits from where it stands and not from its user."""
        parent = self._parents.get(element)
        return self.style(element, Style() if parent is None else self.in_place(parent))

    @functools.cached_property
    def _parents(self) -> dict[Element, Element]:
        return {child: parent for parent in self._root.iter() for child in parent}

    def _match(self) -> dict[Element, tuple[int, ...]]:
        """The rules that apply to each element, weakest first."""
        matcher, selectors = cssselect2.Matcher(), []
        for rule in self._style_rules():
            try:
                compiled = cssselect2.compile_selector_list(rule.prelude)
            except (cssselect2.SelectorError, SyntaxError, RecursionError, MemoryError):  # the last three: too long
                continue  # as a browser does
            for selector in compiled:
                if selector.pseudo_element is None:
                    matcher.add_selector(selector, len(self._rules))
            self._rules.append(_declarations(rule.content))
            selectors.append(tinycss2.serialize(rule.prelude))
        if not selectors:
            return {}

        def rules_for(wrapper: cssselect2.ElementWrapper) -> tuple[int, ...]:
            return tuple(match[-1] for match in matcher.match(wrapper))

        if any(map(_CONTEXTUAL.search, selectors)):
            # Each wrapper holds the one before. A list frees them last to first; the chain would overflow the stack.
            wrappers = list(cssselect2.ElementWrapper.from_xml_root(self._root).iter_subtree())
            return {wrapper.etree_element: rules_for(wrapper) for wrapper in wrappers}
        by_id = any("#" in selector for selector in selectors)
        kinds = {each: (each.tag, each.get("class"), by_id and each.get("id")) for each in self._root.iter()}
        examples = {kind: element for element, kind in kinds.items()}
        rules = {kind: rules_for(cssselect2.ElementWrapper.from_xml_root(each)) for kind, each in examples.items()}
        return {element: rules[kind] for element, kind in kinds.items()}

    def _style_rules(self) -> Iterator[Any]:
        for sheet in self._root.iter("style"):
            if sheet.get("type", "").strip() not in ("", "text/css"):
                continue
            for rule in tinycss2.parse_stylesheet(_shallow("".join(sheet.itertext())), skip_comments=True):
                inner = [rule]
                if rule.type == "at-rule" and rule.lower_at_keyword == "media":
                    applies = _SCREEN.search(tinycss2.serialize(rule.prelude))
                    inner = tinycss2.parse_rule_list(rule.content or []) if applies else []
                yield from (each for each in inner if each.type == "qualified-rule")


@functools.lru_cache(maxsize=4096)
def _inline(text: str) -> Declarations:
    return _declarations(_shallow(text)) if text else ()


def _shallow(css: str) -> str:
    """The same text, if its brackets are within the limit: tinycss2 writes them out by recursion."""
    steps = (1 if bracket in "([{" else -1 for bracket in re.findall(r"[][(){}]", css))
    limits.NESTING.check(max(itertools.accumulate(steps, lambda depth, step: max(depth + step, 0)), default=0))
    return css


def _declarations(source: Any) -> Declarations:
    found = []
    for item in tinycss2.parse_blocks_contents(source, skip_comments=True):
        if item.type != "declaration":
            continue
        name = item.name if item.name[:2] == "--" else item.lower_name
        value = tinycss2.serialize(token for token in item.value if token.type != "comment").strip()
        if name == "font" and (size := _FONT_SIZE.search(value)):
            name, value = "font-size", size[0]
        if "var(" in value or _is_valid(name, value):
            found += [(each, value, item.important) for each in (MARKERS if name == "marker" else [name])]
    return tuple(found)


def _is_valid(name: str, value: str) -> bool:
    if name not in ("fill", "stroke", "color") or value.startswith("url("):
        return True
    keywords = ("none", "currentcolor", "context-fill", "context-stroke", "inherit", "initial")
    return value.lower() in keywords or values.colour(value) is not None


def _substituted(value: str, variables: dict[str, str]) -> str:
    for _ in range(VARIABLE_DEPTH):
        if "var(" not in value:
            return value
        if len(value) > LONGEST_VALUE:
            break
        value = _VARIABLE.sub(lambda use: variables.get(use[1], use[2] or "")[:LONGEST_VALUE], value)
    return ""
