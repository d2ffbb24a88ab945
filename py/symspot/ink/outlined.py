"""Strokes that were turned into outlines: fills of one width all along, and their centre lines."""

from typing import NamedTuple

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, offsets_of, spread
from symspot.geometry.regions import Regions
from symspot.geometry.shapes import Shapes

RAYS = (24, 96)  # the fewest and the most that measure one shape
RAYS_AN_EDGE = 6
OFF_CENTRE = 0.47  # of the way between rays: at a half, those of a symmetric shape would start on its corners
LEAVING = 1e-3  # of a ray's length, within which it meets only the edge that it leaves
EVEN = 0.15  # how far the width may differ from place to place, as a share of it
EVEN_SHARE = 0.8  # of the outline must be of that width. The rest is junctions.
STUBBIEST = 2.5  # half the outline, in widths. A square has 2.
COMPACT = 3.6  # half the outline squared, in areas, of the stubbiest stroke with round caps
SHORTEST = 0.04  # widths. What is left of a round cap or join is shorter.
FORWARD = np.exp(0.3j)  # of the two sides of a stroke, the one that heads this way is kept; no drawing favours it
NEAR_ENDS = (0.1, 0.9)  # the shares along a centre line at which it must lie inside its fill
JUST_ASIDE = 1e-6  # of an edge's length: inside the thinnest of strokes, and clear of rounding
SQUARE = 0.95  # the sine of a turn that is a right angle, give or take 18 degrees
SHARPEST = 0.01  # one plus the cosine of a turn: keeps the mitre of a hairpin finite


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
    regions, path, count = Regions(shapes, even_odd), shapes.closed().segments()[2], len(shapes)
    start, end, owner = regions.start, regions.end, regions.owner
    size = np.abs(end - start)
    heading = (end - start) / size
    sense = _senses(regions, path, len(shapes.path_owner))
    inward = 1j * heading * sense[path]
    length = np.bincount(owner, size, count) / 2
    mean_width = np.bincount(shapes.path_owner, shapes.areas * sense, count) / np.where(length > 0, length, np.inf)

    width, even = _widths(regions, inward, 2 * mean_width)
    without_caps = 2 * length - np.pi * width
    is_stroke = (even * 2 * length >= EVEN_SHARE * without_caps) & (length >= STUBBIEST * width) & (width > 0)

    first, last = _moved_inwards(regions, path, inward, sense[path], width[owner])
    kept = ((last - first) * heading.conj()).real > SHORTEST * width[owner]
    kept &= is_stroke[owner] & ((heading * sense[path] * FORWARD.conjugate()).real > 0)
    for share in NEAR_ENDS:  # a notch in the outline throws its corners far out
        kept[kept] = regions.holds(last[kept] + share * (first - last)[kept], owner[kept])
    points = np.stack([first[kept], last[kept]], axis=1).ravel()
    lines = Shapes.of_paths(points, np.arange(0, len(points) + 1, 2), owner[kept], count)
    return Outlined(np.where(is_stroke, width, np.inf), length, lines)


def _senses(regions: Regions, path: Ints, count: int) -> Floats:
    """For each of `count` paths, 1 if the fill lies to the right of it as displayed, and -1 if to the left."""
    edge = regions.end - regions.start
    longest = np.lexsort((np.abs(edge), path))[np.flatnonzero(np.diff(path, append=-1))]
    probe = (regions.start + regions.end)[longest] / 2 + 1j * edge[longest] * JUST_ASIDE
    sense = np.ones(count)
    sense[path[longest]] = np.where(regions.holds(probe, regions.owner[longest]), 1, -1)
    return sense


def _moved_inwards(regions: Regions, path: Ints, inward: Points, sense: Floats, width: Floats) -> tuple[Points, Points]:
    """The start and the end of each edge, with mitred corners. A flat cap shrinks to its middle."""
    start, end = regions.start, regions.end
    after = np.arange(1, len(path) + 1)
    ends = np.flatnonzero(np.diff(path, append=-1))
    after[ends] = np.searchsorted(path, path[ends])
    before = np.argsort(after)
    bend = inward.conj() * inward[after]
    corner = end + (inward + inward[after]) * width / 2 / np.maximum(1 + bend.real, SHARPEST)
    square = bend.imag * sense > SQUARE
    cap = np.flatnonzero(square & square[before] & (np.abs(np.abs(end - start) - width) < EVEN * width))
    corner[cap] = corner[before[cap]] = (start[cap] + end[cap]) / 2
    return corner[before], corner


def _widths(regions: Regions, inward: Points, longest: Floats) -> tuple[Floats, Floats]:
    """Each shape's median width, measured along rays from its outline, and the share of the rays that agree."""
    count, size = len(longest), np.abs(regions.end - regions.start)
    edges, outline = np.bincount(regions.owner, minlength=count), np.bincount(regions.owner, size, count)
    rays = np.clip(RAYS_AN_EDGE * edges, *RAYS) * (longest > 0)
    owner, rank = spread(rays)
    # Each outline counts as 1, so that a vast one does not cost a small one its precision.
    share = size / outline[regions.owner]
    passed, place = np.cumsum(share), (np.cumsum(edges > 0) - 1)[owner] + (rank + OFF_CENTRE) / rays[owner]
    edge = np.minimum(np.searchsorted(passed, place), len(size) - 1)
    origin = regions.end[edge] + (regions.start - regions.end)[edge] * (passed[edge] - place) / share[edge]
    ray, along = regions.crossings(origin, origin + inward[edge] * longest[owner], owner)
    across = np.ones(len(origin))
    np.minimum.at(across, ray, np.where(along > LEAVING, along, 1))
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
