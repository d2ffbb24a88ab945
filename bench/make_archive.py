"""Make an archive of turned and resized parts of the benchmark's drawings, the same on every run.

python -m bench.make_archive FOLDER [--sheets 2000]
"""

import argparse
import cmath
import gzip
from dataclasses import replace
from pathlib import Path

import numpy as np

import symspot
from symspot.drawing import Sheet
from symspot.geometry.arrays import bounds
from symspot.geometry.lines import within
from symspot.geometry.shapes import Shapes
from symspot.svg_writer import SPAN, sheet_svg
from tools.paths import SHARED

SIDES = (0.15, 0.35)  # of a part, as a share of its drawing's longer side
MOST_POINTS = 12_000  # a denser part is made smaller
FOLDERS = 10


def sources() -> list[list[Path]]:
    """The files of each plan: as drawn and as plotted. The SESYD plans share their symbols, so they count as one."""
    plans: dict[str, list[Path]] = {}
    for path in sorted((SHARED / "bench" / "drawings").glob("*.svgz")):
        plans.setdefault(path.stem.removesuffix("-plotted").rstrip("0123456789"), []).append(path)
    return list(plans.values())


def part_of(sheet: Sheet, shapes: Shapes, random: np.random.Generator) -> Sheet:
    x0, y0, x1, y1 = sheet.page
    reach = max(x1 - x0, y1 - y0) * random.uniform(*SIDES) / 2 * (1 + 1j)
    firsts = shapes.boxes[0]
    centre = firsts[random.integers(len(firsts))]
    while shapes.sizes[chosen := np.flatnonzero(within(firsts, centre - reach, centre + reach))].sum() > MOST_POINTS:
        reach *= 0.8
    part = shapes[chosen]
    points = (part.points - centre) * cmath.rect(1, random.uniform(0, 2 * np.pi))
    return replace(
        sheet,
        points=points,
        path_starts=part.path_starts,
        shape_starts=part.shape_starts,
        shape_pen=sheet.shape_pen[chosen],
        shape_layer=sheet.shape_layer[chosen],
        page=bounds(np.append(points, [-reach, reach])),
        texts=[],
        derived={},
    )


def resized_svg(part: Sheet, scale: float) -> str:
    """The writer spreads any page over SPAN units, so this puts back the drawing's own units, times `scale`."""
    x0, y0, x1, y1 = part.page
    side = max(x1 - x0, y1 - y0) * scale
    inner = sheet_svg(part, pixels=SPAN)
    frame = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}">'
    return f'{frame}<g transform="scale({side / SPAN})">{inner[inner.index("<svg") :]}</g></svg>'


def make(folder: Path, count: int) -> None:
    plans = sources()
    for plan, files in enumerate(plans):
        numbers = range(plan, count, len(plans))
        for variant, path in enumerate(files[: len(numbers)]):
            sheet = symspot.read(path).sheets[0]
            shapes = Shapes(sheet.points, sheet.path_starts, sheet.shape_starts)
            for number in numbers[variant :: len(files)]:
                random = np.random.default_rng(number)
                svg = resized_svg(part_of(sheet, shapes, random), random.uniform(0.7, 1.4))
                file = folder / f"project-{number % FOLDERS}" / f"sheet-{number:04}.svgz"
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(gzip.compress(svg.encode(), 1, mtime=0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sheets", type=int, default=2000)
    args = parser.parse_args()
    make(args.folder, args.sheets)
