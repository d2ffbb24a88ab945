"""Lines and arcs do not depend on how they were cut or flattened."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symspot.ink.dashes import unbroken_strokes
from symspot.ink.primitives import primitives_of
from symspot.ink.segments import Ink
from symspot.ink.strokes import strokes_of
from tests.search.planting import arc, dashed, line, placed, rectangle, recut


@given(st.integers(0, 999), st.floats(0, 360))
def test_a_recut_rectangle_is_four_lines(seed, angle):
    cut = recut(placed([rectangle(0j, 40 + 30j)], 500 + 200j, angle), np.random.default_rng(seed))
    found = primitives_of(Ink.of_polylines(cut + cut[:3]))
    assert sorted(found.lengths) == pytest.approx([30, 30, 40, 40])
    assert not found.sweep.any()


@given(st.integers(0, 999), st.integers(4, 40))
def test_an_arc_is_recovered_from_any_flattening(seed, facets):
    found = primitives_of(Ink.of_polylines(recut([arc(7 + 9j, 20, 10, 130, facets)], np.random.default_rng(seed))))
    assert (found.centre, found.radius) == (pytest.approx([7 + 9j]), pytest.approx([20]))
    assert np.abs(found.sweep) == pytest.approx([np.radians(120)])


def test_a_slot_is_two_lines_and_two_half_circles():
    slot = np.concatenate([arc(60, 10, -90, 90, 24), arc(0, 10, 90, 270, 24), [60 - 10j]])
    found = primitives_of(Ink.of_polylines([slot]))
    assert sorted(np.abs(found.sweep)) == pytest.approx([0, 0, np.pi, np.pi])


def test_lines_that_overlap_are_one():
    found = primitives_of(Ink.of_polylines([line(0, 30), line(20, 70), line(25, 28), line(80, 90)]))
    assert sorted(found.lengths) == pytest.approx([10, 70])


def test_a_stroke_runs_through_a_junction_and_its_pieces_end_there():
    strokes = strokes_of(Ink.of_polylines([line(0, 10), line(10, 30), line(10, 10 + 5j)]))
    assert sorted(strokes.lengths) == pytest.approx([5, 30])
    assert sorted(strokes.ink.lengths) == pytest.approx([5, 10, 20])
    assert len(set(strokes.island)) == 1


def test_dashes_are_joined_but_a_row_of_boxes_is_not():
    joined = unbroken_strokes(Ink.of_polylines(dashed(line(0, 58))))
    assert joined.lengths == pytest.approx([58]) and joined.ink.dashed.all()
    fronts = [line(12 * n, 12 * n + 10) for n in range(6)]
    sides = [line(x - 3j, x + 8j) for n in range(6) for x in (12 * n, 12 * n + 10)]
    assert not unbroken_strokes(Ink.of_polylines(fronts + sides)).ink.dashed.any()


def test_the_plates_of_a_row_of_capacitors_are_no_dashes():
    plates = [line(25 * n, 25 * n + 10) for n in range(5)]
    wires = [line(25 * n + 5, 25 * n + 5 - 30j) for n in range(5)]
    assert not unbroken_strokes(Ink.of_polylines(plates + wires)).ink.dashed.any()


def test_no_ink_has_no_primitives():
    assert len(primitives_of(Ink.plain(np.zeros(0, complex), np.zeros(0, complex)))) == 0
