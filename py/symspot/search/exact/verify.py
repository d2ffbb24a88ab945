"""The two-way comparison: how much of the template is there, and how much is there that it does not explain."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, sums
from symspot.geometry.pose import Poses
from symspot.search.exact.overlay import Overlay, overlay_batches
from symspot.search.exact.surplus import PLAIN, surplus
from symspot.search.exact.template import Template
from symspot.search.preparing.prepared import Prepared
from symspot.steps import Progress, Steps

FAINT = 0.45  # of the template's tone: paler ink is another pen
LONGEST_OWN = 1.1  # diameters: a longer line cannot be the symbol's own
WHOLE = 0.01  # missing: no refit and no other pose of that place can do much better
IN_PLACE = 0.02  # redrawn: with no more, what is there is where it belongs, and a refit finds nothing
JOINED = 1.6  # extra for each share of the free ends that is joined to other ink
CHANCE_JOINED = 0.25  # of them may be so by chance
MOST_ENDS = 12  # that are looked at
STROKE = 0.1  # diameters: the shortest part that a sign may differ by
LOST_STROKE = 0.025  # of the ink: so much is added to what is missing, if a sign lacks such a part altogether
GONE = 0.3  # of such a part, at most, is there by chance
HOPELESS = 0.3  # missing: the surplus of such a place is not worth weighing


@dataclass(frozen=True, eq=False)
class Evidence:
    """One row for each pose. Amounts of ink are shares of the template's."""

    poses: Poses  # refitted
    exact: Bools  # (poses, samples): which of the template is there to the precision of a program's copy
    missing: Floats
    extra: Floats  # the surplus, weighted by how surely it is part of a richer symbol
    other_pen: Floats  # ink that is there, but paler, filled otherwise or dashed otherwise
    borrowed: Floats  # ink that is there only as a stretch of longer lines
    redrawn: Floats  # ink that is there, but not exactly; on a scan, paper that is inked

    @classmethod
    def empty(cls, template: Template) -> "Evidence":
        none = np.zeros(0)
        return cls(Poses.of([]), np.zeros((0, len(template.points)), bool), none, none, none, none, none)

    @classmethod
    def joined(cls, parts: Sequence["Evidence"]) -> "Evidence":
        rest: list[Any] = [np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)[1:]]
        return cls(Poses.joined([p.poses for p in parts]), *rest)

    def __len__(self) -> int:
        return len(self.poses)

    def __getitem__(self, which: Ints | Bools) -> "Evidence":
        return Evidence(*(getattr(self, f.name)[which] for f in fields(self)))


def verify_steps(sheet: Prepared, template: Template, poses: Poses) -> Steps[Evidence]:
    found = [Evidence.empty(template)]
    for batch in overlay_batches(sheet, template, poses):
        if batch.start:
            yield Progress("Verifying", batch.start / len(poses))
        found.append(_evidence(Overlay(sheet, template, poses[batch])))
    return Evidence.joined(found)


def _evidence(overlay: Overlay) -> Evidence:
    template, count = overlay.template, len(overlay.poses)
    explained, covered, exact = _coverage(overlay)
    missing, redrawn = ((gaps * template.weights).sum(axis=1) for gaps in (~covered, covered & ~exact))
    if overlay.refit((missing > WHOLE) & (redrawn > IN_PLACE)):
        explained, covered, exact = _coverage(overlay)
        missing, redrawn = ((gaps * template.weights).sum(axis=1) for gaps in (~covered, covered & ~exact))

    def only_by_others(than: Bools) -> Floats:
        if not (explained & ~than).any():
            return np.zeros(count)
        share: Floats = ((covered & ~overlay.covered(explained & than)) * template.weights).sum(axis=1)
        return share

    own = overlay.sheet.ink.lengths[overlay.segment] < (LONGEST_OWN * overlay.poses.scale)[overlay.pose]
    extra = surplus(overlay, explained, missing < HOPELESS).amounts / template.length
    if len(template.free_ends):
        extra += JOINED * np.maximum(_joined_ends(overlay, explained) - CHANCE_JOINED, 0)
    if template.length < PLAIN:
        missing += np.minimum(_lost_strokes(template, covered), LOST_STROKE)
    other_pen, borrowed = only_by_others(_same_pen(overlay)), only_by_others(own)
    return Evidence(overlay.poses, exact, missing, extra, other_pen, borrowed, redrawn)


def _coverage(overlay: Overlay) -> tuple[Bools, Bools, Bools]:
    """Which of the sheet's samples are explained, and which of the template's are there, at all and exactly."""
    explained = overlay.explained
    precise = explained & (np.abs(overlay.offset.imag) <= overlay.precision[overlay.pose])
    return explained, overlay.covered(explained), overlay.covered(precise)


def _lost_strokes(template: Template, covered: Bools) -> Floats:
    """The share of the ink that lies in parts which are wholly absent."""
    shares = sums(template.part, template.weights)
    lost = ~template.parts_present(covered, len(shares), GONE) & (shares * template.length > STROKE)
    share: Floats = (lost * shares).sum(axis=1)
    return share


def _joined_ends(overlay: Overlay, explained: Bools) -> Floats:
    """The share of the template's free ends at which other ink begins. Two plates are not two sides of a box."""
    ends, odd = overlay.template.free_ends[:MOST_ENDS], np.flatnonzero(~explained)
    reach = overlay.tolerance[overlay.pose[odd]] + 2 * overlay.template.spacing
    sample, end = np.nonzero(np.abs(overlay.points[odd, None] - ends) < reach[:, None])
    joined = np.zeros((len(overlay.poses), len(ends)), bool)
    joined[overlay.pose[odd[sample]], end] = True
    share: Floats = joined.mean(axis=1)
    return share


def _same_pen(overlay: Overlay) -> Bools:
    ink, model = overlay.sheet.ink, overlay.template.ink
    if ink.only_pen and ink.only_pen == model.only_pen:
        return np.ones(len(overlay.segment), bool)
    own, segment = overlay.template.segment[overlay.sample], overlay.segment
    same: Bools = ink.tone[segment] >= FAINT * model.tone[own]
    same &= (ink.solid[segment] == model.solid[own]) & (ink.dashed[segment] == model.dashed[own])
    return same
