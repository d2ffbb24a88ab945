import cmath
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symspot import Query
from symspot.archive import pairs
from symspot.archive.ranking import LIKELY, POSSIBLE, Ranking, summary_steps
from symspot.geometry.pose import Pose
from symspot.ink.primitives import primitives_of
from symspot.ink.segments import Ink
from symspot.ink.strokes import strokes_of
from symspot.search.preparing.prepared import Prepared
from symspot.steps import drain

GRAIN = 0.001
RING = np.exp(2j * np.pi * np.arange(65) / 64)
FLAG = Ink.of_polylines([np.array([20j, 0, 20 + 6j, 12j]), np.array([5 + 20j, 14 + 17j]), 15 + 12j + 3 * RING], GRAIN)
BOX = Ink.of_polylines([np.array([0, 30, 30 + 20j, 20j, 0])], GRAIN)


def ready(ink):
    strokes = strokes_of(ink)
    return Prepared(strokes, primitives_of(strokes))


def rating(wanted, drawn):
    ranking = Ranking([Query.from_ink(wanted)])
    ranking.rate(1, drain(summary_steps(ready(drawn))))
    return ranking.ratings[1]


def quickly_tried(ratings, matches):
    ranking = Ranking([Query.from_ink(FLAG)])
    ranking.ratings = dict(enumerate(ratings))
    while ids := ranking.untried(quick=True):
        ranking.tried.update(ids)
        ranking.matched.update(matches.intersection(ids))
    return ranking.tried


@settings(max_examples=30)
@given(st.floats(0.01, 100), st.floats(0, 7), st.booleans())
def test_a_copy_is_likely_in_any_pose(scale, angle, mirrored):
    assert rating(FLAG, FLAG.moved(Pose(cmath.rect(scale, angle), 500 + 70j, mirrored))) > 0.9


def test_a_copy_among_other_lines_is_likely():
    wires = Ink.plain(np.array([-90 + 3j, 9 - 70j]), np.array([80 + 9j, 4 + 60j]))
    assert rating(FLAG, Ink.joined([FLAG, wires, BOX.moved(Pose(1.3, -8 - 3j))])) >= LIKELY


def test_another_symbol_is_ruled_out_unless_it_was_traced():
    assert rating(FLAG, BOX) < POSSIBLE
    assert rating(FLAG, replace(BOX, traced=True)) == LIKELY


def test_a_sheet_of_one_line_has_no_pairs():
    assert rating(FLAG, BOX[:1]) == 0


def test_no_sheet_is_skipped_for_a_symbol_without_pairs():
    ranking = Ranking([Query.from_ink(Ink.of_polylines([10 * RING], GRAIN))])
    ranking.ratings = dict.fromkeys(range(100), 0.0)
    assert len(ranking.untried(quick=True)) == 100


def test_dense_hatching_gives_few_pairs():
    starts = np.arange(20_000) * 0.01j
    assert pairs.pairs_of(ready(Ink.plain(starts, starts + 1000, GRAIN)).anchors, GRAIN).shape[1] < 200


@pytest.mark.parametrize(
    ("ratings", "matches"),
    [
        ([1.0] * 10 + [0.7] * 50, {0, 59}),  # likely, however many had none
        ([1.0] * 10 + [0.4] * 15, {*range(10), 24}),  # possible, after a short stretch
        ([0.2] * 80, {0, 79}),  # as good as one that had a match
    ],
)
def test_a_quick_search_reaches_the_last_match_and_spares_most_sheets(ratings, matches):
    tried = quickly_tried(ratings + [0.0] * 1000, matches)
    assert matches <= tried
    assert len(tried) < 200
