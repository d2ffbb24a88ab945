"""Strokes that were turned into outlines: fills of one width all along, and their centre lines."""

from typing import NamedTuple

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, offsets_of, spread
from symspot.geometry.regions import Regions
from symspot.geometry.shapes import Shapes

RAYS = (24, 96)  # the fewest and the most that measure one shape
EVEN = 0.15  # how far the width may differ from place to place, as a share of it
EVEN_SHARE = 0.8  # of the outline must be of that width. The rest is junctions.
STUBBIEST = 2.5  # half the outline, in widths. A square has 2.
COMPACT = 3.6  # half the outline squared, in areas, of the stubbiest stroke with round caps
SHORTEST = 0.04  # widths. What is left of a round cap or join is shorter.
FORWARD = np.exp(0.3j)  # of the two sides of a stroke, the one that heads this way is kept; no drawing favours it


class Outlined(NamedTuple):
    """For each shape."""

    width: Floats  # infinite if it is no stroke
    length: Floats
    centre_lines: Shapes


def may_be_strokes(shapes: Shapes) -> Bools:
    """A quick test that rules out triangles, discs, squares and other compact shapes."""
    owner, areas = shapes.path_owner, np.abs(shapes.areas)
    largest = np.zeros(len(shapes))
    np.maximum.at(largest, owner, areas)
    least_area = 2 * largest - np.bincount(owner, areas, len(shapes))
    length = np.bincount(owner, shapes.closed().lengths, len(shapes)) / 2
    possible: Bools = (shapes.closed().sizes > 4) & (length * length > COMPACT * least_area)
    return possible


def as_strokes(shapes: Shapes, even_odd: Bools) -> Outlined:
    """Each edge moves inwards by half the width. Both sides then lie on the centre line, and meet at junctions."""
    start, end, path = shapes.closed().segments()
    owner, count, size = shapes.path_owner[path], len(shapes), np.abs(end - start)
    regions = Regions(shapes, even_odd)
    inward = 1j * (end - start) / size
    longest = np.lexsort((size, path))[np.flatnonzero(np.diff(path, append=-1))]
    sense = np.ones(len(shapes.path_owner))
    probe = (start + end)[longest] / 2 + (inward * size)[longest] * 1e-6
    sense[path[longest]] = np.where(regions.holds(probe, owner[longest]), 1, -1)
    inward *= sense[path]
    length = np.bincount(owner, size, count) / 2
    mean_width = np.bincount(shapes.path_owner, shapes.areas * sense, count) / np.where(length > 0, length, np.inf)

    width, even = _widths(regions, inward, 2 * mean_width)
    is_stroke = (
        (even * 2 * length >= EVEN_SHARE * (2 * length - np.pi * width)) & (length >= STUBBIEST * width) & (width > 0)
    )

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
    for share in (0.1, 0.9):  # a notch in the outline throws its corners far out
        kept[kept] = regions.holds(corner[kept] + share * (corner[before] - corner)[kept], owner[kept])
    points = np.stack([corner[before[kept]], corner[kept]], axis=1).ravel()
    lines = Shapes.of_paths(points, np.arange(0, len(points) + 1, 2), owner[kept], count)
    return Outlined(np.where(is_stroke, width, np.inf), length, lines)


def _widths(regions: Regions, inward: Points, longest: Floats) -> tuple[Floats, Floats]:
    """Each shape's median width, measured along rays from its outline, and the share of the rays that agree."""
    count, size = len(longest), np.abs(regions.end - regions.start)
    edges, outline = np.bincount(regions.owner, minlength=count), np.bincount(regions.owner, size, count)
    rays = np.clip(6 * edges, *RAYS) * (longest > 0)
    owner, rank = spread(rays)
    # Each outline counts as 1, so that a vast one does not cost a small one its precision.
    share = size / outline[regions.owner]
    passed, place = np.cumsum(share), (np.cumsum(edges > 0) - 1)[owner] + (rank + 0.47) / rays[owner]
    edge = np.minimum(np.searchsorted(passed, place), len(size) - 1)
    origin = regions.end[edge] + (regions.start - regions.end)[edge] * (passed[edge] - place) / share[edge]
    ray, along = regions.crossings(origin, origin + inward[edge] * longest[owner], owner)
    across = np.ones(len(origin))
    np.minimum.at(across, ray, np.where(along > 1e-3, along, 1))  # a ray also meets the edge that it leaves
    hits = across < 1
    across *= longest[owner]
    width = weighted_medians(across[hits], np.ones(np.count_nonzero(hits)), owner[hits], count)
    agree = hits & (np.abs(across - width[owner]) < EVEN * width[owner])
    return width, np.bincount(owner, agree, count) / np.maximum(rays, 1)


def weighted_medians(values: Floats, weights: Floats, group: Ints, count: int) -> Floats:
    """For each of `count` groups. That of an empty one is 0."""
    order = np.lexsort((values, group))
    totals = np.bincount(group, weights, count)
    first = offsets_of(np.bincount(group, minlength=count))
    middle = np.searchsorted(np.cumsum(weights[order]), np.cumsum(totals) - totals / 2)
    return np.where(totals > 0, np.append(values[order], 0)[np.clip(middle, first[:-1], first[1:] - 1)], 0)
