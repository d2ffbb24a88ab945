"""The exact search: propose poses, verify them, and keep one verdict for each place."""

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.arrays import Floats, Ints
from symspot.geometry.overlap import overlaps
from symspot.geometry.pose import Poses
from symspot.ink.segments import Ink
from symspot.ink.strokes import strokes_of
from symspot.search.boxing import Example
from symspot.search.match import Match
from symspot.search.prepared import Prepared, prepared
from symspot.search.proposals import distinct, places_of, proposals_steps
from symspot.search.template import Template
from symspot.search.verify import Evidence, verify_steps
from symspot.steps import Steps

Sizes = tuple[float, float] | None
USUAL_SIZES = (0.5, 2.0)
SIZE_SLACK = 1.02
SMALLEST_COPY = 10  # grains across: anything smaller is a blot that matches everything
MOST_MISSING = 0.05
MOST_EXTRA = 0.3
MOST_OTHER_PEN = 0.3
COUNTED = 0.75  # the score from which a place is counted
OFFERED = 0.2
PLACE = 0.08  # diameters
SAME_SIZE = 0.04


def copies_steps(sheet: Sheet, number: int, ink: Ink, sizes: Sizes = USUAL_SIZES) -> Steps[list[Match]]:
    """Every copy of some ink on a sheet, best first, at `sizes` times its size, or at any size for None."""
    strokes = strokes_of(ink)
    if not len(strokes.ink):
        return []
    example = Example(strokes.ink, strokes.piece, np.zeros(len(strokes.piece_starts) - 1, bool))
    template, evidence = yield from evidence_steps((yield from prepared(sheet)), example, sizes)
    return matches_of(sheet, number, example.ink, template, evidence)


def evidence_steps(sheet: Prepared, example: Example, sizes: Sizes) -> Steps[tuple[Template, Evidence]]:
    template = Template.of(example.ink, example.part, max(example.ink.grain, sheet.ink.grain if sizes else 0))
    least, most = (size / template.frame.scale for size in sizes or (0, np.inf))
    span = max(least / SIZE_SLACK, SMALLEST_COPY * sheet.ink.grain), most * SIZE_SLACK
    trusted = ~example.doubtful
    if template.part_weights[trusted].sum() < 0.3:
        trusted = np.ones_like(trusted)
    poses, hits = yield from proposals_steps(sheet, template, trusted[example.part], span)
    poses = poses[np.argsort(-hits, kind="stable")]
    first = distinct(poses, PLACE, turned=False)
    evidence = yield from verify_steps(sheet, template, poses[first])
    place = places_of(poses, PLACE, turned=False)
    settled = place[first][missing_of(template, evidence) < 0.005]
    again = ~np.isin(place, settled)
    again[first] = False
    if again.any():
        evidence = Evidence.joined([evidence, (yield from verify_steps(sheet, template, poses[again]))])
    return template, evidence


def missing_of(template: Template, evidence: Evidence) -> Floats:
    return ((1 - evidence.present) * template.part_weights).sum(axis=1)


def scores_of(template: Template, evidence: Evidence) -> Floats:
    faults = np.array(
        [
            missing_of(template, evidence) / MOST_MISSING,
            evidence.extra / MOST_EXTRA,
            evidence.other_pen / MOST_OTHER_PEN,
        ]
    )
    return COUNTED ** (faults.max(axis=0) * 0.98 + 0.02 * evidence.error)


def boxes_of(template: Template, poses: Poses) -> Floats:
    corners = poses(template.hull.corners)
    return np.array(
        [corners.real.min(axis=1), corners.imag.min(axis=1), corners.real.max(axis=1), corners.imag.max(axis=1)]
    ).T


def best_of_each_place(template: Template, poses: Poses, scores: Floats) -> Ints:
    order = np.argsort(-scores, kind="stable")
    order = order[distinct(poses[order], PLACE, turned=False)]
    boxes = boxes_of(template, poses[order])
    one, other = overlaps(boxes, boxes, 0.5)
    later = one < other
    beaten = np.zeros(len(order), bool)
    for better, worse in sorted(zip(one[later].tolist(), other[later].tolist(), strict=True)):
        beaten[worse] |= not beaten[better]
    return order[~beaten]


def matches_of(sheet: Sheet, number: int, model: Ink, template: Template, evidence: Evidence) -> list[Match]:
    scores = scores_of(template, evidence)
    evidence, scores = evidence[scores >= OFFERED], scores[scores >= OFFERED]
    kept = best_of_each_place(template, evidence.poses, scores)
    poses = evidence.poses[kept]
    boxes = boxes_of(template, poses).tolist()
    poses = poses.after(template.frame.a, template.frame.b)
    designs = np.rint(np.log(poses.scale) / SAME_SIZE).astype(int).tolist()
    return [
        Match(number, sheet.flip(tuple(box)), score, "match" if score >= COUNTED else "review", design, pose, model)
        for box, score, design, pose in zip(boxes, scores[kept].tolist(), designs, poses.each(), strict=True)
    ]
