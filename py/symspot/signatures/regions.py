"""Regions of interest (section 3): windows that may frame a symbol, and the signature of each."""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Floats, Ints, Points, batches, components, offsets_of, point_sums, ranges, sums
from symspot.geometry.index import SegmentIndex
from symspot.geometry.joining import nodes_of
from symspot.ink.primitives import Primitives
from symspot.signatures.graph import Graphs
from symspot.signatures.signature import FEATURES, MOST_NODES, signatures
from symspot.steps import Progress, Steps

CONTRACTION = 0.06  # the paper's thr, here of the median node's length
SAMPLING = 0.12  # the m of equation 4, likewise: the paper gives it in pixels
COARSENESS = (1, 4)  # times both: a sheet has symbols of many sizes, and the second joins their loose parts
HOPS = 2  # the paper takes one step to the adjacent segments; a second gets round a rounded or chamfered corner
LONGEST_ASPECT = 8.0  # anything thinner is a wall or a wire
LARGEST_AREA = 0.25  # of the whole drawing's box, unless that is a symbol itself
MARGIN = 0.03  # of a window's longer side: what may stick out of it
WINDOWS_AT_ONCE, PAIRS_AT_ONCE = 1500, 150_000  # each is about a tenth of a second in the browser


@dataclass(frozen=True, eq=False)
class Regions:
    boxes: Floats  # (regions, 4), y down
    signatures: Floats  # (regions, features)

    def __len__(self) -> int:
        return len(self.boxes)


def regions_steps(nodes: Primitives) -> Steps[Regions]:
    if not len(nodes):
        return Regions(np.empty((0, 4)), np.empty((0, len(FEATURES))))
    extents = _extents(nodes)
    frames = _filtered(np.concatenate([windows(nodes, extents, times) for times in COARSENESS]), extents)
    middles = ((extents[:, :2] - extents[:, 2:]) / 2).view(complex).ravel()
    index = SegmentIndex(middles, middles)
    boxes, found = [np.empty((0, 4))], [np.empty((0, len(FEATURES)))]
    known: dict[complex, Floats] = {}
    for first in range(0, len(frames), WINDOWS_AT_ONCE):
        progress = Progress("Computing signatures", first / len(frames))
        yield progress
        batch = frames[first : first + WINDOWS_AT_ONCE]
        window, node = _contents(batch, extents, index)
        counts = np.bincount(window, minlength=len(batch))
        kept = (counts >= 2) & (counts <= MOST_NODES)
        if kept.any():
            graphs = Graphs(nodes[node[kept[window]]], offsets_of(counts[kept]))
            boxes.append(batch[kept] * [1, 1, -1, -1])
            found.append((yield from _once_each(graphs, known, progress)))
    return Regions(np.concatenate(boxes), np.concatenate(found))


def low_resolution(nodes: Primitives, coarseness: float = 1) -> tuple[Points, Points]:
    """Each node's ends after the contraction by distance, and after equation 4: figures 4b and 4c, as (2, nodes)."""
    unit = coarseness * float(np.median(nodes.lengths))
    ends = np.concatenate([nodes.start, nodes.end])
    vertex = nodes_of(ends, CONTRACTION * unit)
    contracted = (point_sums(vertex, ends)[vertex] / np.bincount(vertex)[vertex]).reshape(2, -1)
    m = SAMPLING * unit
    return contracted, m * np.round(contracted / m)  # equation 4


def windows(nodes: Primitives, extents: Floats, coarseness: float) -> Floats:
    """Each node proposes the extent of itself and its neighbours, and each connected figure proposes its own."""
    vertices, vertex = np.unique(low_resolution(nodes, coarseness)[1], return_inverse=True)
    one, other = vertex.reshape(2, -1)

    def united(group: Ints, members: Floats) -> Floats:
        union = np.full((4, len(vertices)), np.inf)
        for side, edges in zip(union, members.T, strict=True):
            np.minimum.at(side, group, edges)
        return union.T

    proposed = [extents]
    for _ in range(HOPS):
        around = np.minimum(united(one, proposed[-1]), united(other, proposed[-1]))
        proposed.append(np.minimum(around[one], around[other]))
    figure = components(len(vertices), one, other)[one]
    return np.concatenate([*proposed[1:], united(figure, extents)[np.unique(figure)]])


def _extents(nodes: Primitives) -> Floats:
    """Each node's left, top, minus right and minus bottom, so that the union of extents is their minimum."""
    sides = []
    bisector = (nodes.start - nodes.centre) * np.exp(0.5j * nodes.sweep)
    for inward in (1, -1j, -1, 1j):
        bulges = (nodes.sweep != 0) & (-(bisector * inward).real >= nodes.radius * np.cos(nodes.sweep / 2))
        ends = np.minimum((nodes.start * inward).real, (nodes.end * inward).real)
        sides.append(np.where(bulges, (nodes.centre * inward).real - nodes.radius, ends))
    return np.column_stack(sides)


def _filtered(frames: Floats, extents: Floats) -> Floats:
    """The filter of area and aspect ratio, and each window once."""
    width, height = -(frames[:, :2] + frames[:, 2:]).T
    left, top, right, bottom = extents.min(axis=0)
    small = (width * height <= LARGEST_AREA * (left + right) * (top + bottom)) | (len(extents) <= MOST_NODES)
    frames = frames[small & (np.maximum(width, height) < LONGEST_ASPECT * np.minimum(width, height))]
    keys = (frames * np.sqrt([2, 3, 5, 7])).sum(axis=1)  # sorting whole rows is far slower
    distinct: Floats = frames[np.unique(keys, return_index=True)[1]]
    return distinct


def _contents(frames: Floats, extents: Floats, middles: SegmentIndex) -> tuple[Ints, Ints]:
    """Pairs (window, node) for the nodes that lie wholly in a window."""
    wider = frames + MARGIN * (frames[:, :2] + frames[:, 2:]).min(axis=1, keepdims=True)
    window, node = middles.in_boxes(wider[:, 0] + 1j * wider[:, 1], -wider[:, 2] - 1j * wider[:, 3])
    inside = (extents[node] >= wider[window]).all(axis=1)
    return window[inside], node[inside]


def _once_each(graphs: Graphs, known: dict[complex, Floats], progress: Progress) -> Steps[Floats]:
    """The graphs' signatures. Drawings repeat themselves, so graphs of equal ink, size and nodes share the work."""
    counts = np.diff(graphs.starts)
    ink, size = (np.round(np.log(z), 3) for z in (sums(graphs.owner, graphs.nodes.lengths), graphs.sizes))
    keys = (ink + 1000 * counts + 1j * size).tolist()
    new = np.array(list({key: n for n, key in enumerate(keys) if key not in known}.values()), np.intp)
    for batch in batches(counts[new] ** 2 / 2, PAIRS_AT_ONCE):
        some = new[batch]
        part = Graphs(graphs.nodes[ranges(graphs.starts[some], counts[some])[1]], offsets_of(counts[some]))
        known.update(zip((keys[n] for n in some), signatures(part), strict=True))
        yield progress
    return np.array([known[key] for key in keys])
