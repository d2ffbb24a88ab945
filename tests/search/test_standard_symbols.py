"""One copy of every symbol in the library, on one sheet: each box should count its own symbol and no other."""

import re
from importlib.resources import files

import numpy as np
import pytest

import symspot

FILES = {path.stem: path for path in sorted((files("symspot.library") / "symbols").glob("*/*.svg"))}
SIZE, PITCH, COLUMNS = 100, 220, 14
# These also count a richer symbol whose extra ink could as well be a wall, a wire or a neighbour, or a part of one.
CONTAINED = {
    "data-outlet-iec",
    "door-panel-leaf",
    "fuse-iec",
    "light-ansi",
    "light-iec",
    "resistor-ansi",
    "resistor-iec",
    "socket-british",
    "socket-iec",
    "socket-iec-earthed",
    "window-single-glazed",
}


@pytest.fixture(scope="module")
def sheet():
    groups, boxes = [], {}
    for n, (name, path) in enumerate(FILES.items()):
        x0, y0, x1, y1 = symspot.Query.from_drawing(symspot.read(path)).ink.box
        scale, x, y = SIZE / max(x1 - x0, y1 - y0), n % COLUMNS * PITCH, n // COLUMNS * PITCH
        place = f'<g transform="translate({x} {y}) scale({scale}) translate({-x0} {-y0})"'
        groups.append(re.sub(r'<svg [^>]*viewBox="[^"]*"', place, path.read_text()).replace("</svg>", "</g>"))
        boxes[name] = np.array([x, y, x + (x1 - x0) * scale, y + (y1 - y0) * scale])
    return symspot.read(f'<svg viewBox="-200 -200 3500 3000">{"".join(groups)}</svg>'.encode(), "all.svg"), boxes


@pytest.mark.parametrize("name", sorted(FILES.keys() - CONTAINED))
def test_a_symbol_that_stands_once_is_counted_once(sheet, name):
    drawing, boxes = sheet
    found = symspot.find(drawing, symspot.Query.from_box(drawing, np.add(boxes[name], [-3, -3, 3, 3])))
    assert [match.box for match in found if match.status == "match"] == [pytest.approx(boxes[name], abs=1)]
