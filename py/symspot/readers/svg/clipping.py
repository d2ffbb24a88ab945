"""SVG's clips and masks as a table of `Clips`, in which each is a single shape."""

from collections.abc import Sequence

import numpy as np

from symspot.geometry.arrays import Ints, bounds
from symspot.geometry.clip import SLIVER, Windows
from symspot.geometry.lines import simplified
from symspot.geometry.shapes import Shapes
from symspot.readers.clips import UNCLIPPED, Clips
from symspot.readers.pens import PenTable
from symspot.readers.svg.marks import AREA, EVEN_ODD_AREA, Clip, Mark, Outline, shapes_of


def clips_of(marks: Sequence[Mark]) -> tuple[Clips, Ints]:
    """The table of the clips that these marks use, and each mark's place in it."""
    numbers: dict[Clip | None, int] = {None: UNCLIPPED}
    clips: list[Clip] = []
    for clip in dict.fromkeys(mark.clip for mark in marks):
        while clip is not None and clip not in numbers:
            numbers[clip] = len(clips)
            clips.append(clip)
            clip = clip.parent
    plain = [len(clip.parts) == 1 and clip.parts[0].clip is None and not clip.holes for clip in clips]
    simple = [clip.parts[0] for clip, is_plain in zip(clips, plain, strict=True) if is_plain]
    unions = [_area_of(clip) for clip, is_plain in zip(clips, plain, strict=True) if not is_plain]
    place = np.argsort(np.argsort(np.logical_not(plain), kind="stable"))
    shapes = Shapes.joined([shapes_of(simple)[0], *unions])[place]
    even_odd = np.array([part.pen.even_odd for part in simple] + [False] * len(unions), bool)[place]
    table = Clips(shapes, even_odd, np.array([numbers[clip.parent] for clip in clips], np.intp))
    return table, np.array([numbers[mark.clip] for mark in marks], np.intp)


def _area_of(clip: Clip) -> Shapes:
    """As one shape under the nonzero rule."""
    area = _union(clip.parts)
    if not clip.holes or not len(area.points):
        return area
    around = _around(area)
    holes = Windows(_union(clip.holes), np.array([False])).clip_fills(around, np.array([0]))
    outside = Shapes.joined([holes, Shapes.of_polylines([around.points[::-1]])]).merged()
    return Windows(outside, np.array([False])).clip_fills(area, np.array([0]))


def _union(outlines: Sequence[Outline]) -> Shapes:
    """What shows of the outlines through their own clips, as one shape."""
    pens = PenTable()
    pen = np.array([pens.number(EVEN_ODD_AREA if part.pen.even_odd else AREA) for part in outlines], np.intp)
    inner, which = clips_of(outlines)
    parts, pen, _ = inner.apply(shapes_of(outlines)[0], pen, which, pens)
    if not len(parts.points) or not np.isfinite(parts.points).all():
        return Shapes.of_polylines([])
    # Seen through a part, a plain box becomes that part with a winding number of 1, so that parts add up.
    windows = Windows(parts, np.array([pens.pens[number].even_odd for number in pen]))
    union = windows.clip_fills(_around(parts)[np.zeros(len(parts), np.intp)], np.arange(len(parts)))
    return _tidied(union.merged(), SLIVER * float(windows.size.max()))


def _tidied(shape: Shapes, tolerance: float) -> Shapes:
    """Without the vertices and slivers that nudging leaves, which would multiply from clip to clip."""
    ends = np.zeros(len(shape.points), bool)
    ends[shape.path_starts[:-1]] = ends[shape.path_starts[1:] - 1] = True
    paths = np.split(shape.points, shape.path_starts[1:-1])
    kept = np.split(simplified(shape.points, ends, tolerance), shape.path_starts[1:-1])
    return Shapes.of_polylines([path[keep] for path, keep in zip(paths, kept, strict=True) if keep.sum() > 3])


def _around(shapes: Shapes) -> Shapes:
    """A box that stands well clear of them."""
    x0, y0, x1, y1 = bounds(shapes.points)
    margin = (x1 - x0 + y1 - y0) / 10
    return Shapes.of_box((x0 - margin, y0 - margin, x1 + margin, y1 + margin))
