"""Straight segments and polylines, in bulk."""

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, batches, offsets_of, peaks, ranges, spread

TINY = 1e-300  # keeps a zero length from dividing
PAIRS_AT_ONCE = 100_000  # bounds the memory of comparing all with all


def distance_to_segments(points: Points, start: Points, end: Points) -> Floats:
    """From each point to the segment of the same index. The arrays broadcast."""
    along, offset = end - start, points - start
    share = (offset.real * along.real + offset.imag * along.imag) / (along.real**2 + along.imag**2 + TINY)
    offset = offset - along * np.where(share < 0, 0, np.where(share > 1, 1, share))
    distance: Floats = np.sqrt(offset.real**2 + offset.imag**2)
    return distance


def distance_to_any(points: Points, start: Points, end: Points) -> Floats:
    """From each point to the nearest of a few segments."""
    distance = np.zeros(len(points))
    for some in batches(np.full(len(points), len(start)), PAIRS_AT_ONCE):
        distance[some] = distance_to_segments(points[some, None], start, end).min(axis=1, initial=np.inf)
    return distance


def nearest_points(points: Points, others: Points) -> Ints:
    """For each point, the index of the nearest of a few others."""
    nearest = np.zeros(len(points), np.intp)
    for some in batches(np.full(len(points), len(others)), PAIRS_AT_ONCE):
        apart = (points[some, None].real - others.real) ** 2 + (points[some, None].imag - others.imag) ** 2
        nearest[some] = apart.argmin(axis=1)
    return nearest


def points_along(start: Points, end: Points, step: float) -> Points:
    """The middles of equal pieces of each segment, none longer than `step`."""
    counts = (np.abs(end - start) / step).astype(np.intp) + 1
    segment, rank = spread(counts)
    points: Points = start[segment] + ((end - start) / counts)[segment] * (rank + 0.5)
    return points


def simplified(points: Points, fixed: Bools, tolerance: float) -> Bools:
    """Which points to keep (Douglas and Peucker, 1973). `fixed` must hold both ends of every polyline."""
    keep = fixed.copy()
    keep[1:-1] |= distance_to_segments(points[1:-1], points[:-2], points[2:]) > 2 * tolerance  # saves most rounds
    kept = np.flatnonzero(keep)
    first, last = kept[:-1], kept[1:]
    while (wide := last - first > 1).any():
        first, last = first[wide], last[wide]
        span, inner = ranges(first + 1, last - first - 1)
        distance = distance_to_segments(points[inner], points[first][span], points[last][span])
        farthest = peaks(distance, offsets_of(last - first - 1))
        split = distance[farthest] > tolerance
        middle = inner[farthest[split]]
        keep[middle] = True
        first, last = np.concatenate([first[split], middle]), np.concatenate([middle, last[split]])
    return keep


def inside_box(start: Points, end: Points, low: complex, high: complex) -> tuple[Floats, Floats]:
    """The shares of each segment's length at which it enters and leaves a box. It misses where enter >= leave."""
    along = end - start + TINY * (1 + 1j)
    enter, leave = np.zeros(len(start)), np.ones(len(start))
    with np.errstate(over="ignore"):
        for at, step, least, most in (
            (start.real, along.real, low.real, high.real),
            (start.imag, along.imag, low.imag, high.imag),
        ):
            first, last = (np.where(step > 0, least, most) - at) / step, (np.where(step > 0, most, least) - at) / step
            enter, leave = np.where(first > enter, first, enter), np.where(last < leave, last, leave)
    return enter, leave


def boxes_of(start: Points, end: Points, starts: Ints) -> tuple[Points, Points]:
    """The low and high corners of each run of segments. Runs begin at `starts`, which ends with the total."""
    first, xs, ys = starts[:-1], (start.real, end.real), (start.imag, end.imag)
    low = np.minimum.reduceat(np.minimum(*xs), first) + 1j * np.minimum.reduceat(np.minimum(*ys), first)
    return low, np.maximum.reduceat(np.maximum(*xs), first) + 1j * np.maximum.reduceat(np.maximum(*ys), first)


def within(points: Points, low: complex | Points, high: complex | Points) -> Bools:
    x, y = points.real, points.imag
    return (x >= low.real) & (x <= high.real) & (y >= low.imag) & (y <= high.imag)
