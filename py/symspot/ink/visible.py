"""What a person sees on a sheet: strokes, and the edges of fills, where they stand out from what is around them."""

import math
from dataclasses import dataclass, replace

import numpy as np

from symspot.drawing import Colour, Sheet, once_per_sheet
from symspot.geometry.arrays import Bools, Floats, Ints, batches
from symspot.geometry.shapes import Shapes
from symspot.ink.meshes import joined_meshes
from symspot.ink.outlined import as_strokes, may_be_strokes, weighted_medians
from symspot.ink.paint import FAINTEST, Fills, Lines, contrast
from symspot.ink.segments import Ink
from symspot.steps import Progress, Steps

SOLID = 0.35  # contrast across an edge from which its fill is a solid mark, and no tint
REACH = 3e-5  # of the page's diagonal: more than the gap that rounding leaves between fills, less than a line's width
LEAST_REACH = 1e-3  # of that, beside the thinnest of fills
GRAZE = 1e-3  # of the diagonal: a symbol that is pushed this far into a solid wall is still seen whole
TINY = 5e-4  # of the diagonal: nothing that matters hides between the ends of a dozen lines this short
DOT = 2.0  # usual pen widths. A smaller dot is the point that a CAD program marks, not a shape.
STILL = 0.05  # of its width: a pen that moves less has not moved
DISC = np.append(np.exp(2j * np.pi * np.arange(48) / 48), 1) / 2  # of width 1, as finely as curves are flattened
POINTS_A_STEP = 10_000  # about 50 ms in a browser

# When a fill of even width counts as a stroke.
SLENDER = 10  # length in widths. Stubbier ones count only if they are as wide as the slender ones.
AS_WIDE = 1.3  # at most, as a ratio
TRUE_STROKES = 0.25  # of the length of the slender fills: with more in true strokes, the sheet was not outlined.
WIDEST_PENS = 4  # Then a fill must be no wider than so many usual pens,
WIDEST_SHARE = 0.0015  # or than this share of the page's diagonal, which is 1.5 mm on A1
STANDS_FREE = 0.55  # of its outline shows. Less, and it is one strip of a larger fill.


@dataclass(frozen=True, eq=False)
class _Scene:
    """A sheet's shapes, each with its own paint."""

    shapes: Shapes
    stroke: Floats  # (shapes, 4): red, green, blue and opacity, from 0 to 1
    fill: Floats
    even_odd: Bools
    ground: Floats
    diagonal: float

    def swapped(self, which: Ints, shapes: Shapes) -> "_Scene":
        """With other shapes in these places, stroked where the old were filled and filled where they were stroked."""
        if not len(which):
            return self
        stroke, fill = self.stroke.copy(), self.fill.copy()
        stroke[which], fill[which] = self.fill[which], self.stroke[which]
        return replace(self, shapes=_replaced(self.shapes, which, shapes), stroke=stroke, fill=fill)

    def fills(self) -> Fills:
        filled = np.flatnonzero(self.fill[:, 3] * self.shapes.sizes)
        return Fills(self.shapes[filled], self.even_odd[filled], filled, self.fill[filled], self.ground)

    def lines(self, which: Ints) -> tuple[Lines, Ints]:
        """The segments of these shapes, with the edges that close their fills, and the path of each."""
        shapes = self.shapes[which]
        closed = shapes.closed(self.fill[which, 3] > 0)
        start, end, path = closed.segments()
        shape = which[closed.path_owner[path]]
        closing = (np.diff(path, append=-1) != 0) & (np.diff(closed.path_starts) > np.diff(shapes.path_starts))[path]
        # Looking too far aside would look past a thin fill.
        thickness = 2 * np.abs(closed.areas)[path] / closed.lengths[path]
        reach = REACH * self.diagonal * np.ones(len(path))
        reach = np.where(self.fill[shape, 3] > 0, np.clip(thickness / 4, LEAST_REACH * reach, reach), reach)
        graze = GRAZE * self.diagonal * (self.fill[shape, 3] == 0)
        return Lines(start, end, shape, self.stroke[shape] * ~closing[:, None], reach, graze), path


@once_per_sheet
def visible_ink(sheet: Sheet) -> Steps[Ink]:
    traced, dashed, is_edge = (
        np.array([(pen.traced, bool(pen.dashes), pen.fill is not None) for pen in sheet.pens], bool)
        .reshape(-1, 3)[sheet.shape_pen]
        .T
    )
    scene = _scene(sheet)
    scene = yield from _with_centre_lines_steps(_with_dots(scene, sheet), sheet)
    if scene.fill[:, 3].any():
        ink, shape = yield from _among_fills_steps(_with_meshes_joined(scene), np.flatnonzero(~traced))
    else:
        ink, shape = _segments(scene.shapes, scene.stroke[:, 3] * contrast(scene.stroke[:, :3], scene.ground))
    ink = replace(ink, dashed=dashed[shape] & ~ink.solid, grain=sheet.grain)
    if not traced.any():
        return ink
    found, shape = _segments(sheet.shapes, traced.astype(float))
    return Ink(
        np.append(ink.start, found.start),
        np.append(ink.end, found.end),
        np.append(ink.tone, found.tone),
        np.append(ink.solid, is_edge[shape]),
        np.append(ink.dashed, found.dashed),
        sheet.grain,
    )


def _scene(sheet: Sheet) -> _Scene:
    def by_shape(colours: list[Colour | None]) -> Floats:
        by_pen: Floats = np.array([colour or (0, 0, 0, 0) for colour in colours]).reshape(-1, 4) / 255
        return by_pen[sheet.shape_pen]

    stroke = by_shape([None if pen.traced else pen.stroke for pen in sheet.pens])
    fill = by_shape([None if pen.traced else pen.fill for pen in sheet.pens])
    ground, shapes = np.array(sheet.ground[:3]) / 255, sheet.shapes
    # Neither a background nor a single line covers anything, and a sheet without fills is far less work.
    fill[np.logical_and.accumulate((stroke[:, 3] == 0) & (fill[:, :3] == ground).all(axis=1))] = 0
    fill[shapes.sizes < 3] = 0
    even_odd = np.array([pen.even_odd for pen in sheet.pens], bool)[sheet.shape_pen]
    return _Scene(shapes, stroke, fill, even_odd, ground, math.dist(sheet.page[:2], sheet.page[2:]))


def _segments(shapes: Shapes, tone: Floats) -> tuple[Ink, Ints]:
    """Whole shapes as ink, given the tone of each, and the shape of each segment."""
    start, end, path = shapes.segments()
    shape, no = shapes.path_owner[path], np.zeros(len(path), bool)
    ink = Ink(start, end, tone[shape], no, no)
    return (ink, shape) if (tone >= FAINTEST).all() else (ink[ink.tone >= FAINTEST], shape[ink.tone >= FAINTEST])


def _among_fills_steps(scene: _Scene, which: Ints) -> Steps[tuple[Ink, Ints]]:
    lines, path = scene.lines(which)
    pieces = yield from scene.fills().pieces_steps(lines, TINY * scene.diagonal)
    shape, path = lines.shape[pieces.line], path[pieces.line]
    edge_tone = pieces.edge_tone * (scene.fill[shape, 3] > 0)
    tone, solid = np.maximum(pieces.stroke_tone, edge_tone), edge_tone >= SOLID
    strongest = np.zeros(path.max(initial=0) + 1)  # a path keeps one tone, whatever tints it runs over
    np.maximum.at(strongest, path, tone)
    look = np.where(tone >= FAINTEST, 1 + solid, 0)
    changes = (np.diff(pieces.line, prepend=-1, append=-1) != 0) | (np.diff(look, prepend=-1, append=-1) != 0)
    first, last = np.flatnonzero(changes[:-1] & (look > 0)), np.flatnonzero(changes[1:] & (look > 0))
    tone = strongest[path[first]].round(2)
    return Ink(pieces.start[first], pieces.end[last], tone, solid[first], np.zeros(len(first), bool)), shape[first]


def _pen_widths(scene: _Scene, sheet: Sheet) -> tuple[Floats, float]:
    """Each shape's stroke width, and the usual one."""
    widths = np.array([pen.width for pen in sheet.pens])[sheet.shape_pen]
    stroked = widths[scene.stroke[:, 3] > 0]
    return widths, float(np.median(stroked)) if len(stroked) else 0.0


def _with_dots(scene: _Scene, sheet: Sheet) -> _Scene:
    """A round pen that is set down and not moved leaves a filled disc."""
    widths, usual = _pen_widths(scene, sheet)
    round_ = np.array([pen.cap == "round" for pen in sheet.pens], bool)[sheet.shape_pen]
    wide = np.flatnonzero(round_ & (widths > DOT * usual) & (scene.stroke[:, 3] > 0))
    low, high = scene.shapes[wide].boxes
    still = np.abs(high - low) < STILL * widths[wide]
    points = ((low + high)[still, None] / 2 + widths[wide[still], None] * DISC).ravel()
    paths = np.arange(np.count_nonzero(still) + 1)
    return scene.swapped(wide[still], Shapes(points, paths * len(DISC), paths))


def _with_meshes_joined(scene: _Scene) -> _Scene:
    """Only where no seam shows, and no other paint comes between the triangles."""
    stroke, fill = scene.stroke, scene.fill
    seamless = (fill[:, 3] > 0) & ((stroke[:, 3] == 0) | ((stroke[:, 3] == 1) & (stroke == fill).all(axis=1)))
    paint = np.cumsum(np.diff(np.hstack([stroke, fill]), axis=0, prepend=0).any(axis=1), dtype=np.intp)
    tried = np.flatnonzero(seamless)
    members, outlines = joined_meshes(scene.shapes[tried], scene.even_odd[tried], paint[tried])
    if not len(members):
        return scene
    even_odd = scene.even_odd.copy()
    even_odd[tried[members]] = False
    return replace(scene, shapes=_replaced(scene.shapes, tried[members], outlines), even_odd=even_odd)


def _replaced(shapes: Shapes, which: Ints, others: Shapes) -> Shapes:
    order = np.arange(len(shapes))
    order[which] = len(order) + np.arange(len(which))
    return Shapes.joined([shapes, others])[order]


def _with_centre_lines_steps(scene: _Scene, sheet: Sheet) -> Steps[_Scene]:
    """Fills that are strokes turned into outlines become strokes again."""
    bare = np.flatnonzero((scene.stroke[:, 3] == 0) & (scene.fill[:, 3] > 0))
    bare = bare[may_be_strokes(scene.shapes[bare])]
    parts = []
    for part in batches(scene.shapes.sizes[bare], POINTS_A_STEP):
        yield Progress("Finding outlined strokes", part.start / len(bare))
        parts.append(as_strokes(scene.shapes[bare[part]], scene.even_odd[bare[part]]))
    if not parts:
        return scene
    width, length = np.concatenate([part.width for part in parts]), np.concatenate([part.length for part in parts])
    chosen = _as_thin_as_strokes(scene, sheet, width, length)
    if not len(chosen):
        return scene

    lines, _ = scene.lines(bare[chosen])
    pieces = yield from scene.fills().pieces_steps(lines, TINY * scene.diagonal)
    shape, strongest = lines.shape[pieces.line], np.full(len(scene.shapes), 2 * FAINTEST)
    np.maximum.at(strongest, shape, pieces.edge_tone)
    sizes = np.abs(pieces.end - pieces.start) * (pieces.edge_tone >= strongest[shape] / 2)
    shown = np.bincount(shape, sizes, len(scene.shapes))[bare[chosen]]
    chosen = chosen[shown >= STANDS_FREE * 2 * length[chosen]]
    return scene.swapped(bare[chosen], Shapes.joined([part.centre_lines for part in parts])[chosen])


def _as_thin_as_strokes(scene: _Scene, sheet: Sheet, width: Floats, length: Floats) -> Ints:
    """Which fills of these even widths and lengths are strokes, and not solid bars."""
    slender = length >= SLENDER * width
    start, end, _ = scene.shapes[np.flatnonzero(scene.stroke[:, 3])].segments()
    if np.abs(end - start).sum() > TRUE_STROKES * length[slender].sum():
        slender &= width <= max(WIDEST_PENS * _pen_widths(scene, sheet)[1], WIDEST_SHARE * scene.diagonal)
    usual = weighted_medians(width[slender], length[slender], np.zeros(np.count_nonzero(slender), np.intp), 1)[0]
    return np.flatnonzero(slender | (width <= AS_WIDE * usual))
