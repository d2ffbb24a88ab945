"""From evidence to matches: what is counted, what is offered, and why."""

from typing import NamedTuple

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.arrays import Bools, Floats
from symspot.ink.segments import Ink
from symspot.search.exact.places import SAME_SIZE, best_of_each_place, boxes_under, near_sizes, size_groups
from symspot.search.exact.surplus import PLAIN
from symspot.search.exact.symmetry import plainest
from symspot.search.exact.template import Template
from symspot.search.exact.verify import Evidence
from symspot.search.match import Match

LEAST_OWN = 0.4  # of the ink that is taken to be a copy's own, since one in a wall may have borrowed all of it
FLAWLESS = 0.2  # the fault of a copy that vouches for its size
UNVOUCHED = 2.0  # how much more a fault weighs at a size that no flawless copy has
RESIZED = 0.05  # fault for each unit of the scale's logarithm: only breaks ties
COUNTED = 0.75  # the score at a fault of 1
HIDDEN = 0.06  # of the ink for each diameter of it: what is left of a plain symbol is soon anything
OFFERED = 0.2  # the lowest score that is offered for review

DOUBTS = ("Part is missing", "Has more lines", "Another pen", "Drawn differently")
OTHER_TEXT = "Other text"
OTHER_SIZE = "Another size"


class Limits(NamedTuple):
    """For each flaw of the evidence, the amount that alone makes a fault of 1. From there a place is not counted."""

    missing: float
    extra: float
    other_pen: float
    redrawn: float

    def flaws(self, evidence: Evidence) -> Floats:
        """(doubts, poses), in units of their limits."""
        # Walls and wires supply long lines anywhere, so what is missing is weighed against the rest.
        missing = evidence.missing / np.maximum(1 - evidence.borrowed, LEAST_OWN)
        amounts = np.array([missing, evidence.extra, evidence.other_pen, evidence.redrawn])
        flaws: Floats = amounts / np.array(self)[:, None]
        return flaws

    def flawless(self, evidence: Evidence) -> Bools:
        worst: Floats = self.flaws(evidence).max(axis=0)
        return worst < FLAWLESS

    def vouched_sizes(self, evidence: Evidence) -> Floats:
        """The diameters of the flawless copies, the commonest first."""
        group, sizes = size_groups(evidence.poses.scale[self.flawless(evidence)])
        return sizes[np.argsort(-np.bincount(group), kind="stable")]


# On a vector drawing. Redrawn ink is never enough alone, since ink that lies too far off is missing.
DRAWN = Limits(missing=0.05, extra=0.35, other_pen=0.3, redrawn=1.1)


def faults_of(template: Template, evidence: Evidence, limits: Limits, own_size: float | None) -> Floats:
    """Below 1 for a copy. A look-alike is likelier at a new size than at a known one, so it is judged harder there."""
    known = np.append(limits.vouched_sizes(evidence), [own_size] if own_size else [])
    flaws = limits.flaws(evidence)
    harder = np.where(near_sizes(evidence.poses.scale, known) | (len(known) == 0), 1, UNVOUCHED)
    flaws[[0, 2, 3] if template.length > PLAIN else slice(None)] *= harder  # clutter says nothing against a picture
    resized = np.abs(np.log(evidence.poses.scale / own_size)) if own_size else 0
    faults: Floats = np.sqrt((flaws**2).sum(axis=0)) + RESIZED * resized
    return faults


def matches_of(
    sheet: Sheet, number: int, model: Ink, template: Template, evidence: Evidence, limits: Limits, faults: Floats
) -> list[Match]:
    """One match for each place that is counted or offered, best first."""
    offered = np.flatnonzero((COUNTED**faults >= OFFERED) & (evidence.missing < HIDDEN * template.length))
    kept = offered[best_of_each_place(template, evidence.poses[offered], faults[offered], faults[offered] < 1)]
    evidence, scores = evidence[kept], COUNTED ** faults[kept]
    boxes = boxes_under(template, evidence.poses).tolist()
    poses = plainest(template, evidence.poses).after(template.frame.a, template.frame.b)
    designs = np.zeros(len(kept), int)
    for alike in (scores >= COUNTED, scores < COUNTED):  # near misses must not bridge two sizes
        group, sizes = size_groups(poses.scale[alike])
        designs[alike] = np.rint(np.log(sizes) / (SAME_SIZE / 2))[group]
    doubts = [
        DOUBTS[flaws.argmax()] if flaws.sum() > 1 / UNVOUCHED else OTHER_SIZE for flaws in limits.flaws(evidence).T
    ]
    rows = zip(boxes, scores.tolist(), designs.tolist(), poses.each(), doubts, strict=True)
    return [
        Match(number, sheet.flip(tuple(box)), score, "match", design, pose, model)
        if score >= COUNTED
        else Match(number, sheet.flip(tuple(box)), score, "review", design, pose, model, doubt=doubt)
        for box, score, design, pose, doubt in rows
    ]
