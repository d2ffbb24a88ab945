"""Strokes that were turned into outlines: fills of one width all along, and their centre lines."""

from typing import NamedTuple

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, offsets_of
from symspot.geometry.regions import Regions
from symspot.geometry.shapes import Shapes

SAMPLES = np.array([0.19, 0.47, 0.83])  # along each edge; uneven, because junctions stand at halves and thirds
EVEN = 0.15  # how far the width may differ from place to place, as a share of it
EVEN_SHARE = 0.8  # of the outline must be of that width. The rest is junctions.
STUBBIEST = 2.5  # half the outline, in widths. A square has 2.
SHORTEST = 0.04  # widths. What is left of a round cap or join is shorter.
FORWARD = np.exp(0.3j)  # of the two sides of a stroke, the one that heads this way is kept; no drawing favours it


class Outlined(NamedTuple):
    """For each shape."""

    width: Floats  # infinite if it is no stroke
    length: Floats
    centre_lines: Shapes


def as_strokes(shapes: Shapes, even_odd: Bools) -> Outlined:
    """Each edge moves inwards by half the width. Both sides then lie on the centre line, and meet at junctions."""
    start, end, path = shapes.closed().segments()
    owner, count, size = shapes.path_owner[path], len(shapes), np.abs(end - start)
    regions = Regions(shapes, even_odd)
    inward = 1j * (end - start) / size
    filled = regions.holds((start + end) / 2 + inward * size * 1e-6, owner)
    sense = np.where(np.bincount(path, size * (filled - 0.5), len(shapes.path_owner)) > 0, 1, -1)
    inward *= sense[path]
    length = np.bincount(owner, size, count) / 2
    mean_width = np.bincount(shapes.path_owner, shapes.areas * sense, count) / np.where(length > 0, length, np.inf)

    width, even = _widths(regions, start, end, inward * np.maximum(mean_width, 0)[owner] * 2, owner)
    is_stroke = (even >= EVEN_SHARE * (2 * length - np.pi * width)) & (length >= STUBBIEST * width) & (width > 0)

    after = np.arange(1, len(path) + 1)
    ends = np.flatnonzero(np.diff(path, append=-1))
    after[ends] = np.searchsorted(path, path[ends])
    bend = inward.conj() * inward[after]
    corner = end + (inward + inward[after]) * width[owner] / 2 / np.maximum(1 + bend.real, 0.01)
    before = np.argsort(after)
    square = bend.imag * sense[path] > 0.95
    butt = np.flatnonzero(square & square[before] & (np.abs(size - width[owner]) < EVEN * width[owner]))
    corner[butt] = corner[before[butt]] = (start[butt] + end[butt]) / 2

    heading = (end - start) / size
    kept = ((corner - corner[before]) * heading.conj()).real > SHORTEST * width[owner]
    kept &= is_stroke[owner] & ((heading * sense[path] * FORWARD.conjugate()).real > 0)
    points = np.stack([corner[before[kept]], corner[kept]], axis=1).ravel()
    lines = Shapes.of_paths(points, np.arange(0, len(points) + 1, 2), owner[kept], count)
    return Outlined(np.where(is_stroke, width, np.inf), length, lines)


def _widths(regions: Regions, start: Points, end: Points, ray: Points, owner: Ints) -> tuple[Floats, Floats]:
    """Each shape's median width, measured along rays from its edges, and how much of its outline has that width."""
    count = len(regions.even_odd)
    origin = (start[:, None] + (end - start)[:, None] * SAMPLES).ravel()
    ray, owner, weight = (np.repeat(each, len(SAMPLES)) for each in (ray, owner, np.abs(end - start) / len(SAMPLES)))
    sample, along = regions.crossings(origin, origin + ray, owner)
    across = np.ones(len(origin))
    np.minimum.at(across, sample, np.where(along > 1e-3, along, 1))  # a ray also meets the edge that it leaves
    hits = across < 1
    across *= np.abs(ray)
    width = weighted_medians(across[hits], weight[hits], owner[hits], count)
    return width, np.bincount(owner, weight * hits * (np.abs(across - width[owner]) < EVEN * width[owner]), count)


def weighted_medians(values: Floats, weights: Floats, group: Ints, count: int) -> Floats:
    """For each of `count` groups. That of an empty one is 0."""
    order = np.lexsort((values, group))
    totals = np.bincount(group, weights, count)
    first = offsets_of(np.bincount(group, minlength=count))
    middle = np.searchsorted(np.cumsum(weights[order]), np.cumsum(totals) - totals / 2)
    return np.where(totals > 0, np.append(values[order], 0)[np.clip(middle, first[:-1], first[1:] - 1)], 0)
