"""Small drawings in each format, and what the engine sees in them."""

import io

import numpy as np
import shapely

import symspot
from symspot.ink.visible import visible_ink
from symspot.steps import drain

STROKED = 'viewBox="0 0 100 100" fill="none" stroke="black"'
LINE = '<path d="M10 10H20"/>'


def svg(body, root=STROKED):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'.encode()


def stream(content, keys=""):
    return f"<< {keys} /Length {len(content)} >>\nstream\n{content}\nendstream"


def pdf(*contents, page="", catalog="", objects=()):
    """Pages of 200 by 100 points. `objects` are numbered from 3."""
    first = 3 + len(objects)
    kids = " ".join(f"{first + 2 * n} 0 R" for n in range(len(contents)))
    bodies = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog} >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(contents)} >>",
    ]
    bodies += objects
    for content in contents:
        keys = f"/Type /Page /Parent 2 0 R /MediaBox [0 0 200 100] /Contents {len(bodies) + 2} 0 R {page}"
        bodies += [f"<< {keys} >>", stream(content)]
    text, table = "%PDF-1.7\n", f"xref\n0 {len(bodies) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(bodies, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(bodies) + 1} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + table + trailer).encode("latin-1")


def dxf(document, binary=False):
    file = io.BytesIO() if binary else io.StringIO()
    document.write(file, fmt="bin" if binary else "asc")
    return file.getvalue() if binary else document.encode(file.getvalue())


def sheet_of(data, number=0):
    return symspot.read(data).sheets[number]


def ink_of(data, number=0):
    return drain(visible_ink(sheet_of(data, number)))


def lines_of(ink):
    return shapely.multilinestrings(np.stack([ink.start, ink.end], axis=1).view(float).reshape(-1, 2, 2))


def assert_shows(data, *polylines, within=1e-3, number=0):
    """The visible ink lies on these polylines and covers them, in the file's own coordinates."""
    seen = lines_of(ink_of(data, number))
    if sheet_of(data, number).y_up:
        seen = shapely.transform(seen, lambda points: points * (1, -1))
    meant = shapely.MultiLineString(polylines)
    assert meant.buffer(within).covers(seen), f"too much: {seen.difference(meant.buffer(within))}"
    assert seen.buffer(within).covers(meant), f"missing: {meant.difference(seen.buffer(within))}"


def box(x0, y0, x1, y1):
    return [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]


def arc(x, y, radius, first=0, last=360, points=200):
    angles = np.radians(np.linspace(first, last, points))
    return np.transpose([x + radius * np.cos(angles), y + radius * np.sin(angles)])


def scan_pixels():
    """200 by 100, with one line from (20, 50) to (180, 50)."""
    grey = np.full((100, 200), 255, np.uint8)
    grey[49:52, 20:180] = 0
    return grey
