"""Text inside a symbol is part of it: a circled S is not a circled H. It may be live, or drawn as strokes."""

from dataclasses import dataclass, replace

import numpy as np

from symspot.drawing import Sheet, once_per_sheet
from symspot.geometry.arrays import Floats, Ints, Points, runs_of, sums
from symspot.geometry.index import SegmentIndex
from symspot.geometry.moments import Moments
from symspot.geometry.pose import Poses
from symspot.ink.text_boxes import text_boxes
from symspot.search.exact.example import Example
from symspot.search.exact.places import size_groups
from symspot.search.exact.template import Template
from symspot.search.preparing.prepared import Prepared
from symspot.steps import Steps

# Lengths are in diameters of the symbol.
INSET = 0.05  # how far inside the outline lettering lies
LONGEST_TEXT = 1.25  # a text's length is only a guess, without its font
SMALLEST_TEXT = 0.13  # its em: smaller text is a label that happens to lie on a desk
FARTHEST_TEXT = 0.25  # from the symbol's centre: so is text in a corner
MOST_LETTERED = 6.0  # of ink: a symbol with more is a picture of a thing, and any text on it is a label
LETTER_SIZES = (0.15, 0.9)  # across drawn letters: less is a dot, and more is a figure


@dataclass(frozen=True)
class _Texts:
    strings: list[str]
    centres: Points
    lengths: Floats
    sizes: Floats
    index: SegmentIndex


@once_per_sheet
def _live_texts(sheet: Sheet) -> Steps[_Texts]:
    yield from ()
    x0, y0, x1, y1 = text_boxes(sheet.texts).T
    centres = (x0 + x1 + 1j * (y0 + y1)) / 2
    strings = [text.string.strip() for text in sheet.texts]
    return _Texts(
        strings,
        centres,
        np.maximum(x1 - x0, y1 - y0),
        np.array([text.size for text in sheet.texts]),
        SegmentIndex(centres, centres),
    )


def texts_steps(sheet: Sheet, template: Template, poses: Poses) -> Steps[list[str]]:
    """The live text that the template encloses under each pose."""
    found: list[list[str]] = [[] for _ in range(len(poses))]
    if sheet.texts and found and template.length < MOST_LETTERED:
        texts = yield from _live_texts(sheet)
        pose, text = texts.index.in_boxes(*poses.bounds(template.hull.corners))
        at = poses.undo(pose, texts.centres[text])
        inside = (template.hull.depth(at) > INSET) & (texts.lengths[text] < LONGEST_TEXT * poses.scale[pose])
        inside &= (texts.sizes[text] > SMALLEST_TEXT * poses.scale[pose]) & (np.abs(at) < FARTHEST_TEXT)
        for each in sorted(np.flatnonzero(inside), key=lambda pair: text[pair]):
            if template.surrounds(at[each]):
                found[pose[each]].append(texts.strings[text[each]])
    return [" ".join(dict.fromkeys(strings)) for strings in found]  # bold text is often printed twice


def frame_of(example: Example, template: Template) -> Example | None:
    """The example without what it holds, if it is a ring or a box around what may be drawn letters."""
    starts = runs_of(template.part)[:-1]
    depth, kept = template.hull.depth(template.points), example.kept.copy()
    lowest, highest = np.minimum.reduceat(depth, starts), np.maximum.reduceat(depth, starts)
    weighed = example.kept[template.part[starts]]
    inner, outer = weighed & (lowest > INSET), weighed & (highest < INSET)
    if not inner.any() or not outer.any() or (weighed & ~inner & ~outer).any():
        return None
    kept[template.part[starts[inner]]] = False
    letters = template.points[(example.kept & ~kept)[template.part]]
    from_middle = np.abs(letters - letters.mean())
    if not LETTER_SIZES[0] < 2 * from_middle.max() < LETTER_SIZES[1] or np.ptp(from_middle) < template.cell:
        return None  # a dot, or an inner ring
    frame = replace(example, kept=kept)
    return frame if Template.of(frame, 0).is_frame else None


def inscriptions(sheet: Prepared, template: Template, poses: Poses) -> Ints:
    """For each place of a frame: 0 if it is empty, and otherwise a number shared by those that hold the same ink."""
    pose, segment = sheet.index.in_boxes(*poses.bounds(template.hull.corners))
    start, end = poses.undo(pose, sheet.ink.start[segment]), poses.undo(pose, sheet.ink.end[segment])
    inner = np.minimum(template.hull.depth(start), template.hull.depth(end)) > INSET
    inner &= (sums(pose, np.abs(end - start) * inner) > LETTER_SIZES[0])[pose]
    written, place = np.unique(pose[inner], return_inverse=True)
    letters = Moments.of_segments(start[inner], end[inner]).merged(place)
    spread, lean = letters.length * letters.spread, letters.length * np.abs(letters.lean)
    kinds = np.zeros(len(poses), np.intp)
    measures = letters.length, spread, spread + lean  # no turn changes them
    groups = np.array([size_groups(measure)[0] for measure in measures])
    kinds[written] = np.unique(groups, axis=1, return_inverse=True)[1].ravel() + 1
    return kinds
