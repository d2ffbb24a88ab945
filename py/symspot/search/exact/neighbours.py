"""Copies that stand side by side are not each other's surplus."""

from dataclasses import replace

import numpy as np

from symspot.geometry.arrays import Bools, Ints, among, first_of_runs, sums
from symspot.geometry.index import SegmentIndex
from symspot.geometry.pose import Poses
from symspot.search.exact.overlay import Overlay, overlay_batches
from symspot.search.exact.places import SAME_SIZE
from symspot.search.exact.surplus import surplus
from symspot.search.exact.template import Template
from symspot.search.exact.verdict import Limits
from symspot.search.exact.verify import Evidence
from symspot.search.exact.visits import CURVED, pair_keys
from symspot.search.preparing.prepared import Prepared
from symspot.steps import Progress, Steps

SIDE_BY_SIDE = (0.3, 1.2)  # diameters between centres
MOST_NEIGHBOURS = 2  # that are tried for each copy: one on each side of it in a row
MOST_SHARED = 0.35  # of the ink: copies that share more, as a two-way switch's halves do, are one richer symbol
TROUBLING = 0.5  # of the limit for surplus: less does not decide a count


def without_neighbours_steps(
    sheet: Prepared, template: Template, evidence: Evidence, limits: Limits
) -> Steps[Evidence]:
    """The evidence, with those straight lines forgiven that belong to the next copy, as the leaf of the next door."""
    whole = np.flatnonzero(evidence.missing < limits.missing)
    troubled = whole[evidence.extra[whole] > TROUBLING * limits.extra]
    if not len(troubled):
        return evidence
    pairs, extra = _side_by_side(evidence.poses, troubled, whole), evidence.extra.copy()
    for batch in overlay_batches(sheet, template, evidence.poses[pairs[0]]):
        if batch.start:
            yield Progress("Verifying")
        own, other = (Overlay(sheet, template, evidence.poses[side]) for side in pairs[:, batch])
        count = len(own.poses)
        theirs = among(pair_keys(own.segment, own.pose), pair_keys(other.segment, other.pose)[other.explained])
        shared = sums(own.pose, own.weights * (theirs & own.explained), count) / template.length
        theirs &= ~own.explained & _straight(sheet, own.segment)
        theirs[theirs] = template.hull.depth(own.points[theirs]) < template.cell
        relieved = (sums(own.pose, theirs, count) > 0) & (shared < MOST_SHARED)
        amounts = surplus(own, own.explained | theirs, relieved).amounts / template.length
        np.minimum.at(extra, pairs[0, batch][relieved], amounts[relieved])
    return replace(evidence, extra=extra)


def _side_by_side(poses: Poses, some: Ints, others: Ints) -> Ints:
    """(2, pairs): each of `some`, with the nearest few of `others` that have its size."""
    centre, scale = poses.b, poses.scale
    at, near, apart = SegmentIndex(centre[others], centre[others]).near(centre[some], SIDE_BY_SIDE[1] * scale[some])
    one, other = some[at], others[near]
    fits = np.flatnonzero((apart > SIDE_BY_SIDE[0] * scale[one]) & (np.abs(scale[other] / scale[one] - 1) < SAME_SIZE))
    fits = fits[np.lexsort((apart[fits], one[fits]))]
    return np.array([one, other])[:, fits[first_of_runs(one[fits], MOST_NEIGHBOURS)]]


def _straight(sheet: Prepared, segment: Ints) -> Bools:
    """Whether each segment is all but the whole of its piece, and so no facet of a curve."""
    return CURVED * sheet.ink.lengths[segment] > sheet.strokes.piece_lengths[sheet.strokes.piece[segment]]
