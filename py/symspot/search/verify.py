"""The two-way comparison of a template with the ink under each of many poses."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, batches, runs_of, spread, sums
from symspot.geometry.lines import inside_box
from symspot.geometry.pose import Poses
from symspot.search.prepared import Prepared
from symspot.search.template import REACH, TOLERANCE, Template, layers_of
from symspot.steps import Progress, Steps

SAMPLES_AT_ONCE = 40_000  # of the template, over all poses
REFITS = 2
SETTLED = 0.15  # mean distance, in tolerances, below which a refit gains nothing
FAINT = 0.45  # of the template's tone: paler ink is another pen


@dataclass(frozen=True, eq=False)
class Evidence:
    """One row for each pose. Amounts of ink are shares of the template's."""

    poses: Poses  # refitted
    present: Floats  # (poses, parts): how much of each part is there
    extra: Floats  # ink that begins and ends inside, and that the template does not explain
    other_pen: Floats  # ink that is there, but paler, filled otherwise or dashed otherwise
    error: Floats  # mean distance of the ink that is there, in tolerances

    @classmethod
    def joined(cls, parts: Sequence["Evidence"]) -> "Evidence":
        rest: list[Any] = [np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)[1:]]
        return cls(Poses.joined([p.poses for p in parts]), *rest)

    def __len__(self) -> int:
        return len(self.poses)

    def __getitem__(self, which: Ints | Bools) -> "Evidence":
        return Evidence(*(getattr(self, f.name)[which] for f in fields(self)))


def verify_steps(sheet: Prepared, template: Template, poses: Poses) -> Steps[Evidence]:
    found = []
    for batch in list(batches(np.full(len(poses), len(template.points)), SAMPLES_AT_ONCE)) or [slice(0)]:
        if batch.start:
            yield Progress("Verifying", batch.start / len(poses))
        overlay = Overlay(sheet, template, poses[batch])
        overlay.refit()
        found.append(overlay.evidence())
    return Evidence.joined(found)


class Overlay:
    """Samples of the sheet's ink under each pose, taken back into the template's frame and paired with its samples."""

    def __init__(self, sheet: Prepared, template: Template, poses: Poses) -> None:
        self.sheet, self.template, self.poses = sheet, template, poses
        ink, (low, high) = sheet.ink, template.window
        corners = poses(np.array([low, high, complex(low.real, high.imag), complex(high.real, low.imag)]))
        x, y = corners.real, corners.imag
        pose, segment = sheet.index.in_boxes(x.min(axis=1) + 1j * y.min(axis=1), x.max(axis=1) + 1j * y.max(axis=1))
        start, end = poses.undo(pose, ink.start.take(segment)), poses.undo(pose, ink.end.take(segment))
        enter, leave = inside_box(start, end, low, high)
        seen = np.flatnonzero(enter < leave)
        pose, segment, start, along = pose[seen], segment[seen], start[seen], end[seen] - start[seen]
        enter, share = enter[seen], leave[seen] - enter[seen]
        full = ink.lengths.take(segment)
        length = full / poses.scale.take(pose) * share
        counts = (length / (0.9 * template.spacing)).astype(np.intp) + 1
        run, rank = spread(counts)
        self.points = (start + along * enter).take(run) + (along * (share / counts)).take(run) * (rank + 0.5)
        self.pose, self.segment, self.weights = pose.take(run), segment.take(run), (length / counts).take(run)
        self.layers = layers_of(along, full, ink.grain).take(run)
        noise = np.hypot(template.ink.grain, ink.grain / poses.scale)
        self.tolerance: Floats = np.minimum(np.hypot(TOLERANCE, noise), (REACH - 1) * template.cell)
        self.sample, self.offset = self._paired(self.points, self.layers)

    def _paired(self, points: Points, layers: Ints) -> tuple[Ints, Points]:
        """Each point's sample, and how far it lies along and across that. Far, where there is none."""
        sample = self.template.nearest(points, layers).astype(np.intp)
        offset = (points - self.template.points.take(sample)) * self.template.headings.conj().take(sample)
        offset[sample < 0] = 1 + 1j
        return sample, offset

    @property
    def explained(self) -> Bools:
        tolerance = self.tolerance.take(self.pose)
        return (np.abs(self.offset.imag) <= tolerance) & (np.abs(self.offset.real) <= tolerance + self.template.spacing)

    def refit(self) -> None:
        """Move each pose so that the ink near the template lies on it (point-to-line least squares)."""
        count, template = len(self.poses), self.template
        for _ in range(REFITS):
            near = np.flatnonzero(self.sample >= 0)
            pose, across = self.pose.take(near), self.offset.imag.take(near)
            miss = across / self.tolerance.take(pose)
            weights = self.weights.take(near) / (1 + miss * miss) ** 2
            loose = sums(pose, weights * np.abs(miss), count) > SETTLED * sums(pose, weights, count)
            if not loose.any():
                return
            used = loose.take(pose)
            near, pose, across, weights = near[used], pose[used], across[used], weights[used]
            normal = template.headings.conj().take(self.sample.take(near))
            lever = self.points.take(near) * normal
            rows = np.array([lever.imag, lever.real, normal.imag, normal.real, across])
            first = runs_of(pose)[:-1]
            totals = np.add.reduceat((rows[:4] * weights)[:, None] * rows, first, axis=2).transpose(2, 0, 1)
            damping = 1e-3 * template.length * np.eye(4)  # a circle does not fix its angle
            step = np.linalg.solve(totals[:, :, :4] + damping, -totals[:, :, 4:])[:, :, 0]
            a, b = np.ones(count, complex), np.zeros(count, complex)
            a[pose[first]], b[pose[first]] = 1 + step[:, 0] + 1j * step[:, 1], step[:, 2] + 1j * step[:, 3]
            self.poses = self.poses.after(1 / a, -b / a)
            moved = np.flatnonzero(loose.take(self.pose))
            points = self.points.take(moved) * a.take(self.pose.take(moved)) + b.take(self.pose.take(moved))
            low, high = template.window
            np.clip(points.real, low.real, high.real, out=points.real)
            np.clip(points.imag, low.imag, high.imag, out=points.imag)
            self.points[moved] = points
            self.sample[moved], self.offset[moved] = self._paired(points, self.layers.take(moved))

    def covered(self, by: Bools) -> Bools:
        """(poses, samples): which of the template's samples have ink on them, of the ink samples `by`."""
        marked = np.zeros((len(self.template.points), len(self.poses)), bool)
        marked[self.sample[by], self.pose[by]] = True
        covered: Bools = marked | marked.take(self.template.twins, axis=0).any(axis=0)
        return covered.T

    def extra(self, explained: Bools) -> Ints:
        """The ink samples that the template does not explain, of strokes that begin and end inside it."""
        strokes, ink = self.sheet.strokes, self.sheet.ink
        odd = np.flatnonzero(~explained)
        stroke, pose = strokes.stroke.take(self.segment.take(odd)), self.pose.take(odd)
        runs = runs_of(stroke * len(self.poses) + pose)
        stroke, pose = stroke[runs[:-1]], pose[runs[:-1]]
        first, last = strokes.starts[stroke], strokes.starts[stroke + 1] - 1
        inside = np.arange(len(stroke))
        for points, at in ((ink.start, first), (ink.end, last), (ink.end, (first + last) // 2)):
            depth = self.template.hull.depth(self.poses.undo(pose[inside], points.take(at[inside])))
            inside = inside[depth > -self.tolerance.take(pose[inside])]
        stays = np.zeros(len(stroke), bool)
        stays[inside] = True
        return odd[np.repeat(stays, np.diff(runs))]

    def evidence(self) -> Evidence:
        template, count, explained = self.template, len(self.poses), self.explained
        covered = self.covered(explained) * template.weights
        present = np.add.reduceat(covered, template.part_starts[:-1], axis=1) / template.part_weights
        extra = self.extra(explained)
        weights = self.weights * explained
        error = sums(self.pose, weights * np.abs(self.offset.imag), count) / (sums(self.pose, weights, count) + 1e-9)
        ink, model, own = self.sheet.ink, template.ink, template.segment.take(self.sample)
        same_pen = ink.tone.take(self.segment) >= FAINT * model.tone.take(own)
        same_pen &= ink.solid.take(self.segment) == model.solid.take(own)
        same_pen &= ink.dashed.take(self.segment) == model.dashed.take(own)
        other_pen = (covered * ~self.covered(explained & same_pen)).sum(axis=1)
        extra_share = sums(self.pose[extra], self.weights[extra], count) / template.length
        return Evidence(self.poses, present, extra_share, other_pen, error / self.tolerance)
