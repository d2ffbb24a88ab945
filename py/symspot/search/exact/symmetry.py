"""A symmetric symbol fits each copy in several ways. The plainest is the one to report."""

import numpy as np

from symspot.geometry.arrays import evenly
from symspot.geometry.pose import Poses
from symspot.search.exact.template import TOLERANCE, Template

TURNS = 12  # holds the symmetries of the rectangle, the triangle, the square and the hexagon
SLIM = 0.02  # slimness from which the ink's long axis must be any axis of symmetry
FIRST_LOOK = 10  # samples, which rule out most ways
ALL_ON = 0.99  # of the samples
ALMOST_UPRIGHT = 0.01  # radians below a full turn


def plainest(template: Template, poses: Poses) -> Poses:
    """For each pose, the one that looks the same and is unmirrored, if possible, and turned the least."""
    ways = _symmetries(template)
    if len(ways) == 2 * TURNS:  # rings
        return Poses(poses.scale.astype(complex), poses.b, np.zeros(len(poses), bool))
    a = poses.a[:, None] * np.where(poses.mirrored[:, None], ways.a.conj(), ways.a)
    mirrored = poses.mirrored[:, None] ^ ways.mirrored
    rotation = (np.angle(np.where(mirrored, -a, a).conj()) + ALMOST_UPRIGHT) % (2 * np.pi)
    best = np.arange(len(poses)), (rotation + 2 * np.pi * mirrored).argmin(axis=1)
    return Poses(a[best], poses.b, mirrored[best])


def _symmetries(template: Template) -> Poses:
    kept = template.weights > 0
    points, weights = template.points[kept], template.weights[kept]
    lean = (points**2 * weights).sum()
    if abs(lean) < SLIM * (np.abs(points) ** 2 * weights).sum():
        lean = template.headings[kept][template.ink.lengths[template.segment[kept]].argmax()] ** 2
    turns = np.exp(2j * np.pi * np.arange(TURNS) / TURNS)
    ways = Poses(
        np.append(turns, turns * lean / abs(lean)), np.zeros(2 * TURNS, complex), np.arange(2 * TURNS) >= TURNS
    )
    for some in (evenly(points, FIRST_LOOK), points):
        on = template.touches(ways(some), TOLERANCE / 2 + template.ink.grain)
        ways = ways[(on.mean(axis=1) > ALL_ON) | (np.arange(len(ways)) == 0)]
    return ways
