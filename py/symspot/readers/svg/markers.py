"""The markers at the vertices of a path."""

import cmath
import functools
from typing import NamedTuple

import numpy as np

from symspot.geometry.affine import Affine
from symspot.readers.curves import ARC, CUBIC, MOVE
from symspot.readers.svg import values
from symspot.readers.svg.context import Context, Visit, Work
from symspot.readers.svg.document import Document
from symspot.readers.svg.pathdata import parse_paths
from symspot.readers.svg.style import MARKERS, Cascade

DEFAULT_SIZE = 3  # of a marker, in its own units


class Vertex(NamedTuple):
    point: complex
    angle: float  # of the path there, in radians


def markers_on(data: str, context: Context, document: Document, cascade: Cascade) -> Work:
    vertices, units = _vertices(data), context.units
    for role, chosen in zip(MARKERS, (vertices[:1], vertices[1:-1], vertices[-1:]), strict=True):
        marker = document.named(context.style.get(role, ""))
        if marker is None or marker.tag != "marker" or marker in context.within:
            continue
        get = marker.get
        size = complex(units.x(get("markerWidth"), DEFAULT_SIZE), units.y(get("markerHeight"), DEFAULT_SIZE))
        if size.real <= 0 or size.imag <= 0:
            continue
        scale = 1 if get("markerUnits") == "userSpaceOnUse" else units.diagonal(context.style.get("stroke-width"), 1)
        fit = values.fitted(values.view_box(get("viewBox")), size, get("preserveAspectRatio"))
        anchor = fit(complex(units.x(get("refX")), units.y(get("refY"))))
        orient = get("orient", "0")
        reversed_ = orient == "auto-start-reverse" and role == "marker-start"
        inside = context.inside(marker, cascade.in_place(marker), len(chosen))._replace(user=context.style)
        for point, angle in chosen:
            across = cmath.rect(scale, angle + reversed_ * np.pi if "auto" in orient else values.radians(orient))
            yield Visit(
                marker, inside.moved(Affine(across, across * 1j, point - across * anchor)).viewing(marker, size)
            )


@functools.lru_cache(maxsize=256)
def _vertices(data: str) -> list[Vertex]:
    """The angle at each is halfway between the path's directions as it arrives and as it leaves."""
    curves, closes, _ = parse_paths([data])
    start, end, moves = curves.start, curves.end, curves.verb == MOVE
    leaving, arriving = end - start, end - start
    for tangent, handles in (
        (leaving, (curves.second - start, curves.first - start)),
        (arriving, (end - curves.first, end - curves.second)),
    ):
        for handle in handles:
            np.copyto(tangent, handle, where=(curves.verb == CUBIC) & (handle != 0))
    arc = curves.verb == ARC
    sweep, radius, tangent = curves.sweep[arc], (start - curves.first)[arc], curves.second[arc]
    leaving[arc], arriving[arc] = (
        np.sign(sweep) * tangent,
        np.sign(sweep) * (tangent * np.cos(sweep) - radius * np.sin(sweep)),
    )
    leaving[moves] = arriving[moves] = 0
    leaving = np.roll(leaving, -1)
    head = np.maximum.accumulate(np.where(moves, np.arange(len(moves)), 0))
    leaving[closes], arriving[head[closes]] = leaving[head[closes]], arriving[closes]
    before = np.angle(np.where(arriving == 0, leaving, arriving))
    after = np.angle(np.where(leaving == 0, arriving, leaving))
    turn = (after - before + np.pi) % (2 * np.pi) - np.pi
    angles = np.nan_to_num(before + turn / 2)
    return list(map(Vertex, end.tolist(), angles.tolist()))
