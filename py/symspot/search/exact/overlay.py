"""The sheet's ink laid over a template, under many poses at once."""

from collections.abc import Iterator

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, batches, spread, sums
from symspot.geometry.fitting import grouped_moves
from symspot.geometry.lines import TINY, inside_box
from symspot.geometry.pose import Poses
from symspot.search.exact.template import REACH, TOLERANCE, Template, layers_of
from symspot.search.preparing.prepared import Prepared

SAMPLES_AT_ONCE = 50_000  # of the template and of the sheet, over all poses
PRECISE = 0.003  # diameters: a copy placed by a program is no further off, but for the grain
OVERSAMPLED = 0.9  # of the template's spacing, so that none of its samples is stepped over
OFF_CENTRE = 0.3  # cells from its sample, for a point to be looked up again
REFITS = 3
FIT_POINTS = 100  # for each pose, about
STILL = 0.3  # tolerances: a smaller move is the last


def crowding(sheet: Prepared, template: Template, poses: Poses) -> Ints:
    """About how many of the sheet's segments an overlay would take in, for each pose."""
    return sheet.density.in_boxes(*_windows(template, poses))


def overlay_batches(sheet: Prepared, template: Template, poses: Poses) -> Iterator[slice]:
    """Slices of the poses, each quick and small enough to overlay in one go."""
    return batches(len(template.points) + crowding(sheet, template, poses), SAMPLES_AT_ONCE)


def _windows(template: Template, poses: Poses) -> tuple[Points, Points]:
    low, high = template.window
    return poses.bounds(np.array([low, high, complex(low.real, high.imag), complex(high.real, low.imag)]))


class Overlay:
    """Samples of the sheet's ink under each pose, taken back into the template's frame and paired with its samples."""

    def __init__(self, sheet: Prepared, template: Template, poses: Poses) -> None:
        self.sheet, self.template, self.poses = sheet, template, poses
        ink, (low, high) = sheet.ink, template.window
        pose, segment = sheet.index.in_boxes(*_windows(template, poses))
        start, end = poses.undo(pose, ink.start[segment]), poses.undo(pose, ink.end[segment])
        enter, leave = inside_box(start, end, low, high)
        seen = np.flatnonzero(enter < leave)
        pose, segment, start, along = pose[seen], segment[seen], start[seen], end[seen] - start[seen]
        enter, share = enter[seen], leave[seen] - enter[seen]
        full = ink.lengths[segment]
        length = full / poses.scale[pose] * share
        counts = (length / (OVERSAMPLED * template.spacing)).astype(np.intp) + 1
        run, rank = spread(counts)
        self.points = (start + along * enter)[run] + (along * (share / counts))[run] * (rank + 0.5)
        self.pose, self.segment, self.weights = pose[run], segment[run], (length / counts)[run]
        self.layers = layers_of(along, full, ink)[run]
        noise = np.hypot(template.ink.grain, ink.grain / poses.scale)
        self.tolerance: Floats = np.minimum(np.hypot(TOLERANCE, noise), (REACH - 1) * template.cell)
        self.precision: Floats = np.minimum(PRECISE + noise, self.tolerance)
        self.sample, self.offset = self._paired(self.points, self.layers)

    def _paired(self, points: Points, layers: Ints) -> tuple[Ints, Points]:
        """Each point's sample, and how far it lies along and across that. Far, where there is none."""
        template = self.template
        sample, offset = self._looked_up(points, points, layers)
        # Between two close lines, a cell of the table can name only one. Look a cell further for the other.
        unsure = np.flatnonzero((np.abs(offset.imag) > OFF_CENTRE * template.cell) & (sample >= 0))
        away = 1j * template.cell * np.sign(offset.imag[unsure]) * template.headings[sample[unsure]]
        other, its = self._looked_up(points[unsure], template.clamped(points[unsure] + away), layers[unsure])
        closer = (np.abs(its.imag) < np.abs(offset.imag[unsure])) & (np.abs(its.real) < 2 * template.spacing)
        sample[unsure[closer]], offset[unsure[closer]] = other[closer], its[closer]
        return sample, offset

    def _looked_up(self, points: Points, at: Points, layers: Ints) -> tuple[Ints, Points]:
        sample = self.template.nearest(at, layers).astype(np.intp)
        offset = (points - self.template.points[sample]) * self.template.headings.conj()[sample]
        offset[sample < 0] = 1 + 1j
        return sample, offset

    @property
    def explained(self) -> Bools:
        tolerance = self.tolerance[self.pose]
        return (np.abs(self.offset.imag) <= tolerance) & (np.abs(self.offset.real) <= tolerance + self.template.spacing)

    @property
    def tones(self) -> Floats:
        """For each pose, the mean tone of the ink on the template."""
        weights, count = self.weights * (self.sample >= 0), len(self.poses)
        return sums(self.pose, weights * self.sheet.ink.tone[self.segment], count) / (
            sums(self.pose, weights, count) + TINY
        )

    def refit(self, loose: Bools) -> bool:
        """Move the `loose` poses so that the ink near the template lies on it. True if any has moved."""
        template, count = self.template, len(self.poses)
        some = np.flatnonzero(loose[self.pose] & (self.sample >= 0))[:: len(template.points) // FIT_POINTS + 1]
        pose, points, layers, weights = self.pose[some], self.points[some], self.layers[some], self.weights[some]
        sample, offset = self.sample[some], self.offset[some]
        a, b = np.ones(count, complex), np.zeros(count, complex)
        for left in reversed(range(REFITS if len(some) else 0)):
            miss = offset.imag / (self.tolerance if left == REFITS - 1 else self.precision)[pose]
            normals = 1j * template.headings[sample]
            turn, shift = grouped_moves(pose, points, normals, -offset.imag, weights / (1 + miss**2) ** 2, count)
            a, b = a * turn, b * turn + shift
            going = (np.abs(turn - 1) / 2 + np.abs(shift) > STILL * self.precision)[pose]
            if not left or not going.any():
                break
            pose, layers, weights = pose[going], layers[going], weights[going]
            points = template.clamped(points[going] * turn[pose] + shift[pose])
            sample, offset = self._paired(points, layers)
        stays = np.abs(a - 1) / 2 + np.abs(b) < STILL * self.precision
        a[stays], b[stays] = 1, 0
        moved = np.flatnonzero(~stays[self.pose])
        if len(moved):
            self.poses, pose = self.poses.after(np.reciprocal(a), -b * np.reciprocal(a)), self.pose[moved]
            self.points[moved] = points = template.clamped(self.points[moved] * a[pose] + b[pose])
            self.sample[moved], self.offset[moved] = self._paired(points, self.layers[moved])
        return len(moved) > 0

    def covered(self, by: Bools) -> Bools:
        """(poses, samples): which of the template's samples have ink on them, of the ink samples `by`."""
        marked = np.zeros((len(self.template.points), len(self.poses)), bool)
        marked[self.sample[by], self.pose[by]] = True
        covered: Bools = marked | marked.take(self.template.twins, axis=0).any(axis=0)
        return covered.T
