"""Fitting proposed poses to a scan's pixels, and the evidence of the best at each place."""

from collections.abc import Iterable

import numpy as np

from symspot.geometry.arrays import Floats, Ints, batches, scattered
from symspot.geometry.pose import Poses
from symspot.search.exact.overlay import Overlay, overlay_batches
from symspot.search.exact.places import best_few, distinct, near_sizes
from symspot.search.exact.probes import survivors
from symspot.search.exact.scans.limits import most_inked, most_missing
from symspot.search.exact.scans.stencil import INK_SAMPLES, Stencil
from symspot.search.exact.scope import Scope
from symspot.search.exact.surplus import surplus
from symspot.search.exact.template import Template
from symspot.search.exact.verdict import UNVOUCHED
from symspot.search.exact.verify import Evidence
from symspot.search.preparing.prepared import Prepared
from symspot.steps import Progress, Steps

PROBES = np.array([2, 6, 16])  # how many have been tried after each round
LEAST_LENIENCY = 0.1  # of the probes, beside one, that may miss: the poses are not yet fitted
PAPER_PROBES = 16  # points of paper that are tried after those, to rule out blots
# Each round keeps the best few poses of each place, judged by so many samples, and fits them so many times.
ROUNDS = ((4, 32, 2), (2, 96, 3))
HOPELESS = 0.2  # of the ink missing; twice that before any fit
EDGE_WEIGHT = 0.8  # of a lost edge against inked paper: walls that a copy touches take many
PAPER_ORDER = 0.1  # what inked paper weighs against missing ink, in choosing a place's pose
RUN_TOGETHER = 0.7  # pens: a traced line this near to the template's is the same ink
POSES_AT_ONCE = 2_000  # bounds the memory and the time of a step


class ScanVerifier:
    def __init__(self, sheet: Prepared, template: Template, stencil: Stencil) -> None:
        self.sheet, self.template, self.stencil = sheet, template, stencil
        self.most_missing, self.most_inked = most_missing(template), most_inked(template)
        self._probes = stencil.ink[(scattered(PROBES[-1])[0] * len(stencil.ink)).astype(np.intp)]

    def evidence_steps(self, proposals: Iterable[Poses], scope: Scope) -> Steps[Evidence]:
        """One row for each place where some proposed pose, once fitted, has most of its ink."""
        hopeful = []
        for poses in proposals:
            hopeful.append(self._probed(poses, scope))
            yield Progress("Searching")
        poses = distinct(Poses.joined(hopeful))[0]
        for done, (few, samples, fits) in enumerate(ROUNDS):
            poses = yield from self._best_steps(poses, few, samples, HOPELESS if done else 2 * HOPELESS)
            poses = yield from self._fitted_steps(poses, fits)
        poses = poses[(scope.least < poses.scale) & (poses.scale < scope.most)]
        poses = yield from self._best_steps(poses, 1, INK_SAMPLES, HOPELESS)
        found = [Evidence.empty(self.template)]
        for batch in overlay_batches(self.sheet, self.template, poses):
            yield Progress("Verifying", batch.start / len(poses))
            found.append(self._evidence(poses[batch]))
        return Evidence.joined(found)

    def _probed(self, poses: Poses, scope: Scope) -> Poses:
        """Those that put a few points on ink, and a few on paper."""

        def hits(some: Ints, tried: slice) -> Ints:
            found: Ints = self.stencil.pixels.about_ink.holds(poses[some](self._probes[tried]).T).sum(axis=0)
            return found

        needed = PROBES - 1 - (max(self.most_missing, LEAST_LENIENCY) * PROBES).astype(np.intp)
        poses = poses[survivors(np.arange(len(poses)), PROBES, needed[:, None], hits)[0]]
        harder = np.where(near_sizes(poses.scale, scope.likely) | (len(scope.likely) == 0), 1, UNVOUCHED)
        return poses[self.stencil.inked_paper(poses, PAPER_PROBES) * harder < self.most_inked + 1 / PAPER_PROBES]

    def _best_steps(self, poses: Poses, few: int, samples: int, hopeless: float) -> Steps[Poses]:
        """The best `few` poses of each place, by so many `samples`, of those that lack less ink than `hopeless`."""
        missing, inked = np.zeros((2, len(poses)))
        for batch in batches(np.ones(len(poses)), POSES_AT_ONCE):
            yield Progress("Searching")
            missing[batch] = self.stencil.missing(poses[batch], samples)
            inked[batch] = self.stencil.inked_paper(poses[batch], samples // 2)
        hopeful = np.flatnonzero(missing < hopeless)
        return poses[hopeful[best_few(poses[hopeful], (missing + PAPER_ORDER * inked)[hopeful], few)]]

    def _fitted_steps(self, poses: Poses, fits: int) -> Steps[Poses]:
        fitted = []
        for batch in batches(np.ones(len(poses)), POSES_AT_ONCE):
            yield Progress("Searching")
            some = poses[batch]
            for _ in range(fits):
                some = self.stencil.refitted(some)
            fitted.append(some)
        return Poses.joined(fitted)

    def _evidence(self, poses: Poses) -> Evidence:
        stencil, none = self.stencil, np.zeros(len(poses))
        missing, there = stencil.missing(poses), stencil.pixels.near_ink.holds(poses(self.template.points))
        inked, extra = np.hypot(stencil.inked_paper(poses), EDGE_WEIGHT * stencil.lost_edges(poses)), none.copy()
        hopeful = np.flatnonzero((missing < self.most_missing) & (inked < self.most_inked))
        if len(hopeful):
            extra[hopeful] = self._surplus(poses[hopeful])
        return Evidence(poses, there, missing, extra, other_pen=none, borrowed=none, redrawn=inked)

    def _surplus(self, poses: Poses) -> Floats:
        """Only the trace tells a line that passes through from one that makes a richer symbol."""
        overlay = Overlay(self.sheet, self.template, poses)
        reach = RUN_TOGETHER * self.stencil.pixels.pen / poses.scale
        explained = overlay.explained | self.template.touches(overlay.points, reach[overlay.pose])
        return surplus(overlay, explained, np.ones(len(poses), bool)).amounts / self.template.length
