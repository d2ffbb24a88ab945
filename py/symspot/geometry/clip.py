"""The parts of lines and of filled areas that lie inside other areas."""

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points
from symspot.geometry.regions import Regions, cut
from symspot.geometry.shapes import Shapes

# Shares of a window's size. Windows are nudged so that no edge lies exactly on another, and probed far closer in.
NUDGE = 1e-7
PROBE = 1e-12
SLIVER = 10 * NUDGE  # no more than this comes of nudging
GOLDEN = (5**0.5 - 1) / 2  # its multiples fall in with no direction that a drawing uses


class Windows(Regions):
    """Areas to clip to."""

    def __init__(self, shapes: Shapes, even_odd: Bools) -> None:
        low, high = shapes.boxes
        self.size = np.nan_to_num(np.abs(high - low) + np.abs(low) / 10)
        rank = np.arange(len(shapes.points)) + len(shapes.points)  # equal windows must not be nudged alike
        nudged = shapes.points + NUDGE * np.repeat(self.size, shapes.sizes) * np.exp(2j * np.pi * GOLDEN * rank)
        first, last = shapes.path_starts[:-1], shapes.path_starts[1:] - 1
        nudged[last] = np.where(shapes.points[first] == shapes.points[last], nudged[first], nudged[last])
        super().__init__(Shapes(nudged, shapes.path_starts, shapes.shape_starts), even_odd)

    def clip_lines(self, shapes: Shapes, window: Ints, width: Floats) -> Shapes:
        """Each shape's lines inside its window. A line along the edge is kept while some of its width shows."""
        start, end, path = shapes.segments()
        start, end, source = cut(start, end, *self.crossings(start, end, window[shapes.path_owner[path]]))
        path = path[source]
        owner = shapes.path_owner[path]
        middle, window = (start + end) / 2, window[owner]
        inside = self.holds(middle, window)
        aside = _normals(start, end) * np.maximum(width[owner] / 2, SLIVER * self.size[window])
        for side in (aside, -aside):
            grazes = np.flatnonzero(~inside)
            inside[grazes] = self.holds(middle[grazes] + side[grazes], window[grazes])
        start, end, path = start[inside], end[inside], path[inside]
        heads = (np.diff(path, prepend=-1) != 0) | (start != np.roll(end, 1))
        line = np.cumsum(heads) - 1
        real = np.bincount(line, np.abs(end - start))[line] > SLIVER * self.size[window[inside]]
        return _linked(start[real], end[real], heads[real], owner[inside][real], len(shapes))

    def clip_fills(self, shapes: Shapes, window: Ints) -> Shapes:
        """Each shape's area inside its window. Winding numbers are kept, so its fill rule still applies."""
        areas = Regions(shapes, np.zeros(len(shapes), bool))
        start, end, source = cut(areas.start, areas.end, *self.crossings(areas.start, areas.end, window[areas.owner]))
        inside = self.holds((start + end) / 2, window[areas.owner[source]])
        rim_start, rim_end, rim_owner = self._rims(areas, shapes, window)
        start, end = np.append(start[inside], rim_start), np.append(end[inside], rim_end)
        owner = np.append(areas.owner[source[inside]], rim_owner)
        return closed_loops(start, end, owner, len(shapes))

    def _rims(self, areas: Regions, shapes: Shapes, window: Ints) -> tuple[Points, Points, Ints]:
        """The pieces of the windows' outlines that run through the shapes, once for each turn of a shape."""
        owner, edge = self.edges_near(*shapes.boxes, window)
        start, end = self.start[edge], self.end[edge]
        segment, along = areas.crossings(start, end, owner)
        own_segment, own_along = self.crossings(start, end, window[owner])
        start, end, source = cut(start, end, np.append(segment, own_segment), np.append(along, own_along))
        owner = owner[source]
        middle, aside = (start + end) / 2, _normals(start, end) * PROBE * self.size[window[owner]]
        facing = self.holds(middle + aside, window[owner]).astype(np.intp) - self.holds(middle - aside, window[owner])
        turns = facing * areas.winding(middle, owner)
        piece = np.repeat(np.arange(len(turns)), np.abs(turns))
        return np.where(turns > 0, start, end)[piece], np.where(turns > 0, end, start)[piece], owner[piece]


def _normals(start: Points, end: Points) -> Points:
    normals: Points = 1j * (end - start) / np.abs(end - start)
    return normals


def closed_loops(start: Points, end: Points, owner: Ints, count: int) -> Shapes:
    """`count` shapes from the segments of their outlines, given in any order."""
    order, heads = _loops(start, end, owner)
    return _linked(start[order], end[order], heads, owner[order], count).closed()


def _loops(start: Points, end: Points, owner: Ints) -> tuple[Ints, Bools]:
    """An order in which each segment begins where the last one ended, and which segments then begin a loop."""
    following = np.empty(len(start), np.intp)
    leaving = np.lexsort((start.real + GOLDEN * start.imag, owner))
    following[np.lexsort((end.real + GOLDEN * end.imag, owner))] = leaving
    unvisited, order, heads = following.tolist(), list[int](), np.zeros(len(start), bool)
    for segment in leaving.tolist():
        if unvisited[segment] >= 0:
            heads[len(order)] = True
        while (after := unvisited[segment]) >= 0:
            order.append(segment)
            unvisited[segment] = -1
            segment = after
    return np.array(order, np.intp), heads


def _linked(start: Points, end: Points, heads: Bools, owner: Ints, count: int) -> Shapes:
    """Shapes from segments in order, of which `heads` begin a path."""
    first = np.flatnonzero(heads)
    points = np.insert(end, first, start[first])
    return Shapes.of_paths(points, np.append(first + np.arange(len(first)), len(points)), owner[first], count)
