"""Poses worth verifying: lay anchors on anchors, and drop the poses that miss corners or ink."""

from collections.abc import Iterator

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points
from symspot.geometry.pose import Poses
from symspot.ink.primitives import primitives_of
from symspot.ink.strokes import strokes_of
from symspot.search.anchors import LINE_LIKE, Anchors, anchors_of
from symspot.search.prepared import Prepared
from symspot.search.template import SPECK, TOLERANCE, Template
from symspot.steps import Progress, Steps

MOST_ANCHORS = 10
MOST_LINE_ANCHORS = 4  # a line fits every line of the sheet, so each costs more than all the shapes together
ROUND = 0.08  # slimness below which an anchor has no axis to trust
TURNS = 64  # tried for a round anchor
SHAPE_SLACK = 0.04  # of slimness, and of winding's logarithm
CORNER_PROBES = 8
INK_PROBES = ((3, 2), (8, 5), (20, 14))  # after so many probes, so many must have hit
AT_ONCE = 40_000  # poses
PARALLEL = np.sin(np.radians(25))


def proposals_steps(
    sheet: Prepared, template: Template, trusted: Bools, sizes: tuple[float, float]
) -> Steps[tuple[Poses, Floats]]:
    """Poses of the template with a diameter within `sizes`, and the share of probes that each hit.

    Only the `trusted` segments are relied on to be in a copy.
    """
    strokes = strokes_of(template.ink[trusted])
    anchors = anchors_of(strokes, primitives_of(strokes))
    tips = np.append(strokes.ink.start[strokes.starts[:-1]], strokes.ink.end[strokes.starts[1:] - 1])
    loop = np.abs(tips - np.roll(tips, len(tips) // 2)) <= strokes.ink.grain
    corners = _scattered(tips[~loop], 2 * CORNER_PROBES, 4 * TOLERANCE)
    corners = tips[~loop][corners]
    found = []
    for number in _chosen(anchors):
        anchor = anchors[number : number + 1]
        for poses in _laid(sheet, anchor, corners, sizes, template.ink.grain):
            found.append(poses)
            if len(poses) > AT_ONCE // 10:
                yield Progress("Searching")
    poses = Poses.joined(found)
    poses = poses[distinct(poses, TOLERANCE * 2, turned=True)]
    samples = np.flatnonzero(trusted[template.segment])
    probes = samples[_probes(template.points[samples])]
    kept, shares = [], []
    for first in range(0, len(poses), AT_ONCE):
        yield Progress("Searching", first / len(poses))
        some, share = _on_ink(sheet, template, probes, poses[first : first + AT_ONCE])
        kept.append(some)
        shares.append(share)
    return Poses.joined(kept), np.concatenate([np.zeros(0), *shares])


def places_of(poses: Poses, step: float, turned: bool) -> Ints:
    """Equal numbers for poses within about `step` diameters in position and size, and in angle if `turned`."""
    level = np.rint(np.log(poses.scale) / (2 * step) + 0.31)
    cell = poses.b / (step * np.exp(level * 2 * step))
    parts = [level, np.rint(cell.real + 0.17), np.rint(cell.imag + 0.17)]
    if turned:
        parts += [np.rint(np.angle(poses.a * np.exp(0.3j)) / (2 * step)), poses.mirrored]
    key = np.zeros(len(poses), np.int64)
    for part in parts:
        key = key * 1_000_003 + part.astype(np.int64)
    return key


def distinct(poses: Poses, step: float, turned: bool) -> Ints:
    """The first pose of each place, in order."""
    return np.sort(np.unique(places_of(poses, step, turned), return_index=True)[1])


def _chosen(anchors: Anchors) -> list[int]:
    """Large anchors fix a pose best, and anchors far apart are seldom all spoilt."""
    chosen: list[int] = []
    worth = anchors.size * np.where(anchors.slimness >= LINE_LIKE, 1.0, 1.3)
    straight, round_ = anchors.slimness >= LINE_LIKE, anchors.slimness < ROUND
    while len(chosen) < MOST_ANCHORS and worth.max(initial=0) > 0:
        best = int(worth.argmax())
        chosen.append(best)
        apart = np.abs(anchors.centre - anchors.centre[best]) + np.abs(anchors.size - anchors.size[best])
        same_way = (
            np.abs((anchors.axis * anchors.axis[best].conjugate()).imag) < 0.2 * anchors.size * anchors.size[best]
        )
        worth *= np.where(same_way, np.minimum(0.1 + apart * 2, 0.6), 1.0)
        worth[best] = 0
        worth[anchors.size < 0.15 * anchors.size[chosen[0]]] = 0
        if straight[chosen].sum() >= MOST_LINE_ANCHORS:
            worth[straight] = 0
        if round_[chosen].sum() >= 2:
            worth[round_] = 0
    return chosen


def _scattered(points: Points, count: int, least: float = 0.0) -> Ints:
    """Up to `count` points, each as far as can be from those before, and at least `least`."""
    chosen: list[int] = []
    apart = np.abs(points) + 1
    while len(chosen) < count and apart.max(initial=0) > least:
        chosen.append(int(apart.argmax()))
        apart = np.minimum(apart, np.abs(points - points[chosen[-1]]))
    return np.array(chosen, np.intp)


def _probes(points: Points) -> Ints:
    """Samples spread evenly over the ink, in an order whose every beginning is spread too."""
    golden = (np.arange(INK_PROBES[-1][0]) * 0.6180339887 + 0.23) % 1
    return (golden * len(points)).astype(np.intp)


def _laid(
    sheet: Prepared, anchor: Anchors, corners: Points, sizes: tuple[float, float], grain: float
) -> Iterator[Poses]:
    """The poses that lay one anchor on its likes and most of `corners` on corners."""
    size, slimness, centre, axis = anchor.size[0], anchor.slimness[0], anchor.centre[0], anchor.axis[0]
    likes = (sheet.lines if slimness > (1 + LINE_LIKE) / 2 else sheet.anchors).sized(size * sizes[0], size * sizes[1])
    if slimness <= (1 + LINE_LIKE) / 2:
        slack = SHAPE_SLACK + grain / size + sheet.ink.grain / likes.size
        bend = np.abs(np.sqrt(np.abs(1 - likes.slimness)) - np.sqrt(1 - slimness))
        likes = likes[(bend < slack * 0.6) & (np.abs(likes.winding / anchor.winding[0] - 1) < slack * 1.5)]
    turns = np.exp(2j * np.pi * np.arange(TURNS) / TURNS) if slimness < ROUND else np.array([1.0, -1.0])
    mirrored = np.repeat([False, True], len(turns))
    ways = Poses(np.tile(turns, 2) + 0j, np.zeros(len(mirrored), complex), mirrored).after(1 / axis, -centre / axis)
    if slimness >= LINE_LIKE:  # its own ends prove nothing
        corners = corners[np.minimum(np.abs(corners - centre - axis), np.abs(corners - centre + axis)) > 4 * TOLERANCE]
    probes = ways(corners[:CORNER_PROBES])
    step = max(AT_ONCE // len(ways), 1)
    for first in range(0, len(likes), step):
        some = likes[first : first + step]
        reach = some.size * ((TOLERANCE + grain + (slimness < ROUND) * 1.5 / TURNS) / size) + sheet.ink.grain
        way, like = _on_corners(sheet, some, probes, reach)
        yield Poses(ways.a[way] * some.axis[like], ways.b[way] * some.axis[like] + some.centre[like], mirrored[way])


def _on_corners(sheet: Prepared, likes: Anchors, probes: Points, reach: Floats) -> tuple[Ints, Ints]:
    """Pairs (way, like) for which most probes (ways, corners), in units of the like's axis, meet a corner."""
    count = probes.shape[1]
    if not count:
        return np.divmod(np.arange(len(probes) * len(likes)), len(likes))
    centre, axis, plane = sheet.corners.frame(likes.centre, likes.axis, reach)
    hits = sheet.corners.holds(probes[:, :1] * axis + centre, plane).astype(np.int8)
    if count > 1:
        hits += sheet.corners.holds(probes[:, 1:2] * axis + centre, plane)
    way, like = np.nonzero(hits)
    later = sheet.corners.holds(probes[:, 2:].T.take(way, axis=1) * axis[like] + centre[like], plane[like])
    enough = hits[way, like] + later.sum(axis=0) >= 0.6 * count
    return way[enough], like[enough]


def _on_ink(sheet: Prepared, template: Template, probes: Ints, poses: Poses) -> tuple[Poses, Floats]:
    hits, done = np.zeros(len(poses)), 0
    ink = sheet.ink
    for count, needed in INK_PROBES:
        some = probes[done:count]
        points = poses(template.points[some]).ravel()
        radius = np.repeat(poses.scale * (2 * TOLERANCE + template.ink.grain) + ink.grain, len(some))
        point, segment, _ = sheet.index.near(points, radius)
        headings = Poses(poses.a / poses.scale, np.zeros_like(poses.b), poses.mirrored)(template.headings[some]).ravel()
        across = np.abs(((ink.end[segment] - ink.start[segment]) * headings[point].conj()).imag)
        hit = np.zeros(len(points), bool)
        hit[point[across <= PARALLEL * ink.lengths[segment] + SPECK * ink.grain / 2]] = True
        hits = hits + hit.reshape(len(poses), len(some)).sum(axis=1)
        poses, hits, done = poses[hits >= needed], hits[hits >= needed], count
    return poses, hits / done
