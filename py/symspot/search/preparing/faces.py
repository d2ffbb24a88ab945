"""Faces: the patches of paper that traced lines enclose, as anchors.

In a scan, corners wander and lines run together, but the paper between them keeps its shape.
"""

import numpy as np

from symspot.geometry.arrays import components, point_sums, runs_of, sums
from symspot.geometry.joining import nodes_of
from symspot.ink.segments import Ink
from symspot.ink.strokes import SAME_NODE
from symspot.search.preparing.anchors import Anchors

SMALLEST = 25  # square grains: a smaller hole is a flaw in a line


def faces_of(ink: Ink) -> Anchors:
    """By the moments of their areas, with plumpness for `winding`. The outline of each figure counts as one too.

    Lines must be cut where they meet, as traced ones are.
    """
    tail = np.stack([ink.start, ink.end], axis=1).ravel()
    edge = np.arange(len(tail))  # each segment in both directions
    head, node = tail[edge ^ 1], nodes_of(tail, SAME_NODE * ink.grain)
    around = np.lexsort((np.angle(head - tail), node))
    starts = runs_of(node[around])
    following = np.roll(around, -1)
    following[starts[1:] - 1] = around[starts[:-1]]
    face = components(len(edge), around ^ 1, following)

    # Green's theorem, over the triangles from one corner of each face.
    p, q = tail - tail[face], head - tail[face]
    triangle = (p.conj() * q).imag / 2
    area = sums(face, triangle, len(edge))
    kept = np.flatnonzero(np.abs(area) > SMALLEST * ink.grain**2)
    centre, spread, lean = (
        point_sums(face, moment * triangle)[kept] / area[kept]
        for moment in ((p + q) / 3, (p * p.conj() + p * q.conj() + q * q.conj()) / 6, (p * p + p * q + q * q) / 6)
    )
    spread, lean = np.abs(spread.real - np.abs(centre) ** 2), lean - centre**2
    size = np.sqrt(3 * spread)
    axis = size * np.exp(0.5j * np.angle(lean))
    faces = Anchors(centre + tail[kept], axis, size, np.abs(lean) / spread, np.sqrt(np.abs(area[kept])) / size)
    return faces[size.argsort()]
