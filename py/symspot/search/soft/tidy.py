"""A sketch redrawn in straight lines and arcs, to show the user what was understood."""

from collections.abc import Sequence

import numpy as np

from symspot.geometry.arrays import Points, bounds
from symspot.geometry.lines import TINY, distance_to_segments, simplified
from symspot.search.soft.strokes import steadied

WOBBLE = 0.04  # of a line's or an arc's extent: how far a hand strays from it
LEAST_WOBBLE = 0.014  # of the sketch's size
ARC_COST = 1.6  # in lines: an arc must explain more than a line to be chosen
ARC_STRICTNESS = 1.3  # an arc must fit this much better than a line, or a square would pass for a circle
SNAP = 0.06  # of the sketch's size: ends that are this near were meant to meet
FULL_TURN = 0.88 * 2 * np.pi  # radians: an arc this long was meant as a circle
OFF_ELLIPSE = 0.045  # the deviation of the radius in a hand's ellipse: a square has over twice this
HOPELESS = 3  # wobbles: where a stretch fits this badly, a longer one will fit no better
LEAST_ARC_POINTS = 5  # a circle fits fewer points by chance
SHORT = 4  # an end moves by no more than its part's span over this, so a circle or a short line stays as it is
ARC_POINTS = 32  # of the polyline that stands for an arc


def tidy(strokes: Sequence[Points]) -> list[Points]:
    """One polyline for each line (two points) and each arc of a sketch, in the sketch's own units."""
    lines = steadied(strokes)
    if not lines:
        return []
    x0, y0, x1, y1 = bounds(np.concatenate(lines))
    size = max(x1 - x0, y1 - y0)
    parts = [part for line in lines for part in _ellipse(line) or _parts(line, LEAST_WOBBLE * size)]
    return _once(_joined(parts, SNAP * size), SNAP * size / 2)


def _ellipse(line: Points) -> list[Points]:
    """The stroke as one ellipse, if it goes all the way round and is one."""
    z = line - line.mean()
    bearing = np.unwrap(np.angle(z))
    if len(z) < ARC_POINTS or not FULL_TURN < abs(bearing[-1] - bearing[0]) < 2 * FULL_TURN:
        return []
    # About its centre, an ellipse's 1 / r² has harmonics 0 and 2 alone. Harmonic 1 allows for a centre a little off.
    turns = np.append(bearing, np.linspace(0, 2 * np.pi, 2 * ARC_POINTS))[:, None] * np.arange(3)
    basis = np.hstack([np.cos(turns), np.sin(turns[:, 1:])])
    inverse_squares = basis @ np.linalg.lstsq(basis[: len(z)], 1 / np.maximum(np.abs(z), TINY) ** 2)[0]
    if inverse_squares.min() <= 0 or np.std(np.abs(z) * np.sqrt(inverse_squares[: len(z)])) > OFF_ELLIPSE:
        return []
    return [line.mean() + (np.exp(1j * turns[:, 1]) / np.sqrt(inverse_squares))[len(z) :]]


def _parts(line: Points, least_wobble: float) -> list[Points]:
    """The cheapest way to draw a stroke, by dynamic programming over its corners."""
    knots = np.flatnonzero(simplified(line, np.arange(len(line)) % (len(line) - 1) == 0, least_wobble))
    best: list[tuple[float, list[Points]]] = [(0.0, [])]
    for last in range(1, len(knots)):
        ways = []
        for first in reversed(range(last)):
            cost, part, misfit = _fitted(line[knots[first] : knots[last] + 1], least_wobble)
            ways.append((best[first][0] + cost + misfit**2, first, part))
            if misfit > HOPELESS:
                break
        cost, first, part = min(ways, key=lambda way: way[0])
        best.append((cost, [*best[first][1], part]))
    return best[-1][1]


def _fitted(points: Points, least_wobble: float) -> tuple[float, Points, float]:
    """The cost of a line or an arc through `points`, its polyline, and its misfit in wobbles."""
    middle = points.mean()
    z = points - middle
    wobble = max(2 * WOBBLE * float(np.abs(z).max()), least_wobble)
    off_line = float(distance_to_segments(z, z[:1], z[-1:]).max()) / wobble
    if off_line**2 > ARC_COST - 1 and len(z) >= LEAST_ARC_POINTS:
        # Kåsa's fit: |z|² = 2 Re(z c̄) + k is linear in the centre c.
        x, y, _ = np.linalg.lstsq(np.array([2 * z.real, 2 * z.imag, np.ones(len(z))]).T, np.abs(z) ** 2)[0]
        spokes = z - complex(x, y)
        radius, angles = np.abs(spokes).mean(), np.unwrap(np.angle(spokes))
        sweep = angles[-1] - angles[0]
        off_arc = float(np.abs(np.abs(spokes) - radius).max()) / wobble * ARC_STRICTNESS
        if ARC_COST + off_arc**2 < 1 + off_line**2:
            turns = angles[0] + np.linspace(0, 2 * np.pi if abs(sweep) > FULL_TURN else sweep, ARC_POINTS)
            return ARC_COST, middle + complex(x, y) + radius * np.exp(1j * turns), off_arc
    return 1, points[[0, -1]], off_line


def _joined(parts: list[Points], snap: float) -> list[Points]:
    """Close the gaps and trim the overshoots between ends that lie together."""
    ends = np.array([part[[0, -1]] for part in parts])
    spans = np.repeat(np.abs(ends[:, 1] - ends[:, 0]), 2)
    reach = np.minimum(snap, np.minimum(spans[:, None], spans) / SHORT)
    together = np.abs(ends.reshape(-1, 1) - ends.ravel()) <= reach
    shifts = (together @ ends.ravel() / together.sum(axis=1)).reshape(-1, 2) - ends
    return [part + np.linspace(head, tail, len(part)) for part, (head, tail) in zip(parts, shifts, strict=True)]


def _once(parts: list[Points], apart: float) -> list[Points]:
    """Leave out what only goes over a longer part again."""
    kept: list[Points] = []
    traces: list[Points] = []
    for part in sorted(parts, key=lambda part: -np.abs(np.diff(part)).sum()):
        trace = np.linspace(part[0], part[-1], ARC_POINTS) if len(part) == 2 else part
        if not any(np.abs(trace[:, None] - other).min(axis=1).max() < apart for other in traces):
            kept.append(part)
            traces.append(trace)
    return kept
