"""What a template would look like in a scan: where it has ink, where its edges run, and where it leaves paper."""

from typing import NamedTuple

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, evenly, ordered, scattered
from symspot.geometry.fitting import small_moves
from symspot.geometry.lines import nearest_points
from symspot.geometry.pose import Poses
from symspot.search.exact.scans.pixels import ScanPixels
from symspot.search.exact.template import TOLERANCE, Template

INK_SAMPLES = 400  # at most: enough to measure a share of the ink to a percent or so
GRID_SAMPLES = 900  # over the template's window
EDGE_SAMPLES = 80  # at most: plenty for the four numbers of a pose
EDGE_SPACING = 0.04  # diameters between them, along a line
OWNER_SAMPLES = 300  # of the template's lines, among which each core finds its own
EDGE_STEPS = np.array([-1, 0, 1])  # grains across an edge, at which the scan is looked at to find it
EDGE_GAIN = 1.05  # grains that an edge has moved for each of those that changes
BURIED = 0.5  # the weight of an edge with ink all across it, which may be a neighbour's
ALMOST = 0.3  # how much a sample counts as missing if ink is within a grain of it
WIDE_GAPS = 0.9  # the quantile of the paper's clearance that must still be paper
BARELY = 0.85  # of the size at which those gaps just show: a copy may be a little smaller still
FEWEST_PENS, USUAL_PENS = 6.0, 12.0  # across a symbol in a scan


class Edges(NamedTuple):
    """Places at which the ink's edge is looked for, half a pen from a core."""

    cores: Points
    outward: Points  # unit vectors across the edge
    room: Floats  # how far that way no other core is nearer


class Stencil:
    """Points in the template's frame. A pen is as wide at any size, so what they should meet depends on the pose.

    A core is a point through which the middle of the pen passed, and a point's clearance is its distance from the
    nearest. `ink` should meet ink, and `paper` should meet paper wherever its `clearance` is more than the pen covers.
    """

    def __init__(self, pixels: ScanPixels, template: Template, cores: Points) -> None:
        """`cores` are the example's, in that frame. Without any, its lines stand in for them."""
        self.pixels = pixels
        cores, kept, needed, solid = _classified_cores(template, cores)
        self.ink = evenly(cores[needed], INK_SAMPLES)

        grid = _points_over(template.window)
        nearest = nearest_points(grid, cores)
        inside = template.hull.depth(grid) > 0
        filled = inside & solid[nearest]
        paper, beside_kept = inside & ~filled, kept[nearest] & ~filled
        self.paper, self.clearance = grid[paper], np.abs(grid - cores[nearest])[paper]
        self.edges = _edges_between(cores[nearest[beside_kept]], grid[beside_kept])
        self.least_size, self.usual_size = _sizes(pixels, template, self.clearance)

    def refitted(self, poses: Poses) -> Poses:
        """The poses, moved so that the stencil's edges lie nearer to those of the scan's ink."""
        pen, grain, scale = self.pixels.pen, self.pixels.grain, poses.scale[:, None]
        cores, outward = poses(self.edges.cores), poses.turned(self.edges.outward)
        inked = np.sum(
            [self.pixels.ink.holds(cores + outward * (pen / 2 + step * grain)) for step in EDGE_STEPS],
            axis=0,
            dtype=np.int8,
        )
        has_room = self.edges.room * scale > pen / 2 + grain
        weights = np.where(has_room, np.where(inked == len(EDGE_STEPS), BURIED, 1.0), 0.0)
        moves = (inked - len(EDGE_STEPS) / 2) * (EDGE_GAIN * grain / scale)
        return poses.after(*small_moves(self.edges.cores, self.edges.outward, moves, weights))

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
        cores, outward = poses(self.edges.cores), poses.turned(self.edges.outward)
        lost = holds(cores + outward * (pen / 2 + grain)) | ~holds(cores + outward * (pen / 2 - grain))
        return _share(lost, self._clear(poses, self.edges.room))

    def _clear(self, poses: Poses, clearance: Floats) -> Bools:
        """(poses, points): whether points this far from any core should be paper."""
        return clearance * np.maximum(poses.scale, self.usual_size)[:, None] > self.pixels.pen / 2 + self.pixels.grain


def _classified_cores(template: Template, cores: Points) -> tuple[Points, Bools, Bools, Bools]:
    """The cores, which of them belong to a kept part, which of those a copy must have, and which outline a fill."""
    kept = template.weights > 0
    if len(cores):
        some = evenly(np.arange(len(kept)), OWNER_SAMPLES)
        own = kept[some][nearest_points(cores, template.points[some])]
        # Outside the symbol's outline, a blot is as likely to be the wall that it touches.
        own &= template.hull.depth(cores) > -template.ink.grain
        if own.any():
            return cores, own, own, np.zeros(len(cores), bool)  # a scan's fills have cores all over
    unbroken = kept & ~template.ink.dashed[template.segment]
    return template.points, kept, unbroken if unbroken.any() else kept, template.ink.solid[template.segment]


def _points_over(window: tuple[complex, complex]) -> Points:
    (low, high), (across, down) = window, scattered(GRID_SAMPLES, 2)
    points: Points = low + (high - low).real * across + 1j * (high - low).imag * down
    return points


def _edges_between(cores: Points, points: Points) -> Edges:
    """The way from its nearest core to each point crosses the ink's edge once. The roomiest ways are taken."""
    room = np.abs(points - cores)
    ways = np.flatnonzero(room > 0)
    ways = ways[np.argsort(-room[ways])]
    cores, outward, room = cores[ways], (points - cores)[ways] / room[ways], room[ways]
    chosen = evenly(_one_for_each_side(cores, outward), EDGE_SAMPLES)
    return Edges(cores[chosen], outward[chosen], room[chosen])


def _one_for_each_side(cores: Points, outward: Points) -> Ints:
    """The first index for each stretch of line and each of four ways to face."""
    cell, way = np.rint(cores / EDGE_SPACING), np.rint(np.angle(outward) / (np.pi / 2)) % 4
    return np.unique((cell.real / EDGE_SPACING * 2 + cell.imag) * 4 + way, return_index=True)[1]


def _sizes(pixels: ScanPixels, template: Template, clearance: Floats) -> tuple[float, float]:
    """The least and the usual diameter of a copy on the sheet.

    Below the least, a copy would be a blot, which any thick line is like. Below the usual, its paper is asked for as
    if it had the usual size, so that to shrink gains nothing. An example from a scan sets that size, in grains.
    """
    gaps = ordered(np.append(clearance, TOLERANCE))
    wide_gap = gaps[int(WIDE_GAPS * (len(gaps) - 1))]
    legible = max((pixels.pen / 2 + pixels.grain) / wide_gap, FEWEST_PENS * pixels.pen)
    usual = pixels.grain / template.ink.grain if template.ink.traced else max(legible, USUAL_PENS * pixels.pen)
    return BARELY * min(legible, usual), usual


def _share(some: Bools, of: Bools) -> Floats:
    """For each row, the share of the points in `of` that are in `some`."""
    share: Floats = (some & of).sum(axis=1) / np.maximum(of.sum(axis=1), 1)
    return share
