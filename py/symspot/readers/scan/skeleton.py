"""The centre lines of ink, as paths with a point for each pixel."""

from dataclasses import dataclass

import numpy as np

from symspot.geometry import bitmap
from symspot.geometry.arrays import Bools, Floats, Ints, Points, components
from symspot.geometry.bitmap import Bitmap
from symspot.geometry.joining import walk
from symspot.steps import Progress, Steps

WIDEST_LINE = 1.7  # pens; wider ink is a solid area, or lines that have run together, and is traced by its edge
LONGEST_JUNCTION = 4.0  # pens
RIM = 0.85  # pens; what is left of wide ink. A little thin, since the edge of one-bit ink is ragged.
SOLID = 4.0  # pens; ink this wide is taken for a filled area
SPECK = 1.2  # pens; a mark on its own that is shorter than this is dirt
SMALLEST_DOT = 4  # pixels
SPUR = 1  # pixels by which a bump on a line's edge sticks out


@dataclass(frozen=True)
class Skeleton:
    """Path `i` runs through the nodes `nodes[starts[i]:starts[i + 1]]`. Paths meet in shared nodes at their ends."""

    pen: float  # the usual width of a line, in pixels
    nodes: Ints
    starts: Ints
    place: Points  # of each node, in pixels from the image's top left corner
    width: Floats  # of the ink across each node, in pixels
    solid: Bools  # whether each node is on the edge of a filled area
    dots: Ints  # a node in each round mark that has no length but is too large for dirt


def skeleton_steps(mask: Bools, pen: float) -> Steps[Skeleton]:
    reach = round(WIDEST_LINE * pen) + 2
    margin = 8 * (reach // 8 + 1)
    ink = bitmap.mended(bitmap.packed(mask, margin))
    yield Progress("Finding lines")
    solid = _core(ink, SOLID * pen)
    ink &= ~(yield from _hollow_steps(ink, pen))
    lines = ink
    for _ in range(reach // 2 + 2):
        yield Progress("Finding lines")
        lines = bitmap.thinner(lines)
    pixels, stride = bitmap.set_pixels(lines), bitmap.WORD * ink.shape[1]
    yield Progress("Following lines")
    edges = _neighbours(lines, pixels, stride)
    kept = _unspurred(edges.ravel(), _depths(ink, pixels, reach // 2), round(SPECK * pen) - 1)
    yield Progress("Following lines")
    nodes, starts = _paths(edges[kept].ravel())
    yield Progress("Following lines")
    shift, width = _cross_sections(bitmap.unpacked(ink).ravel(), pixels, stride, reach)
    row, column = np.divmod(pixels, stride)
    place = column + 1j * row + shift + (0.5 - margin) * (1 + 1j)
    beside_solid = bitmap.are_set(bitmap.grown(solid, round(SOLID * pen / 2) + 1), pixels)
    stub = components(len(pixels), *edges[~kept].T)
    alone = np.bincount(stub[nodes], minlength=len(pixels)) == 0
    wide = np.flatnonzero(alone[stub] & (width >= max(SPECK * pen, SMALLEST_DOT)))
    dots = wide[np.unique(stub[wide], return_index=True)[1]]
    return Skeleton(pen, nodes, starts, place, width, beside_solid, dots)


def _core(ink: Bitmap, width: float) -> Bitmap:
    """The middle of ink that is at least about `width` wide."""
    return bitmap.shrunk(ink, round((width - 1) / 2))


def _hollow_steps(ink: Bitmap, pen: float) -> Steps[Bitmap]:
    """What to take out of wide ink, to leave a rim of one pen's width: the line that would have drawn its edge."""
    rim = round(RIM * pen)
    depth = max(rim, round((WIDEST_LINE * pen - 1) / 2))
    core = bitmap.shrunk(ink, depth)
    # Where lines only meet, the core is short and shallow. That is a junction, not an area.
    length = round(LONGEST_JUNCTION * pen)
    area = bitmap.long_runs(core, length) | bitmap.shrunk(core, 2)
    for _ in range(length):
        yield Progress("Finding areas")
        area = bitmap.grown(area, 2) & core
    return bitmap.grown(area, depth - rim)


def _neighbours(lines: Bitmap, pixels: Ints, stride: int) -> Ints:
    """Pairs of touching pixels. A diagonal is left out where two straight steps make it."""
    west, east, south = (bitmap.are_set(lines, pixels + step) for step in (-1, 1, stride))
    south_west = bitmap.are_set(lines, pixels + stride - 1) & ~west & ~south
    south_east = bitmap.are_set(lines, pixels + stride + 1) & ~east & ~south
    level = np.flatnonzero(east)
    one, other = [level], [level + 1]
    for step, touching in ((stride - 1, south_west), (stride, south), (stride + 1, south_east)):
        one.append(np.flatnonzero(touching))
        other.append(np.searchsorted(pixels, pixels[touching] + step))
    return np.stack([np.concatenate(one), np.concatenate(other)], axis=1)


def _partners(node: Ints) -> Ints:
    """For each end of an edge, as in `geometry.joining`, the one other end at its node, or -1."""
    ends = np.arange(len(node))
    both = np.bincount(node, ends).astype(np.intp)  # of two ends, their sum less the one is the other
    return np.where(np.bincount(node)[node] == 2, both[node] - ends, -1)


def _paths(node: Ints) -> tuple[Ints, Ints]:
    """The nodes along each path from one junction or tip to the next, and where each path starts among them."""
    entered, starts = walk(_partners(node), np.zeros(len(node)))
    return np.insert(node[entered], starts[1:], node[entered[starts[1:] - 1] ^ 1]), starts + np.arange(len(starts))


def _depths(ink: Bitmap, pixels: Ints, deepest: int) -> Ints:
    """How many steps each pixel is from paper."""
    depth = np.ones(len(pixels), np.intp)
    for _ in range(deepest):
        ink = bitmap.shrunk(ink, 1)
        depth += bitmap.are_set(ink, pixels)
    return depth


def _unspurred(node: Ints, depth: Ints, speck: int) -> Bools:
    """The edges that are neither on a branch that barely leaves the ink at its root, nor on a speck."""
    onward = np.append(_partners(node).reshape(-1, 2)[:, ::-1], -1)  # so that a walk that has ended stays at -1
    is_tip = np.bincount(node, minlength=len(depth)) == 1
    steps = [np.flatnonzero(is_tip[node])]
    for _ in range(max(speck, depth.max(initial=0) + SPUR)):
        steps.append(onward[steps[-1]])
    walks = np.stack(steps)
    length = (walks >= 0).sum(axis=0)
    root = node[walks[length - 1, np.arange(len(length))] ^ 1]
    spurs = walks[:, length <= np.where(is_tip[root], speck, depth[root] + SPUR)]
    kept = np.ones(len(node) // 2, bool)
    kept[spurs[spurs >= 0] >> 1] = False
    return kept


def _cross_sections(ink: Bools, pixels: Ints, stride: int, reach: int) -> tuple[Points, Floats]:
    """The step from each pixel to the middle of the shorter run of ink through it, and the length of that run."""

    def run(step: int) -> Ints:
        length, going = np.zeros(len(pixels), np.int8), np.flatnonzero(ink[pixels + step])
        for distance in range(1, reach):
            length[going] = distance
            going = going[ink[pixels[going] + (distance + 1) * step]]
        return length

    west, east, north, south = run(-1), run(1), run(-stride), run(stride)
    upright = west + east <= north + south
    width = np.where(upright, west + east, north + south) + 1.0
    shift = np.where(upright, (east - west) * 0.5, (south - north) * 0.5j)
    return np.where((width < reach) & (np.abs(shift) <= 1), shift, 0), width  # thinning is never further out
