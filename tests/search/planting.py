"""Drawings with symbols planted at known poses. A symbol is a list of polylines of complex points."""

import cmath
import itertools
import math

import numpy as np

import symspot


def line(*points):
    return np.array(points, complex)


def arc(centre, radius, first=0, last=360, facets=48):
    return centre + radius * np.exp(1j * np.radians(np.linspace(first, last, facets + 1)))


def rectangle(low, high):
    return line(low, complex(high.real, low.imag), high, complex(low.real, high.imag), low)


# No symmetry, so that every pose can be told from every other.
FLAG = [rectangle(0j, 40 + 30j), line(0, 25 + 30j), arc(40 + 15j, 8, -90, 90, 24)]
DOOR = [line(0, -40j), arc(0, 40, -90, 0, 12)]
SOCKET = [arc(0, 12, 180, 360, 24), line(-12, 12), line(-12j, -24j), line(-8 - 24j, 8 - 24j)]
RING = [arc(0, 15)]
LETTERS = {
    "L": [line(-4 - 7j, -4 + 7j, 5 + 7j)],
    "H": [line(-5 - 7j, -5 + 7j), line(5 - 7j, 5 + 7j), line(-5, 5)],
    "Z": [line(-5 - 7j, 5 - 7j, -5 + 7j, 5 + 7j)],
}


def placed(symbol, at, rotation=0, scale=1, mirrored=False):
    """Mirrored left to right, then turned anticlockwise as displayed."""
    turn = scale * cmath.exp(-1j * math.radians(rotation))
    return [at + turn * (-points.conj() if mirrored else points) for points in symbol]


def box_of(lines, margin=0.0):
    points = np.concatenate(lines)
    x, y = points.real, points.imag
    return x.min() - margin, y.min() - margin, x.max() + margin, y.max() + margin


def paths(lines, attributes=""):
    data = (" ".join(f"{z.real:.4f},{z.imag:.4f}" for z in points) for points in lines)
    return "".join(f'<path d="M{d}" {attributes}/>' for d in data)


def drawing(*parts):
    """Of symbols, and of strings of SVG."""
    body = "".join(part if isinstance(part, str) else paths(part) for part in parts)
    svg = f'<svg viewBox="-200 -200 2400 1400" fill="none" stroke="black" stroke-width="0.5">{body}</svg>'
    return symspot.read(svg.encode(), "planted.svg")


def search(plan, example, margin=2.0):
    return symspot.find(plan, symspot.Query.from_box(plan, box_of(example, margin)))


def which(matches, copies, status="match"):
    """For each match of this status, the index of the copy that it frames, or -1. Sorted."""
    boxes = np.array([box_of(copy) for copy in copies])
    sizes = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    found = []
    for match in matches:
        off = np.abs(boxes - match.box).max(axis=1) / sizes
        if match.status == status:
            found.append(int(off.argmin()) if off.min() < 0.1 else -1)
    return sorted(found)


def recut(lines, rng):
    """The same ink in other segments, in another order and direction."""
    cut = []
    for points in lines:
        for start, end in itertools.pairwise(points):
            middle = start + (end - start) * rng.uniform(0.2, 0.8)
            cut += [line(start, middle)[:: rng.choice([1, -1])], line(middle, end)[:: rng.choice([1, -1])]]
    return [cut[index] for index in rng.permutation(len(cut))]


def dashed(points, dash=4.0, gap=2.0):
    """A polyline, drawn dash by dash."""
    walked = np.append(0, np.cumsum(np.abs(np.diff(points))))
    starts = np.arange(0, walked[-1] - dash / 2, dash + gap)
    return [np.interp(np.linspace(start, start + dash, 5), walked, points) for start in starts]
