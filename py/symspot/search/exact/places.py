"""Telling poses apart. They lay a template, so their scale is its diameter on the sheet."""

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, among, evenly, first_of_runs, ordered, runs_of
from symspot.geometry.overlap import overlaps
from symspot.geometry.pose import Poses
from symspot.search.exact.template import Template

PLACE = 0.08  # diameters: poses closer than this in position and size are one place
SAME_POSE = 0.012  # the same, in angle too, for poses that one refit would bring together
SAME_SIZE = 0.03  # relative
NEAR = 0.18  # intersection over union from which two boxes may hold the same ink
SHARED = 0.45  # of the ink: neighbours share one side of four
ALL_SHARED = 0.9  # of the ink, with several better copies: it is a figure that they happen to form
SHARING_PROBES = 24
OFF_GRID = 0.31  # a shift that keeps round figures away from the borders between cells
HASH_BASE = 1_000_003  # a prime, larger than the cells across a sheet


def places_of(poses: Poses, step: float = PLACE) -> Ints:
    """Equal numbers for poses within about `step` diameters in position and size."""
    level = np.rint(np.log(poses.scale) * (0.5 / step) + OFF_GRID)
    cell = poses.b * (np.exp(level * (-2 * step)) / step) + OFF_GRID / 2 * (1 + 1j)
    return _hashed(level, np.rint(cell.real), np.rint(cell.imag))


def claimed(poses: Poses, copies: Poses, step: float) -> Bools:
    """Which poses stand within one or two `step`s of a copy, at about its size."""
    around = step * np.array([x + 1j * y for x in (-1, 0, 1) for y in (-1, 0, 1)])
    b = np.tile((copies.b + copies.scale * around[:, None]).ravel(), 2)
    near = Poses(np.outer(np.repeat([1 - step, 1 + step], len(around)), copies.a).ravel(), b, np.zeros(len(b), bool))
    return among(places_of(poses, step), places_of(near, step))


def firsts(keys: Ints) -> Ints:
    """The first index of each key, in order."""
    return ordered(np.unique(keys, return_index=True)[1])


def best_few(poses: Poses, faults: Floats, few: int) -> Ints:
    """For each place, the poses with the least faults."""
    place = places_of(poses)
    order = np.lexsort((faults, place))
    return order[first_of_runs(place[order], few)]


def distinct(poses: Poses) -> tuple[Poses, Ints]:
    """Each pose once, and how often it came up. The commonest are the likeliest, and come first."""
    angle = np.rint(np.angle(poses.a * np.exp(1j * OFF_GRID)) / (2 * SAME_POSE))
    keys = _hashed(places_of(poses, SAME_POSE), angle * 2 + poses.mirrored)
    _, first, count = np.unique(keys, return_index=True, return_counts=True)
    order = (first - count.astype(np.int64) * len(poses)).argsort()
    return poses[first[order]], count[order]


def _hashed(*parts: Floats | Ints) -> Ints:
    key = parts[0].astype(np.int64)
    for part in parts[1:]:
        key = key * HASH_BASE + part.astype(np.int64)
    return key


def boxes_under(template: Template, poses: Poses) -> Floats:
    """(poses, 4)"""
    return np.array(poses.bounds(template.hull.corners)).T.copy().view(float)


def best_of_each_place(template: Template, poses: Poses, faults: Floats, sound: Bools | None = None) -> Ints:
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
        points = poses[worse](evenly(samples, SHARING_PROBES))
        shared = template.touches(poses.undo(np.broadcast_to(better[:, None], points.shape), points), 2 * template.cell)
        clash = (shared.mean(axis=1) >= SHARED) | (True if sound is None else ~sound[order[worse]])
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


def near_sizes(scale: Floats, sizes: Floats, slack: float = SAME_SIZE) -> Ints:
    """How many of `sizes` each scale is the same as."""
    counts: Ints = (np.abs(scale[:, None] / sizes - 1) < slack).sum(axis=1)
    return counts
