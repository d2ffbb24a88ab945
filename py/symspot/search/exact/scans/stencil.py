"""What a template would look like in a scan: where it has ink, where its edges run, and where it leaves paper."""

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, evenly, ordered, scattered
from symspot.geometry.fitting import small_moves
from symspot.geometry.lines import nearest_points
from symspot.geometry.pose import Poses
from symspot.search.exact.scans.pixels import ScanPixels
from symspot.search.exact.template import TOLERANCE, Template

INK_SAMPLES = 400
GRID_SAMPLES = 900  # over the template's window
EDGE_SAMPLES = 80
EDGE_SPACING = 0.04  # diameters
OWNER_SAMPLES = 300  # of the template's lines, among which each core finds its own
EDGE_STEPS = np.array([-1, 0, 1])  # grains across an edge, at which the scan is looked at to find it
EDGE_GAIN = 1.05  # grains that an edge has moved for each of those that changes
BURIED = 0.5  # the weight of an edge with ink all across it, which may be a neighbour's
ALMOST = 0.3  # how much a sample counts as missing if ink is within a grain of it
WIDE_GAPS = 0.9  # the quantile of the paper's clearance that must still be paper
BARELY = 0.85  # of the size at which it is
FEWEST_PENS, USUAL_PENS = 6.0, 12.0  # across a symbol in a scan


class Stencil:
    """Points in the template's frame. A pen is as wide at any size, so what they should meet depends on the pose."""

    def __init__(self, pixels: ScanPixels, template: Template, cores: Points) -> None:
        """`cores` are the example's, in that frame. Without any, its lines stand in for them."""
        self.pixels = pixels
        cores, kept, needed = _sorted_cores(template, cores)
        self.ink = evenly(cores[needed], INK_SAMPLES)

        low, high = template.window
        across, down = scattered(GRID_SAMPLES, 2)
        grid = low + (high - low).real * across + 1j * (high - low).imag * down
        core = nearest_points(grid, cores)
        clearance, inside = np.abs(grid - cores[core]), template.hull.depth(grid) > 0
        filled = inside & _beside_solid(template, cores)[core]
        self.paper, self.clearance = grid[inside & ~filled], clearance[inside & ~filled]

        # Smaller than this, a copy would be a blot, which any thick line is like. Its paper is asked for as if it had
        # the example's size in pens, so that to shrink gains nothing.
        gaps = ordered(np.append(self.clearance, TOLERANCE))
        legible = max(
            (pixels.pen / 2 + pixels.grain) / gaps[int(WIDE_GAPS * (len(gaps) - 1))], FEWEST_PENS * pixels.pen
        )
        self.usual_size = (
            pixels.grain / template.ink.grain if template.ink.traced else max(legible, USUAL_PENS * pixels.pen)
        )
        self.least_size = BARELY * min(legible, self.usual_size)

        # The way from a core to a point that has no nearer one crosses the ink's edge once.
        edge = np.flatnonzero(kept[core] & ~filled & (clearance > 0))
        edge = edge[np.argsort(-clearance[edge])]
        outward = (grid[edge] - cores[core[edge]]) / clearance[edge]
        chosen = evenly(_one_for_each_side(cores[core[edge]], outward), EDGE_SAMPLES)
        self.edge_cores, self.outward, self.room = cores[core[edge[chosen]]], outward[chosen], clearance[edge[chosen]]

    def refitted(self, poses: Poses) -> Poses:
        """The poses, moved so that the stencil's edges lie nearer to those of the scan's ink."""
        pen, grain, scale = self.pixels.pen, self.pixels.grain, poses.scale[:, None]
        cores, outward = poses(self.edge_cores), poses.turned(self.outward)
        inked = np.sum(
            [self.pixels.ink.holds(cores + outward * (pen / 2 + step * grain)) for step in EDGE_STEPS],
            axis=0,
            dtype=np.int8,
        )
        weights = (self.room * scale > pen / 2 + grain) * np.where(inked == len(EDGE_STEPS), BURIED, 1)
        moves = (inked - len(EDGE_STEPS) / 2) * (EDGE_GAIN * grain / scale)
        return poses.after(*small_moves(self.edge_cores, self.outward, moves, weights))

    def missing(self, poses: Poses, most: int = INK_SAMPLES) -> Floats:
        """The share of the stencil's ink that meets paper, judged by at `most` this many samples."""
        points = poses(evenly(self.ink, most))
        there = ALMOST * self.pixels.ink.holds(points).mean(axis=1)
        share: Floats = 1 - there - (1 - ALMOST) * self.pixels.near_ink.holds(points).mean(axis=1)
        return share

    def inked_paper(self, poses: Poses, most: int = GRID_SAMPLES) -> Floats:
        """The share of the paper inside the symbol that meets ink, judged by at `most` this many samples."""
        some = evenly(np.arange(len(self.paper)), most)
        return _share(self.pixels.ink.holds(poses(self.paper[some])), self._clear(poses, self.clearance[some]))

    def lost_edges(self, poses: Poses) -> Floats:
        """The share of the stencil's edges that do not part ink from paper."""
        pen, grain, holds = self.pixels.pen, self.pixels.grain, self.pixels.ink.holds
        cores, outward = poses(self.edge_cores), poses.turned(self.outward)
        lost = holds(cores + outward * (pen / 2 + grain)) | ~holds(cores + outward * (pen / 2 - grain))
        return _share(lost, self._clear(poses, self.room))

    def _clear(self, poses: Poses, clearance: Floats) -> Bools:
        """(poses, points): whether points this far from any core should be paper."""
        return clearance * np.maximum(poses.scale, self.usual_size)[:, None] > self.pixels.pen / 2 + self.pixels.grain


def _sorted_cores(template: Template, cores: Points) -> tuple[Points, Bools, Bools]:
    """The cores, which of them belong to a kept part, and which of those a copy must have."""
    kept = template.weights > 0
    if not len(cores):
        unbroken = kept & ~template.ink.dashed[template.segment]
        return template.points, kept, unbroken if unbroken.any() else kept
    some = evenly(np.arange(len(kept)), OWNER_SAMPLES)
    # Outside the symbol's outline, a blot is as likely to be the wall that it touches.
    kept = kept[some][nearest_points(cores, template.points[some])] & (template.hull.depth(cores) > -template.ink.grain)
    return (cores, kept, kept) if kept.any() else _sorted_cores(template, cores[:0])


def _beside_solid(template: Template, cores: Points) -> Bools:
    """For each core, whether the inside next to it may be filled although the stencil has no cores there."""
    return template.ink.solid[template.segment] if cores is template.points else np.zeros(len(cores), bool)


def _one_for_each_side(cores: Points, outward: Points) -> Ints:
    """The first index for each stretch of line and each way to face."""
    cell, way = np.rint(cores / EDGE_SPACING), np.rint(np.angle(outward) / (np.pi / 2)) % 4
    return np.unique((cell.real / EDGE_SPACING * 2 + cell.imag) * 4 + way, return_index=True)[1]


def _share(some: Bools, of: Bools) -> Floats:
    share: Floats = (some & of).sum(axis=1) / np.maximum(of.sum(axis=1), 1)
    return share
