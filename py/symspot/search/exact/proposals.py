"""Poses worth a closer look: lay a template's anchors on a sheet's, and keep the poses that put corners on corners."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Floats, Ints, Points
from symspot.geometry.pose import Poses
from symspot.search.exact.landmarks import CORNER_PROBES, DISTINCT, Landmarks
from symspot.search.exact.places import distinct
from symspot.search.exact.scope import Scope
from symspot.search.exact.template import TOLERANCE, Template
from symspot.search.preparing.anchors import LINE_LIKE, ROUND, Anchors
from symspot.search.preparing.prepared import Prepared
from symspot.steps import Progress, Steps

BOTH_ENDS = 2  # turns that are tried for an anchor with an axis
ALL_ROUND = 64  # and for one without
TURN_BLUR = 1.5 / ALL_ROUND  # diameters: how far a corner may lie from where the nearest of those puts it
RING_WINDING = np.pi / np.sqrt(3)  # of a circle
ON_A_RING = 0.25  # the sine of the angle by which a line may cross a circle about the anchor, and run along it
MOSTLY_RINGS, ALL_RINGS = 0.5, 0.97  # of the ink
SMALL_ANCHOR = 0.25  # of the ring's size: it fixes an angle too loosely
# How far an anchor's proportions may differ in a copy, as multiples of SHAPE_SLACK plus the grain over its size.
SHAPE_SLACK = 0.04
BEND_SLACK, WINDING_SLACK = 0.6, 1.5
POSES_AT_ONCE = 40_000
# Each pair is (strict, lenient).
CORNER_REACH = np.array([0.3, 0.8]) * TOLERANCE  # the table adds up to three times as much
CORNERS_NEEDED = np.array([[0, 1, 2, 2, 3, 4, 5, 5, 6], [0, 0, 1, 2, 2, 3, 4, 4, 5]])  # for each number of probes
NO_CORNERS: Points = np.zeros(0, complex)


@dataclass(frozen=True, eq=False)
class Laying:
    """The ways to lay one anchor of the template on the anchor with centre 0 and axis 1."""

    anchor: Anchors  # just one
    ways: Poses
    corners: Points  # (ways, probes)

    @classmethod
    def of(cls, anchor: Anchors, turns: int | None, corners: Points = NO_CORNERS) -> "Laying":
        """At `turns` angles, mirrored and not. With None, in one way."""
        centre, axis, count = complex(anchor.centre[0]), complex(anchor.axis[0]), 2 * turns if turns else 1
        mirrored = np.arange(count) >= (turns or 1)
        a = np.exp(4j * np.pi / count * np.arange(count)) * np.where(mirrored, 1 / axis.conjugate(), 1 / axis)
        ways = Poses(a, -a * np.where(mirrored, centre.conjugate(), centre), mirrored)
        # The anchor's own ends, or its own centre, prove nothing.
        ends = axis * (anchor.slimness[0] >= LINE_LIKE)
        apart = np.minimum(np.abs(corners - centre - ends), np.abs(corners - centre + ends))
        return cls(anchor, ways, ways(corners[apart > DISTINCT][:CORNER_PROBES]))

    def poses(self, sheet: Prepared, likes: Anchors, scope: Scope, grain: float) -> Iterator[Poses]:
        """In batches, on some of the sheet's anchors. `grain` is the template's."""
        size, ways = self.anchor.size[0], self.ways
        if scope.only_likely:
            likes = likes[scope.lenient(likes.size / size) > 0]
        blur, step = grain + (TURN_BLUR if len(ways) > 2 * BOTH_ENDS else 0), POSES_AT_ONCE // len(ways)
        for first in range(0, len(likes), step):
            some = likes[first : first + step]
            diameters = some.size / size
            lenient = scope.lenient(diameters)
            reach = diameters * (CORNER_REACH[lenient] + blur) + sheet.ink.grain
            way, like = _on_corners(sheet, some, self.corners, reach, CORNERS_NEEDED[lenient, self.corners.shape[1]])
            axes = some.axis[like]
            yield Poses(ways.a[way] * axes, ways.b[way] * axes + some.centre[like], ways.mirrored[way])


class Proposer:
    def __init__(self, sheet: Prepared, template: Template, landmarks: Landmarks) -> None:
        self.sheet, self.template, self.landmarks = sheet, template, landmarks
        chosen = landmarks.with_an_axis(effort=2 if sheet.ink.traced or template.ink.traced else 1)
        self._layings = [Laying.of(chosen[n : n + 1], BOTH_ENDS, landmarks.corners) for n in range(len(chosen))]
        self._layings += _ring_layings(template, landmarks, chosen.size.max(initial=0))

    def poses_steps(self, scope: Scope) -> Steps[tuple[Poses, Ints]]:
        """Distinct poses, the likeliest first, and how many anchors gave each."""
        found = []
        for poses in self.batches(scope):
            found.append(poses)
            if len(found) > len(self._layings):  # a small sheet has one batch for each
                yield Progress("Searching")
        return distinct(Poses.joined(found))

    def batches(self, scope: Scope) -> Iterator[Poses]:
        grain = self.template.ink.grain
        for laying in self._layings:
            yield from laying.poses(self.sheet, _likes(self.sheet, laying.anchor, scope, grain), scope, grain)


def _ring_layings(template: Template, landmarks: Landmarks, largest_other: float) -> Iterator[Laying]:
    """For the largest round anchor. It says nothing of the angle, and to try them all is the last resort."""
    ring = landmarks.anchors[np.flatnonzero(landmarks.anchors.slimness < ROUND)[-1:]]
    if not len(ring):
        return
    samples = landmarks.samples
    outward = ((template.points[samples] - ring.centre) * template.headings[samples].conj()).real
    on_rings = np.mean(np.abs(outward) < ON_A_RING * ring.size)
    if on_rings > MOSTLY_RINGS and ring.winding[0] < 2 * RING_WINDING:
        yield Laying.of(ring, None)
    if on_rings < ALL_RINGS and (template.cell > TOLERANCE or largest_other < SMALL_ANCHOR * ring.size[0]):
        yield Laying.of(ring, ALL_ROUND, landmarks.corners)


def _likes(sheet: Prepared, anchor: Anchors, scope: Scope, grain: float) -> Anchors:
    """The sheet's anchors that have this one's proportions, and a size within the scope."""
    size, slimness = anchor.size[0], anchor.slimness[0]
    if slimness > (1 + LINE_LIKE) / 2:
        return sheet.lines.sized(size * scope.least, size * scope.most)
    likes = sheet.anchors.sized(size * scope.least, size * scope.most)
    slack = SHAPE_SLACK + grain / size + sheet.ink.grain / likes.size
    bend = np.abs(np.sqrt(np.abs(1 - likes.slimness)) - np.sqrt(1 - slimness))
    return likes[(bend < slack * BEND_SLACK) & (np.abs(likes.winding / anchor.winding[0] - 1) < slack * WINDING_SLACK)]


def _on_corners(sheet: Prepared, likes: Anchors, probes: Points, reach: Floats, needed: Ints) -> tuple[Ints, Ints]:
    """Pairs (way, like) for which enough probes (ways, corners), in units of the like's axis, meet a corner."""
    count = probes.shape[1]
    if not count:
        return np.divmod(np.arange(len(probes) * len(likes)), len(likes))
    centre, axis, plane = sheet.corners.frame(likes.centre, likes.axis, reach)
    hits = sheet.corners.holds(probes[:, :1] * axis + centre, plane).astype(np.int8)
    if count > 1:
        hits += sheet.corners.holds(probes[:, 1:2] * axis + centre, plane)
    way, like = np.nonzero(hits | (needed == 0))  # most poses miss both of the first two
    later = sheet.corners.holds(probes[:, 2:].T.take(way, axis=1) * axis[like] + centre[like], plane[like])
    enough = hits[way, like] + later.sum(axis=0) >= needed[like]
    return way[enough], like[enough]
