"""Lays an old issue of a sheet on the new one, which may be shifted, turned or plotted at another scale."""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Box, Floats, Ints, Points, bounds, ranges
from symspot.geometry.lines import within
from symspot.geometry.pose import Pose
from symspot.geometry.shapes import Shapes
from symspot.ink.segments import Ink
from symspot.search.preparing.prepared import Prepared

TOLERANCE = 2e-4  # of the sheet's diagonal: above a plot's rounding, and well below a symbol's size
LONG_LINES = (16, 48)  # of the old and the new sheet, paired in every way: these can tell a change of scale
RARE_LINES = 64  # paired by equal length: these follow a plan that has moved within an unchanged frame
PARTNERS = 8  # the most new lines that a rare line is paired with
MOST_RESIZED = 4  # either way, against the sheets' extents: any sheet fits somewhere if it is shrunk enough
ROUNDS = ((24, 24), (600, 1))  # points tested, and poses kept
STILL_DRAWN = 0.5  # the share of the lines in a box that must remain
RELATED = 0.4  # the share of old lines that must lie on new ones for two sheets to be issues of one


@dataclass(frozen=True)
class Alignment:
    old: Prepared
    new: Prepared
    pose: Pose
    fit: float  # the share of the old lines that are still there

    def pose_of(self, box: Box) -> Pose | None:
        """Where the lines in a box of the old sheet have gone, or None if most are no longer drawn.

        They have followed the plan, or else stayed in place, as a legend does when the plan is shifted beside it.
        """
        low, high = complex(*box[:2]), complex(*box[2:])
        _, near = self.old.index.in_boxes(np.array([low]), np.array([high]))
        points = _middles(self.old.ink[near])
        points = points[within(points, low, high)]
        if not len(points):
            return self.pose
        followed, stayed = _share_on(self.new, np.stack([self.pose(points), points]))
        if max(followed, stayed) < STILL_DRAWN:
            return None
        return self.pose if followed >= stayed else Pose()


def carried(box: Box, pose: Pose) -> Box:
    return bounds(pose(Shapes.of_box(box).points))


def align(old: Prepared, new: Prepared) -> Alignment | None:
    """None if the sheets have too little in common. Lines count alike, so a plan outvotes its frame."""
    if not len(old.ink) or not len(new.ink):
        return None
    a, b = _poses(_chords(old), _chords(new))
    for count, kept in ROUNDS:
        points = _middles(old.ink[np.random.default_rng(0).permutation(len(old.ink))[:count]])
        fits = _share_on(new, a[:, None] * points + b[:, None])
        best = np.argsort(-fits, kind="stable")[:kept]
        a, b, fit = a[best], b[best], float(fits[best[0]])
    return Alignment(old, new, Pose(complex(a[0]), complex(b[0])), fit) if fit >= RELATED else None


def _poses(old: Ink, new: Ink) -> tuple[Points, Points]:
    """`a` and `b` of distinct poses that lay an old line on a new one. Staying in place comes first."""
    longest = np.meshgrid(np.argsort(-old.lengths)[: LONG_LINES[0]], np.argsort(-new.lengths)[: LONG_LINES[1]])
    i, j = np.concatenate([np.reshape(longest, (2, -1)), _rare_pairs(old, new)], axis=1)
    first, last = np.concatenate([new.start[j], new.end[j]]), np.concatenate([new.end[j], new.start[j]])
    a = (last - first) / np.tile(old.end[i] - old.start[i], 2)
    b = first - a * np.tile(old.start[i], 2)
    likely = abs(np.log(abs(a) * _diagonal(old) / _diagonal(new))) < np.log(MOST_RESIZED)
    a, b = np.array([np.append(1, a[likely]), np.append(0, b[likely])], complex)
    _, distinct = np.unique(np.round(a + np.pi * b / _diagonal(new), 5), return_index=True)
    return a[np.sort(distinct)], b[np.sort(distinct)]


def _rare_pairs(old: Ink, new: Ink) -> Ints:
    order = np.argsort(new.lengths)
    slack = _tolerance(new) / 4
    first, last = np.searchsorted(new.lengths[order], [old.lengths - slack, old.lengths + slack])
    rare = np.flatnonzero((last > first) & (last - first <= PARTNERS))
    rare = rare[np.argsort(-old.lengths[rare])[:RARE_LINES]]
    line, partner = ranges(first[rare], (last - first)[rare])
    return np.stack([rare[line], order[partner]])


def _share_on(sheet: Prepared, points: Points) -> Floats:
    """For each row of points, the share that lies on the sheet's ink."""
    on = np.zeros(points.size, bool)
    on[sheet.index.near(points.ravel(), _tolerance(sheet.ink))[0]] = True
    share: Floats = on.reshape(points.shape).mean(axis=1)
    return share


def _chords(sheet: Prepared) -> Ink:
    """Of whole lines and arcs, which do not depend on how a file cuts them. A sheet of circles has only segments."""
    return Ink.plain(sheet.primitives.start, sheet.primitives.end, sheet.ink.grain) or sheet.ink


def _middles(ink: Ink) -> Points:
    return (ink.start + ink.end) / 2


def _diagonal(ink: Ink) -> float:
    x0, y0, x1, y1 = ink.box
    return abs(complex(x1 - x0, y1 - y0))


def _tolerance(ink: Ink) -> float:
    return max(TOLERANCE * _diagonal(ink), 2 * ink.grain)
