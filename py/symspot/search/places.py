"""Telling poses apart. They lay a template, so their scale is its diameter on the sheet."""

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, among, ordered, runs_of
from symspot.geometry.overlap import overlaps
from symspot.geometry.pose import Poses
from symspot.search.template import Template

PLACE = 0.08  # diameters: poses closer than this in position and size are one place
SAME_POSE = 0.012  # the same, in angle too, for poses that one refit would bring together
SAME_SIZE = 0.03  # relative
NEAR = 0.18  # intersection over union from which two boxes may hold the same ink
SHARED = 0.45  # of the ink: neighbours share one side of four
ALL_SHARED = 0.9  # of the ink, with several better copies: it is a figure that they happen to form
SHARING_PROBES = 24


def places_of(poses: Poses, step: float = PLACE) -> Ints:
    """Equal numbers for poses within about `step` diameters in position and size."""
    # The odd shifts keep round figures away from the borders of the lattice.
    level = np.rint(np.log(poses.scale) * (0.5 / step) + 0.31)
    cell = poses.b * (np.exp(level * (-2 * step)) / step)
    return _hashed(level, np.rint(cell.real + 0.17), np.rint(cell.imag + 0.17))


def claimed(poses: Poses, copies: Poses, step: float) -> Bools:
    """Which poses stand within one or two `step`s of a copy, at about its size."""
    around = step * np.array([x + 1j * y for x in (-1, 0, 1) for y in (-1, 0, 1)])
    b = np.tile((copies.b + copies.scale * around[:, None]).ravel(), 2)
    near = Poses(np.outer(np.repeat([1 - step, 1 + step], len(around)), copies.a).ravel(), b, np.zeros(len(b), bool))
    return among(places_of(poses, step), places_of(near, step))


def firsts(keys: Ints) -> Ints:
    """The first index of each key, in order."""
    return ordered(np.unique(keys, return_index=True)[1])


def distinct(poses: Poses) -> tuple[Poses, Ints]:
    """Each pose once, and how often it came up. The commonest are the likeliest, and come first."""
    angle = np.rint(np.angle(poses.a * np.exp(0.3j)) / (2 * SAME_POSE))
    keys = _hashed(places_of(poses, SAME_POSE), angle * 2 + poses.mirrored)
    _, first, count = np.unique(keys, return_index=True, return_counts=True)
    order = (first - count * len(poses)).argsort()
    return poses[first[order]], count[order]


def _hashed(*parts: Floats | Ints) -> Ints:
    key = parts[0].astype(np.int64)
    for part in parts[1:]:
        key = key * 1_000_003 + part.astype(np.int64)
    return key


def boxes_under(template: Template, poses: Poses) -> Floats:
    """(poses, 4)"""
    corners = poses(template.hull.corners)
    x, y = corners.real, corners.imag
    return np.array([x.min(axis=1), y.min(axis=1), x.max(axis=1), y.max(axis=1)]).T


def best_of_each_place(template: Template, poses: Poses, faults: Floats, sound: Bools) -> Ints:
    """Of poses that claim the same ink, the one with the least fault. Best first.

    A `sound` pose may overlap a better one, as crossing doors do, so long as most of its ink is its own.
    """
    order = np.argsort(faults, kind="stable")
    order = order[firsts(places_of(poses[order]))]
    poses, boxes = poses[order], boxes_under(template, poses[order]).tolist()
    one, other = overlaps(boxes, boxes, NEAR)
    better, worse = one[one < other], other[one < other]
    beaten = np.zeros(len(order), bool)
    if len(better):
        samples = template.points[template.weights > 0]
        points = poses[worse](samples[:: len(samples) // SHARING_PROBES + 1])
        shared = template.touches(poses.undo(np.broadcast_to(better[:, None], points.shape), points), 2 * template.cell)
        clash = (shared.mean(axis=1) >= SHARED) | ~sound[order[worse]]
        taken = np.zeros((len(order), shared.shape[1]), bool)
        for pair in np.lexsort((better, worse)).tolist():
            if not beaten[better[pair]]:
                taken[worse[pair]] |= shared[pair]
                beaten[worse[pair]] |= clash[pair] or taken[worse[pair]].mean() > ALL_SHARED
    return order[~beaten]


def size_groups(scale: Floats) -> tuple[Ints, Floats]:
    """The group of each scale, and each group's median. Groups are parted by gaps of over half of SAME_SIZE."""
    order = scale.argsort()
    rising = scale[order]
    group = np.zeros(len(scale), np.intp)
    group[order[1:]] = np.cumsum(rising[1:] > rising[:-1] * (1 + SAME_SIZE / 2))
    starts = runs_of(group[order])
    return group, rising[(starts[:-1] + starts[1:]) // 2]


def near_sizes(scale: Floats, sizes: Floats) -> Ints:
    """How many of `sizes` each scale is the same as."""
    counts: Ints = (np.abs(scale[:, None] / sizes - 1) < SAME_SIZE).sum(axis=1)
    return counts
