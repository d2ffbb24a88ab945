"""The attributed graph of definitions 1 to 3. Its nodes are segments, and also arcs, which section 5 asks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, offsets_of, point_sums, ranges, spread, sums
from symspot.geometry.lines import TINY, distance_to_segments
from symspot.ink.primitives import Primitives

# The edge labels of definition 2, and two for arcs.
LABELS = "01LTPJC"
NONE, ADJACENT, CORNER, PERPENDICULAR, PARALLEL, JOINED, CENTRED = range(len(LABELS))

ANGLE_TOLERANCE = np.radians(13)  # for L, T and P; leaves 15 degrees, the least that is drawn on purpose, outside
GAP_TOLERANCE = 0.08  # of the graph's size: an end this near to another node is adjacent to it
CENTRE_TOLERANCE = 0.2  # of an arc's radius, for C


@dataclass(frozen=True, eq=False)
class Graphs:
    """Many complete graphs at once. Graph `g` has the nodes `starts[g]` up to `starts[g + 1]`, and at least one."""

    nodes: Primitives
    starts: Ints

    @classmethod
    def of(cls, parts: Sequence[Primitives]) -> "Graphs":
        columns = (np.concatenate([getattr(p, name) for p in parts]) for name in ("start", "end", "sweep", "centre"))
        return cls(Primitives(*columns), offsets_of(np.array([len(part) for part in parts])))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def owner(self) -> Ints:
        """The graph of each node."""
        return spread(np.diff(self.starts))[0]

    @cached_property
    def polar(self) -> tuple[Floats, Floats]:
        """The node labels of definition 2: each segment's direction theta, from 0 up to pi, and its length rho."""
        return np.angle(self.nodes.end - self.nodes.start) % np.pi, self.nodes.lengths

    @cached_property
    def middles(self) -> Points:
        """Each node's centre of mass."""
        nodes = self.nodes
        bulge = (nodes.end - nodes.start) / (1j * np.where(nodes.sweep == 0, 1, nodes.sweep))
        return nodes.centre + np.where(nodes.sweep == 0, 0, bulge)

    @cached_property
    def sizes(self) -> Floats:
        """Each graph's diameter of gyration: a measure of size that no turn changes."""
        nodes, owner = self.nodes, self.owner
        total = sums(owner, nodes.lengths) + TINY
        centre = (point_sums(owner, nodes.lengths * self.middles) / total)[owner]
        own = np.where(
            nodes.sweep == 0, nodes.radius**2 / 3, nodes.radius**2 - np.abs(self.middles - nodes.centre) ** 2
        )
        moment = sums(owner, nodes.lengths * (np.abs(self.middles - centre) ** 2 + np.abs(own)))
        sizes: Floats = 2 * np.sqrt(moment / total) + TINY
        return sizes

    @cached_property
    def edges(self) -> tuple[Ints, Ints]:
        """Every pair of nodes of one graph, once."""
        after = np.arange(1, len(self.nodes) + 1)
        return ranges(after, self.starts[1:][self.owner] - after)

    @cached_property
    def labels(self) -> Ints:
        """The label of each edge, as an index into LABELS."""
        one, other = self.edges
        theta, curved = self.polar[0], self.nodes.sweep != 0
        from_square = np.abs(np.abs(theta[one] - theta[other]) - np.pi / 2)
        adjacent = self._adjacent(one, other)
        labels = adjacent * ADJACENT
        square = from_square <= ANGLE_TOLERANCE
        labels[square] = np.where(adjacent[square], CORNER, PERPENDICULAR)
        labels[from_square >= np.pi / 2 - ANGLE_TOLERANCE] = PARALLEL

        arcs = np.flatnonzero(curved[one] | curved[other])
        centred = self._centred(one[arcs], other[arcs]) | self._centred(other[arcs], one[arcs])
        labels[arcs] = np.where(centred, CENTRED, adjacent[arcs] * JOINED)
        return labels

    def matrix(self) -> list[str]:
        """The adjacency matrix of definition 3, a string to a row, with "s" on the diagonal."""
        cells = np.full((len(self.nodes),) * 2, "0")
        cells[self.edges] = cells[self.edges[::-1]] = np.array(list(LABELS))[self.labels]
        np.fill_diagonal(cells, "s")
        return ["".join(row) for row in cells]

    def _adjacent(self, one: Ints, other: Ints) -> Bools:
        """Whether an end of either node lies on the other."""
        nodes, gap = self.nodes, (GAP_TOLERANCE * self.sizes)[self.owner]
        reach = np.minimum(nodes.lengths / 2, 2 * nodes.radius) + gap / 2
        adjacent: Bools = np.abs(self.middles[one] - self.middles[other]) <= reach[one] + reach[other]
        one, other = one[adjacent], other[adjacent]
        adjacent[adjacent] = np.minimum(self._gap(one, other), self._gap(other, one)) <= gap[one]
        return adjacent

    def _gap(self, one: Ints, other: Ints) -> Floats:
        """From the nearer end of `one` to `other`. A circle has no end."""
        nodes = self.nodes
        tips = np.array([nodes.start[one], nodes.end[one]])
        gaps = distance_to_segments(tips, nodes.start[other], nodes.end[other])
        curved = nodes.sweep[other] != 0
        gaps[:, curved] = _distance_to_arcs(tips[:, curved], nodes[other[curved]])
        return np.where(is_circle(nodes)[one], np.inf, np.minimum(*gaps))

    def _centred(self, arc: Ints, other: Ints) -> Bools:
        """Whether `arc` is one, drawn about the other's centre or about an end of it, as a door's swing is."""
        nodes = self.nodes
        centre = nodes.centre[arc]
        ends = np.minimum(np.abs(nodes.start[other] - centre), np.abs(nodes.end[other] - centre))
        off = np.minimum(np.abs(nodes.centre[other] - centre), np.where(nodes.sweep[other] == 0, ends, np.inf))
        centred: Bools = (nodes.sweep[arc] != 0) & (off <= CENTRE_TOLERANCE * nodes.radius[arc])
        return centred


def is_circle(nodes: Primitives) -> Bools:
    closed: Bools = np.abs(nodes.sweep) >= 2 * np.pi - ANGLE_TOLERANCE
    return closed


def _distance_to_arcs(points: Points, arcs: Primitives) -> Floats:
    offset, bisector = points - arcs.centre, (arcs.start - arcs.centre) * np.exp(0.5j * arcs.sweep)
    facing = (offset * bisector.conj()).real >= np.abs(offset) * arcs.radius * np.cos(arcs.sweep / 2)
    ends = np.minimum(np.abs(points - arcs.start), np.abs(points - arcs.end))
    return np.where(facing, np.abs(np.abs(offset) - arcs.radius), ends)
