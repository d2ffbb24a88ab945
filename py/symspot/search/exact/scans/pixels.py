"""Where a scanned sheet has ink, pixel by pixel.

Two traces of one symbol differ wherever its lines run together. Its pixels do not.
"""

from dataclasses import dataclass, replace

import numpy as np

from symspot.drawing import Mask, Sheet, main_mask, once_per_sheet
from symspot.geometry import bitmap
from symspot.geometry.arrays import Box, Points, bounds, evenly
from symspot.geometry.lines import points_along
from symspot.geometry.raster import Raster
from symspot.ink.segments import Ink
from symspot.search.exact.example import Example
from symspot.search.preparing.prepared import prepared
from symspot.steps import Progress, Steps

MOST_CELLS = 400e6  # more than the largest image has; only small, fine images far apart need coarser cells
ROWS_AT_ONCE = 512  # of a mask: bounds the memory and the time of a step
MOST_CORES = 800  # enough to outline a tree's blots
CORES_ACROSS = 100  # at most, so that a large box costs no more than a small one
CORE_DEPTH = 0.58  # pens: a point with ink this far on every side lies in more than one line
EDGE_DEPTH = 0.55  # grains: a traced point with paper this near on two sides has strayed from its line
ON_THE_SHEET = 0.9  # of an example's lines: with less on ink, it was taken from another sheet
AROUND = np.exp(2j * np.pi * np.arange(8) / 8)[:, None]  # unit vectors; every second one lies along an axis


@dataclass(frozen=True, eq=False)
class ScanPixels:
    ink: Raster
    near_ink: Raster  # within a grain of it
    about_ink: Raster  # within two, which allows for a pose that is not yet fitted
    pen: float  # the usual width of a line
    grain: float  # how far a traced line may lie from the drawn one

    def with_cores(self, example: Example) -> Example:
        """An example that stands on this sheet, with its cores: where the middle of a pen must have passed.

        They are the points of its traced lines that lie well on ink, and those deep inside blots.
        """
        if len(example.cores):
            return example
        ink = example.offered
        x0, y0, x1, y1 = ink.box
        step = max(self.ink.pitch, max(x1 - x0, y1 - y0) / CORES_ACROSS)
        on_lines = points_along(ink.start, ink.end, step)
        if self.about_ink.holds(on_lines).mean() < ON_THE_SHEET:
            return example
        on_lines = on_lines[(~self.ink.holds(on_lines + EDGE_DEPTH * self.grain * AROUND[::2])).sum(axis=0) < 2]
        xs, ys = np.arange(x0 - self.pen, x1 + self.pen, step), np.arange(y0 - self.pen, y1 + self.pen, step)
        grid = (xs + 1j * ys[:, None]).ravel()
        grid = grid[self.ink.holds(grid)]
        in_blots = grid[self.ink.holds(grid + CORE_DEPTH * self.pen * AROUND).all(axis=0)]
        return replace(example, cores=evenly(np.append(on_lines, in_blots), MOST_CORES))


@once_per_sheet
def scan_pixels(sheet: Sheet) -> Steps[ScanPixels]:
    lines = (yield from prepared(sheet)).ink
    uses = np.bincount(sheet.shape_pen, minlength=len(sheet.pens)) * [pen.traced for pen in sheet.pens]
    pen, box = sheet.pens[uses.argmax()].width, _box_around(sheet.masks, lines)
    main = main_mask(sheet.masks) if sheet.masks else None
    pixel = max(abs(main.across), abs(main.down)) if main else sheet.grain
    ink = Raster.blank(box, max(pixel, np.sqrt((box[2] - box[0]) * (box[3] - box[1]) / MOST_CELLS)))
    for mask in sheet.masks:
        for top in range(0, len(mask.bits), ROWS_AT_ONCE):
            yield Progress("Indexing")
            ink.paint(_set_points(mask, top))
    ink, cells = replace(ink, bits=bitmap.mended(ink.bits)), round(sheet.grain / ink.pitch) or 1
    yield Progress("Indexing")
    ink = _with_drawn_lines(ink, lines, cells)
    yield Progress("Indexing")
    return ScanPixels(ink, ink.grown(cells), ink.grown(2 * cells), pen, sheet.grain)


def _with_drawn_lines(ink: Raster, lines: Ink, cells: int) -> Raster:
    """Lines that were drawn over the scan, such as markups, are in no image. `cells` is the grain."""
    drawn = lines[~ink.grown(2 * cells).holds((lines.start + lines.end) / 2) & ~lines.dashed]
    if not len(drawn):
        return ink
    thin = replace(ink, bits=np.zeros_like(ink.bits))
    thin.paint_segments(drawn.start, drawn.end)
    return replace(ink, bits=ink.bits | thin.grown(cells).bits)


def _box_around(masks: list[Mask], lines: Ink) -> Box:
    corners = [
        mask.origin + column * 8 * mask.across + row * mask.down
        for mask in masks
        for column in (0, mask.bits.shape[1])
        for row in (0, len(mask.bits))
    ]
    return bounds(np.concatenate([np.array(corners, complex), lines.start, lines.end]))


def _set_points(mask: Mask, top: int) -> Points:
    """The middles of the inked pixels in some rows."""
    row, column = np.divmod(bitmap.set_pixels(mask.bits[top : top + ROWS_AT_ONCE]), 8 * mask.bits.shape[1])
    points: Points = mask.origin + (column + 0.5) * mask.across + (row + top + 0.5) * mask.down
    return points
