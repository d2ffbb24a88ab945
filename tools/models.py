"""Check the symbols' SVG sources with shapely, and learn models.json from them: python -m tools.models"""

from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import shapely

from symspot.errors import Error
from symspot.geometry.pose import Pose
from symspot.ink.primitives import primitives_of
from symspot.ink.segments import Ink
from symspot.ink.strokes import strokes_of
from symspot.ink.visible import visible_ink
from symspot.library.context import TRADES
from symspot.library.design import Design
from symspot.library.library import Library
from symspot.readers import read
from symspot.steps import drain

FOLDER = Path(__file__).parent.parent / "py" / "symspot" / "library"
TO_SCALE = ("doors and windows", "furniture", "sanitary and kitchen")  # drawn in millimetres
WIRED = ("circuits", "logic")
EXTENT = 4000  # of a stored symbol, whose points are whole numbers
TOUCHING = 0.003  # of the extent: a flattened curve may miss an end by this much
NEAR_MISS = 0.008  # of the extent: an end this near another line was meant to meet it


def learned() -> Library:
    return Library(design_of(path) for path in sorted(FOLDER.glob("symbols/*/*.svg"), key=_shelf_order))


def _shelf_order(path: Path) -> tuple[int, str]:
    return list(TRADES).index(path.parent.name.replace("-", " ")), path.stem


def design_of(path: Path) -> Design:
    root = ElementTree.parse(path).getroot()
    ink = strokes_of(drain(visible_ink(read(path).sheets[0]))).ink
    x0, y0, x1, y1 = ink.box
    scale = EXTENT / max(x1 - x0, y1 - y0)
    ink = ink.moved(Pose(scale, -scale * complex(x0, y0)))
    if faults := near_misses(ink):
        raise Error(f"{path.name} has a line that just misses another, at {faults[0]} of {EXTENT}.")
    ink = replace(ink, start=ink.start.round(), end=ink.end.round(), grain=0.0)
    name, variant = root.findtext("{*}title", ""), root.findtext("{*}desc", "")
    category = path.parent.name.replace("-", " ")
    millimetres, ink = round(1 / scale, 4) if category in TO_SCALE else 0.0, ink[ink.lengths > 0]
    return Design(name, ink, variant, category, millimetres, leads_of(ink) if category in WIRED else ())


def leads_of(ink: Ink) -> tuple[int, ...]:
    """Level or upright lines that run from the body straight out to the symbol's edge, unless too little is left."""
    segments, (x0, y0, x1, y1) = _segments(ink), ink.box
    leads = []
    for number, (start, end) in enumerate(zip(ink.start, ink.end, strict=True)):
        others = shapely.multilinestrings(np.delete(segments, number))
        loose = [z for z in (start, end) if shapely.distance(others, shapely.Point(z.real, z.imag)) > TOUCHING * EXTENT]
        level, upright = start.imag == end.imag, start.real == end.real
        if len(loose) == 1 and ((level and loose[0].real in (x0, x1)) or (upright and loose[0].imag in (y0, y1))):
            leads.append(number)
    body = ink[np.delete(np.arange(len(ink)), leads)]
    parts = primitives_of(body)
    outline = shapely.line_merge(shapely.union_all(_segments(body))).geom_type == "LineString"
    telling = (
        len(parts) > 4 or bool(parts.sweep.any()) or (len(parts) > 2 and not outline)
    )  # not a bare box or triangle
    return tuple(leads) if telling else ()


def _segments(ink: Ink) -> Any:
    return shapely.linestrings(np.stack([ink.start, ink.end], axis=1).view(float).reshape(-1, 2, 2))


def near_misses(ink: Ink) -> list[tuple[int, int]]:
    """Loose ends that stop just short of a line or overshoot it. Noding cuts the lines wherever they meet."""
    edges = shapely.get_parts(shapely.line_merge(shapely.union_all(_segments(ink), grid_size=0.5)))
    faults = []
    for number, edge in enumerate(edges):
        others = np.delete(edges, number)
        for end in edge.boundary.geoms if len(others) else ():
            if TOUCHING < shapely.distance(end, others).min() / EXTENT < NEAR_MISS:
                faults.append((round(end.x), round(end.y)))
    return faults


def main() -> None:
    library = learned()
    (FOLDER / "models.json").write_text(library.to_json())
    print(library)


if __name__ == "__main__":
    main()
