"""Poses worth a closer look: lay anchors on anchors, and drop the poses that miss corners, then those that miss ink."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points
from symspot.geometry.pose import Poses
from symspot.ink.primitives import primitives_of
from symspot.ink.strokes import Strokes, strokes_of
from symspot.search.anchors import LINE_LIKE, ROUND, Anchors, anchors_of
from symspot.search.places import distinct, near_sizes
from symspot.search.prepared import Prepared
from symspot.search.template import ANY_HEADING, SPECK, TOLERANCE, Template
from symspot.steps import Progress, Steps

MOST_ANCHORS = 8
MOST_LINE_ANCHORS = 4  # a line fits every line of the sheet, so each costs more than all the shapes together
MOST_ROUND_ANCHORS = 2
TURNS = 64  # tried for a round anchor
SHAPE_SLACK = 0.04  # relative, in an anchor's proportions
CORNER_PROBES = 8
INK_PROBES = (3, 8, 20)  # how many have been tried at each round
AT_ONCE = 40_000  # poses
PARALLEL = np.sin(np.radians(25))
# Each pair is (strict, lenient). Leniency finds redrawn and partly hidden copies, at ten times the cost.
REACH = np.array([0.5, 1.5]) * TOLERANCE
CORNERS_NEEDED = np.array([0.74, 0.55])
INK_NEEDED = np.array([[2, 2], [7, 5], [17, 13]])


@dataclass(frozen=True, eq=False)
class Scope:
    """The diameters to search, and those among them at which to be lenient."""

    least: float
    most: float
    likely: Floats
    only_likely: bool = False

    def lenient(self, diameters: Floats) -> Ints:
        return np.minimum(near_sizes(diameters, self.likely), 1)


class Proposer:
    """The anchors, corners and probes of a template. Only its `trusted` segments are relied on to be in a copy."""

    def __init__(self, template: Template, trusted: Bools) -> None:
        self.template = template
        strokes = strokes_of(template.ink[trusted])
        anchors = anchors_of(strokes, primitives_of(strokes))
        self._anchors = [anchors[number : number + 1] for number in _chosen(anchors)]
        self._corners = _corners(strokes, anchors)
        samples = np.flatnonzero(trusted[template.segment])
        golden = (np.arange(INK_PROBES[-1]) * 0.6180339887 + 0.23) % 1  # every beginning of this is evenly spread
        self._probes = samples[(golden * len(samples)).astype(np.intp)]

    def poses_steps(self, sheet: Prepared, scope: Scope) -> Steps[Poses]:
        """Distinct poses that put enough of the template's corners on corners of the sheet."""
        found = []
        for done, anchor in enumerate(self._anchors):
            for batch, poses in enumerate(self._laid(sheet, anchor, scope)):
                found.append(poses)
                if batch:
                    yield Progress("Searching", done / len(self._anchors))
        return distinct(Poses.joined(found))

    def on_ink_steps(self, sheet: Prepared, poses: Poses, scope: Scope) -> Steps[Floats]:
        """The share of probes that meet ink running their way, or 0 for a pose that was given up."""
        shares = np.zeros(len(poses))
        for first in range(0, len(poses), AT_ONCE):
            if first:
                yield Progress("Searching", first / len(poses))
            alive = np.arange(first, min(first + AT_ONCE, len(poses)))
            lenient, hits, done = scope.lenient(poses.scale[alive]), np.zeros(len(alive)), 0
            for count, needed in zip(INK_PROBES, INK_NEEDED, strict=True):
                if len(alive):
                    hits = hits + self._hits(sheet, poses[alive], self._probes[done:count], REACH[lenient])
                    enough = hits >= needed[lenient]
                    alive, lenient, hits, done = alive[enough], lenient[enough], hits[enough], count
            shares[alive] = hits / INK_PROBES[-1]
        return shares

    def _hits(self, sheet: Prepared, poses: Poses, probes: Ints, reach: Floats) -> Ints:
        ink, template, scale = sheet.ink, self.template, poses.scale
        points = poses(template.points[probes]).ravel()
        radius = scale * (1.3 * reach + template.ink.grain) + ink.grain
        point, segment, _ = sheet.index.near(points, np.repeat(radius, len(probes)))
        headings = Poses(poses.a / scale, np.zeros_like(poses.b), poses.mirrored)(template.headings[probes]).ravel()
        across = np.abs(((ink.end.take(segment) - ink.start.take(segment)) * headings.take(point).conj()).imag)
        hit = np.zeros(len(points), bool)
        hit[point[across <= PARALLEL * ink.lengths.take(segment) + SPECK * ink.grain / 2]] = True
        hits: Ints = hit.reshape(len(poses), len(probes)).sum(axis=1)
        return hits

    def _laid(self, sheet: Prepared, anchor: Anchors, scope: Scope) -> Iterator[Poses]:
        size, centre, axis, grain = anchor.size[0], anchor.centre[0], anchor.axis[0], self.template.ink.grain
        likes, ways = _likes(sheet, anchor, scope, grain), self._ways(anchor)
        if scope.only_likely:
            likes = likes[scope.lenient(likes.size / size) > 0]
        # The anchor's own ends, or its own centre, prove nothing.
        own = np.array([centre - axis, centre + axis] if anchor.slimness[0] >= LINE_LIKE else [centre])
        corners = self._corners[np.abs(self._corners[:, None] - own).min(axis=1) > 4 * TOLERANCE]
        probes, step = ways(corners[:CORNER_PROBES]), AT_ONCE // len(ways)
        blur = grain + (1.5 / TURNS if len(ways) > 4 else 0)
        for first in range(0, len(likes), step):
            some = likes[first : first + step]
            diameters = some.size / size
            lenient = scope.lenient(diameters)
            reach = diameters * (REACH[lenient] + blur) + sheet.ink.grain
            way, like = _on_corners(sheet, some, probes, reach, CORNERS_NEEDED[lenient])
            axes = some.axis[like]
            yield Poses(ways.a[way] * axes, ways.b[way] * axes + some.centre[like], ways.mirrored[way])

    def _ways(self, anchor: Anchors) -> Poses:
        """The poses that lay the anchor on the one with centre 0 and axis 1."""
        centre, axis, template = anchor.centre[0], anchor.axis[0], self.template
        turns, mirrors = np.array([1, -1], complex), [False, True]
        if anchor.slimness[0] < ROUND:
            turns = np.exp(2j * np.pi * np.arange(TURNS) / TURNS)
            turned = template.clamped((template.points - centre) * np.exp(1j) + centre)
            if (template.nearest(turned, np.full(len(turned), ANY_HEADING)) >= 0).all() and _rings(template, centre):
                turns, mirrors = turns[:1], mirrors[:1]
        mirrored = np.repeat(mirrors, len(turns))
        ways = Poses(np.tile(turns, len(mirrors)), np.zeros(len(mirrored), complex), mirrored)
        return ways.after(1 / axis, -centre / axis)


def _rings(template: Template, centre: complex) -> bool:
    """Whether all of the ink runs around a centre."""
    radial = template.points - centre
    return bool(np.mean(np.abs((radial * template.headings.conj()).real) < 0.4 * np.abs(radial)) > 0.97)


def _chosen(anchors: Anchors) -> list[int]:
    """Large anchors fix a pose best, and anchors far apart are seldom all spoilt."""
    chosen: list[int] = []
    straight, round_ = anchors.slimness >= LINE_LIKE, anchors.slimness < ROUND
    worth = anchors.size * np.where(straight, 1.0, 1.3) * (anchors.size > 0.15 * anchors.size.max(initial=0))
    while len(chosen) < MOST_ANCHORS and worth.any():
        best = int(worth.argmax())
        chosen.append(best)
        apart = np.abs(anchors.centre - anchors.centre[best]) + np.abs(anchors.size - anchors.size[best])
        turn = np.abs((anchors.axis / anchors.axis[best]).imag) * anchors.size[best] / anchors.size
        worth *= np.where(turn < 0.2, np.minimum(0.1 + apart * 2, 0.6), 1.0)
        worth[best] = 0
        for kind, most in ((straight, MOST_LINE_ANCHORS), (round_, MOST_ROUND_ANCHORS)):
            if kind[best] and kind[chosen].sum() == most:
                worth[kind] = 0
    return sorted(chosen, key=lambda number: bool(round_[number]))  # their poses are the roughest


def _corners(strokes: Strokes, anchors: Anchors) -> Points:
    """Ends of strokes and centres of circles, each as far as can be from those before it."""
    ink, starts = strokes.ink, strokes.starts
    first, last = ink.start[starts[:-1]], ink.end[starts[1:] - 1]
    opened = np.abs(first - last) > ink.grain
    points = np.concatenate([first[opened], last[opened], anchors.centre[anchors.slimness < ROUND / 2]])
    chosen: list[int] = []
    apart = np.abs(points) + 1
    while len(chosen) < CORNER_PROBES + 2 and apart.max(initial=0) > 4 * TOLERANCE:
        chosen.append(int(apart.argmax()))
        apart = np.minimum(apart, np.abs(points - points[chosen[-1]]))
    return points[chosen]


def _likes(sheet: Prepared, anchor: Anchors, scope: Scope, grain: float) -> Anchors:
    """The sheet's anchors that have this one's proportions, and a size within the scope."""
    size, slimness = anchor.size[0], anchor.slimness[0]
    if slimness > (1 + LINE_LIKE) / 2:
        return sheet.lines.sized(size * scope.least, size * scope.most)
    likes = sheet.anchors.sized(size * scope.least, size * scope.most)
    slack = SHAPE_SLACK + grain / size + sheet.ink.grain / likes.size
    bend = np.abs(np.sqrt(np.abs(1 - likes.slimness)) - np.sqrt(1 - slimness))
    return likes[(bend < slack * 0.6) & (np.abs(likes.winding / anchor.winding[0] - 1) < slack * 1.5)]


def _on_corners(sheet: Prepared, likes: Anchors, probes: Points, reach: Floats, needed: Floats) -> tuple[Ints, Ints]:
    """Pairs (way, like) for which enough probes (ways, corners), in units of the like's axis, meet a corner."""
    count = probes.shape[1]
    if not count:
        return np.divmod(np.arange(len(probes) * len(likes)), len(likes))
    centre, axis, plane = sheet.corners.frame(likes.centre, likes.axis, reach)
    hits = sheet.corners.holds(probes[:, :1] * axis + centre, plane).astype(np.int8)
    if count > 1:
        hits += sheet.corners.holds(probes[:, 1:2] * axis + centre, plane)
    way, like = np.nonzero(hits)
    later = sheet.corners.holds(probes[:, 2:].T.take(way, axis=1) * axis[like] + centre[like], plane[like])
    enough = hits[way, like] + later.sum(axis=0) >= needed[like] * count
    return way[enough], like[enough]
