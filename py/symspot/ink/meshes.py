"""Areas that a plotter has cut into triangles, joined again.

The boxes of long thin triangles all overlap, so laying every edge against every triangle would take quadratic time.
"""

import numpy as np

from symspot.geometry.arrays import Bools, Ints, Points, components
from symspot.geometry.clip import closed_loops
from symspot.geometry.shapes import Shapes

FEWEST = 50  # triangles in a mesh. A smaller one costs less to leave as it is.


def joined_meshes(shapes: Shapes, even_odd: Bools, paint: Ints) -> tuple[Ints, Shapes]:
    """The shapes that belong to meshes, and what to put in their places.

    Triangles are joined where they share an edge and a number in `paint`. The first shape of a mesh gets its whole
    outline, to be filled by the nonzero rule, and the others get nothing.
    """
    shapes = shapes.closed()
    owner, count = shapes.path_owner, len(shapes)
    paths, sense = np.diff(shapes.shape_starts), np.sign(shapes.areas)
    # In one shape, a triangle may be a hole in another.
    all_add_up = ~even_odd & (np.abs(np.bincount(owner, sense, count)) == np.bincount(owner, sense != 0, count))
    triangles = (np.bincount(owner, np.diff(shapes.path_starts) == 4, count) == paths) & ((paths == 1) | all_add_up)
    path = np.flatnonzero(triangles[owner])
    corners = shapes.points[shapes.path_starts[path, None] + np.arange(4)]
    corners = np.where(sense[path, None] < 0, corners[:, ::-1], corners)
    start, end, shape = corners[:, :3].ravel(), corners[:, 1:].ravel(), np.repeat(owner[path], 3)

    one, other = _shared(start, end, paint[shape])
    mesh = components(count, shape[one], shape[other])
    large = np.bincount(mesh, paths * triangles, count)[mesh] >= FEWEST
    outer = large[shape] & (start != end)
    outer[one] = outer[other] = False
    members = np.flatnonzero(large)
    return members, closed_loops(start[outer], end[outer], mesh[shape[outer]], count)[members]


def _shared(start: Points, end: Points, group: Ints) -> tuple[Ints, Ints]:
    """Pairs of segments of one group that run between the same points in opposite ways. None is in two pairs."""
    low, high = np.minimum(start, end), np.maximum(start, end)
    order = np.lexsort((start == low, high.imag, high.real, low.imag, low.real, group))
    one, other = order[:-1], order[1:]
    opposite = (start[one] == end[other]) & (end[one] == start[other]) & (start[one] != end[one])
    opposite &= group[one] == group[other]
    return one[opposite], other[opposite]
