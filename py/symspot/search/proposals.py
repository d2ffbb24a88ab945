"""Poses worth a closer look: lay anchors on anchors, and drop the poses that miss corners, then those that miss ink."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points
from symspot.geometry.pose import Poses
from symspot.ink.primitives import primitives_of
from symspot.ink.strokes import Strokes, strokes_of
from symspot.search.anchors import LINE_LIKE, ROUND, Anchors, anchors_of
from symspot.search.faces import faces_of
from symspot.search.places import distinct, near_sizes
from symspot.search.prepared import Prepared
from symspot.search.template import TOLERANCE, Template, speck_of
from symspot.steps import Progress, Steps

MOST_ANCHORS = 7
MOST_LINE_ANCHORS = 4  # a line fits every line of the sheet, so each costs more than all the shapes together
MOST_FACES = 5
SMALLEST_FACE = 0.1  # diameters
RING_WINDING = np.pi / np.sqrt(3)  # of a circle
TURNS = 64  # tried for a round anchor
SHAPE_SLACK = 0.04  # relative, in an anchor's proportions
MOST_LEADS = 40
CORNER_PROBES = 8
INK_PROBES = (2, 6, 16)  # how many have been tried at each round
SURE, MARGINAL = 0.85, 0.75  # shares of probes: between them a pose gets as many again, and below them it is lost
MANY_MARGINAL = 20
AT_ONCE = 40_000  # poses
PARALLEL = np.sin(np.radians(25))
# Each pair is (strict, lenient). Leniency finds redrawn and partly hidden copies, at ten times the cost.
CORNER_REACH = np.array([0.3, 0.8]) * TOLERANCE  # the table adds up to three times as much
INK_REACH = np.array([0.6, 1.2]) * TOLERANCE
CORNERS_NEEDED = np.array([[0, 1, 2, 2, 3, 4, 5, 5, 6], [0, 0, 1, 2, 2, 3, 4, 4, 5]])  # for each number of probes
INK_NEEDED = np.array([[1, 1], [5, 4], [14, 11]])


@dataclass(frozen=True, eq=False)
class Scope:
    """The diameters to search, and those among them at which to be lenient."""

    least: float
    most: float
    likely: Floats
    only_likely: bool = False
    all_likely: bool = False

    def holds(self, template: Template) -> bool:
        return self.least <= 1 / template.frame.scale <= self.most

    def lenient(self, diameters: Floats) -> Ints:
        return np.minimum(near_sizes(diameters, self.likely) + self.all_likely, 1)


class Proposer:
    """The anchors, corners and probes of a template. Only its `trusted` segments are relied on to be in a copy."""

    def __init__(self, template: Template, trusted: Bools, in_trace: bool) -> None:
        self.template = template
        strokes = strokes_of(template.ink[trusted])
        anchors = anchors_of(strokes, primitives_of(strokes))
        samples = np.flatnonzero(trusted[template.segment])
        golden = (np.arange(2 * INK_PROBES[-1]) * 0.6180339887 + 0.23) % 1  # every beginning of this is evenly spread
        self._probes = samples[(golden * len(samples)).astype(np.intp)]
        leads = _lead_ends(strokes, template)
        corners, chosen = (
            _corners(strokes, anchors, leads),
            _chosen(anchors, leads, 2 if in_trace or template.ink.traced else 1),
        )
        self._layings = [_Laying.of(anchors[one : one + 1], 2, corners) for one in chosen]
        for one in np.flatnonzero(anchors.slimness < ROUND)[-1:]:
            # A round anchor says nothing of the angle. To try them all is dear, so that is the last resort.
            around = np.abs(((template.points - anchors.centre[one]) * template.headings.conj()).real)[samples]
            rings = np.mean(around < 0.25 * anchors.size[one])
            if rings > 0.5 and anchors.winding[one] < 2 * RING_WINDING:
                self._layings.append(_Laying.of(anchors[one : one + 1], None, corners[:0]))
            if rings < 0.97 and (
                template.cell > TOLERANCE or anchors.size[chosen].max(initial=0) < anchors.size[one] / 4
            ):
                self._layings.append(_Laying.of(anchors[one : one + 1], TURNS, corners))
        if in_trace:
            faces = faces_of(strokes.ink).sized(SMALLEST_FACE, np.inf)[-MOST_FACES:]
            for one, slimness in enumerate(faces.slimness):
                laying = _Laying.of(faces[one : one + 1], TURNS if slimness < 2 * ROUND else 2, corners[:0])
                self._layings.append(replace(laying, is_face=True))

    def poses_steps(self, sheet: Prepared, scope: Scope) -> Steps[tuple[Poses, Ints]]:
        """Distinct poses that put enough of the template's corners on the sheet's, and how many anchors gave each."""
        # A box on a trace cuts lines where the sheet has no corner, so no anchor may lead back to the example itself.
        found = (
            [Poses.of([self.template.frame.inverse()])]
            if self.template.ink.traced and scope.holds(self.template)
            else []
        )
        for done, laying in enumerate(self._layings):
            for batch, poses in enumerate(laying.poses(sheet, scope, self.template.ink.grain)):
                found.append(poses)
                if batch:
                    yield Progress("Searching", done / len(self._layings))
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
                    hits = hits + self.hits(sheet, poses[alive], self._probes[done:count], lenient)
                    enough = hits >= needed[lenient]
                    alive, lenient, hits, done = alive[enough], lenient[enough], hits[enough], count
            shares[alive] = hits / done
            marginal = alive[hits < SURE * done]
            if len(marginal) > MANY_MARGINAL and not sheet.ink.traced:  # more probes cost less than to verify them
                more = self.hits(sheet, poses[marginal], self._probes[done:], scope.lenient(poses.scale[marginal]))
                share = (shares[marginal] * done + more) / len(self._probes)
                shares[marginal] = np.where(share < MARGINAL, 0, share)
        return shares

    def hits(self, sheet: Prepared, poses: Poses, probes: Ints, lenient: Ints) -> Ints:
        """How many of some samples, the same for all poses or a row for each, meet ink running their way."""
        ink, template, scale, count = sheet.ink, self.template, poses.scale, probes.shape[-1]
        points = poses(template.points[probes]).ravel()
        radius = scale * (INK_REACH[lenient] + template.ink.grain) + ink.grain
        point, segment, _ = sheet.index.near(points, np.repeat(radius, count))
        headings = Poses(poses.a / scale, np.zeros_like(poses.b), poses.mirrored)(template.headings[probes]).ravel()
        across = np.abs(((ink.end[segment] - ink.start[segment]) * headings[point].conj()).imag)
        hit = np.zeros(len(points), bool)
        hit[point[across <= PARALLEL * ink.lengths[segment] + speck_of(ink) / 2]] = True
        hits: Ints = hit.reshape(len(poses), count).sum(axis=1)
        return hits


@dataclass(frozen=True, eq=False)
class _Laying:
    """The ways to lay one anchor of the template on the anchor with centre 0 and axis 1."""

    anchor: Anchors
    ways: Poses
    corners: Points  # (ways, probes)
    is_face: bool = False

    @classmethod
    def of(cls, anchor: Anchors, turns: int | None, corners: Points) -> "_Laying":
        """At `turns` angles, mirrored and not. With None, in one way."""
        centre, axis, count = complex(anchor.centre[0]), complex(anchor.axis[0]), 2 * turns if turns else 1
        mirrored = np.arange(count) >= (turns or 1)
        a = np.exp(4j * np.pi / count * np.arange(count)) * np.where(mirrored, 1 / axis.conjugate(), 1 / axis)
        ways = Poses(a, -a * np.where(mirrored, centre.conjugate(), centre), mirrored)
        # The anchor's own ends, or its own centre, prove nothing.
        ends = axis * (anchor.slimness[0] >= LINE_LIKE)
        apart = np.minimum(np.abs(corners - centre - ends), np.abs(corners - centre + ends))
        return cls(anchor, ways, ways(corners[apart > 4 * TOLERANCE][:CORNER_PROBES]))

    def poses(self, sheet: Prepared, scope: Scope, grain: float) -> Iterator[Poses]:
        size, ways = self.anchor.size[0], self.ways
        likes = _like_faces(sheet, self.anchor, scope) if self.is_face else _likes(sheet, self.anchor, scope, grain)
        if scope.only_likely:
            likes = likes[scope.lenient(likes.size / size) > 0]
        blur, step = grain + (1.5 / TURNS if len(ways) > 4 else 0), AT_ONCE // len(ways)
        for first in range(0, len(likes), step):
            some = likes[first : first + step]
            diameters = some.size / size
            lenient = scope.lenient(diameters)
            reach = diameters * (CORNER_REACH[lenient] + blur) + sheet.ink.grain
            way, like = _on_corners(sheet, some, self.corners, reach, CORNERS_NEEDED[lenient, self.corners.shape[1]])
            axes = some.axis[like]
            yield Poses(ways.a[way] * axes, ways.b[way] * axes + some.centre[like], ways.mirrored[way])


def _lead_ends(strokes: Strokes, template: Template) -> Points:
    """Loose ends of straight lines on the outline. In a copy they may run on as wires, and be no ends at all."""
    first, last = strokes.piece_starts[:-1], strokes.piece_starts[1:] - 1
    ends = np.array([strokes.ink.start[first], strokes.ink.end[last]])[
        (strokes.degree[strokes.nodes] == 1) & (first == last)
    ]
    leads: Points = ends[template.hull.depth(ends) < TOLERANCE][:MOST_LEADS]
    return leads


def _at(points: Points, others: Points) -> Bools:
    apart: Floats = np.abs(points - others[:, None]).min(axis=0, initial=np.inf)
    return apart < TOLERANCE


def _chosen(anchors: Anchors, leads: Points, effort: int) -> list[int]:
    """Of those with an axis: large anchors fix a pose best, and anchors far apart are seldom all spoilt."""
    chosen: list[int] = []
    straight, heading = anchors.slimness >= LINE_LIKE, anchors.axis / anchors.size
    worth = anchors.size * np.where(straight, 1.0, 1.3) * (anchors.slimness >= ROUND)
    worth *= np.where(_at(anchors.centre - anchors.axis, leads) | _at(anchors.centre + anchors.axis, leads), 0.4, 1)
    worth *= worth > 0.1 * worth.max(initial=0)
    while len(chosen) < effort * MOST_ANCHORS and worth.any():
        best = int(worth.argmax())
        chosen.append(best)
        apart = np.abs(anchors.centre - anchors.centre[best]) + np.abs(anchors.size - anchors.size[best])
        worth *= np.where(np.abs((heading / heading[best]).imag) < 0.2, np.minimum(0.1 + apart * 2, 0.6), 1.0)
        worth[best] = 0
        if straight[chosen].sum() == effort * MOST_LINE_ANCHORS:
            worth[straight] = 0
    return chosen


def _corners(strokes: Strokes, anchors: Anchors, leads: Points) -> Points:
    """Ends of strokes and centres of circles, each as far as can be from those before it."""
    ink, starts = strokes.ink, strokes.starts
    first, last = ink.start[starts[:-1]], ink.end[starts[1:] - 1]
    opened = np.abs(first - last) > ink.grain
    points = np.concatenate([first[opened], last[opened], anchors.centre[anchors.slimness < ROUND / 2]])
    sure = points[~_at(points, leads)]
    points = sure if len(sure) >= CORNER_PROBES // 2 else points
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


def _like_faces(sheet: Prepared, face: Anchors, scope: Scope) -> Anchors:
    likes = sheet.faces.sized(face.size[0] * scope.least, face.size[0] * scope.most)
    slack = SHAPE_SLACK + sheet.ink.grain / likes.size
    return likes[
        (np.abs(likes.slimness - face.slimness) < 1.5 * slack) & (np.abs(likes.winding - face.winding) < slack)
    ]


def _on_corners(sheet: Prepared, likes: Anchors, probes: Points, reach: Floats, needed: Ints) -> tuple[Ints, Ints]:
    """Pairs (way, like) for which enough probes (ways, corners), in units of the like's axis, meet a corner."""
    count = probes.shape[1]
    if not count:
        return np.divmod(np.arange(len(probes) * len(likes)), len(likes))
    centre, axis, plane = sheet.corners.frame(likes.centre, likes.axis, reach)
    hits = sheet.corners.holds(probes[:, :1] * axis + centre, plane).astype(np.int8)
    if count > 1:
        hits += sheet.corners.holds(probes[:, 1:2] * axis + centre, plane)
    way, like = np.nonzero(hits | (needed == 0))
    later = sheet.corners.holds(probes[:, 2:].T.take(way, axis=1) * axis[like] + centre[like], plane[like])
    enough = hits[way, like] + later.sum(axis=0) >= needed[like]
    return way[enough], like[enough]
