"""Which groups of an SVG file are layers."""

import re
from xml.etree.ElementTree import Element

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{2,4})_")  # how Illustrator and CorelDRAW fit a name into an id
_GENERATED = re.compile(r"(g|group|surface|page)?[-_]?\d*", re.IGNORECASE)
MOST_GROUPS = 300  # more named groups at the top than this are the drawing's objects, not its layers


def layers_of(root: Element) -> dict[Element, str]:
    """Inkscape marks its layers. Illustrator and most other programs write them as named groups at the top."""
    marked = {
        group: group.get("inkscape:label") or _name(group)
        for group in root.iter("g")
        if group.get("inkscape:groupmode") == "layer" or group.get("i:layer") == "yes"
    }
    if marked:
        return marked
    top = root.findall("g") or root.findall("switch/g/g")
    if len(top) == 1 and _GENERATED.fullmatch(_name(top[0])):
        top = top[0].findall("g")
    named = {group: name for group in top if not _GENERATED.fullmatch(name := _name(group))}
    return named if len(named) <= MOST_GROUPS else {}


def _name(group: Element) -> str:
    spaced = re.sub(r"(_x[0-9A-Fa-f]{2,4}_)|_", lambda found: found[1] or " ", group.get("id", ""))
    return group.get("data-name") or _ESCAPE.sub(lambda found: chr(int(found[1], 16) % 0xD800), spaced).strip()
