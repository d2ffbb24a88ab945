"""Copies that stand side by side are not each other's surplus."""

from dataclasses import replace

import numpy as np

from symspot.geometry.arrays import Bools, Ints, among, batches, sums
from symspot.geometry.index import SegmentIndex
from symspot.search.overlay import Overlay
from symspot.search.prepared import Prepared
from symspot.search.surplus import surplus
from symspot.search.template import Template
from symspot.search.verdict import Limits
from symspot.search.verify import SAMPLES_AT_ONCE, Evidence
from symspot.search.visits import CURVED

SIDE_BY_SIDE = (0.3, 1.2)  # diameters between centres
MOST_SHARED = 0.35  # of the ink: copies that share more, as a two-way switch's halves do, are one richer symbol
TROUBLING = 0.5  # of the limit for surplus: less does not decide a count


def without_neighbours(sheet: Prepared, template: Template, evidence: Evidence, limits: Limits) -> Evidence:
    """The evidence, with those straight lines forgiven that belong to the next copy, as the leaf of the next door."""
    whole = np.flatnonzero(evidence.missing < limits.missing)
    troubled = whole[evidence.extra[whole] > TROUBLING * limits.extra]
    if not len(troubled):
        return evidence
    centre, scale = evidence.poses.b, evidence.poses.scale
    at, near, apart = SegmentIndex(centre[whole], centre[whole]).near(
        centre[troubled], SIDE_BY_SIDE[1] * scale[troubled]
    )
    pairs = np.array([troubled[at], whole[near]])[:, apart > SIDE_BY_SIDE[0] * scale[troubled[at]]]
    extra = evidence.extra.copy()
    for batch in batches(np.full(pairs.shape[1], len(template.points)), SAMPLES_AT_ONCE):
        own, other = (Overlay(sheet, template, evidence.poses[side]) for side in pairs[:, batch])
        theirs, count = among(_keys(own), _keys(other)[other.explained]), len(own.poses)
        shared = sums(own.pose, own.weights * (theirs & own.explained), count) / template.length
        theirs &= ~own.explained & _straight(sheet, own.segment)
        theirs[theirs] = template.hull.depth(own.points[theirs]) < template.cell
        relieved = (sums(own.pose, theirs, count) > 0) & (shared < MOST_SHARED)
        amounts = surplus(own, own.explained | theirs, relieved).amounts / template.length
        np.minimum.at(extra, pairs[0, batch][relieved], amounts[relieved])
    return replace(evidence, extra=extra)


def _keys(overlay: Overlay) -> Ints:
    return (overlay.segment.astype(np.int64) << 32) + overlay.pose


def _straight(sheet: Prepared, segment: Ints) -> Bools:
    return CURVED * sheet.ink.lengths[segment] > sheet.strokes.piece_lengths[sheet.strokes.piece[segment]]
