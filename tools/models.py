"""Check the symbols' SVG sources with shapely, and learn models.json from them: python -m tools.models"""

from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import shapely

from symspot.errors import Error
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink
from symspot.ink.strokes import strokes_of
from symspot.ink.visible import visible_ink
from symspot.library.design import Design
from symspot.library.library import Library
from symspot.readers import read
from symspot.steps import drain

FOLDER = Path(__file__).parent.parent / "py" / "symspot" / "library"
TO_SCALE = ("doors and windows", "furniture", "sanitary and kitchen")  # drawn in millimetres
EXTENT = 4000  # of a stored symbol, whose points are whole numbers
TOUCHING = 0.003  # of the extent: a flattened curve may miss an end by this much
NEAR_MISS = 0.008  # of the extent: an end this near another line was meant to meet it


def learned() -> Library:
    return Library(design_of(path) for path in sorted(FOLDER.glob("symbols/*/*.svg")))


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
    return Design(name, ink[ink.lengths > 0], variant, category, round(1 / scale, 4) if category in TO_SCALE else 0.0)


def near_misses(ink: Ink) -> list[tuple[int, int]]:
    """Loose ends that stop just short of a line or overshoot it. Noding cuts the lines wherever they meet."""
    segments = shapely.linestrings(np.stack([ink.start, ink.end], axis=1).view(float).reshape(-1, 2, 2))
    edges = shapely.get_parts(shapely.line_merge(shapely.union_all(segments, grid_size=0.5)))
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
