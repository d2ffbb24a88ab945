"""Planted copies are found, once each, whatever has been done to them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import symspot
from symspot.search.find import other_sizes_steps
from symspot.steps import drain
from tests.search.planting import (
    DOOR,
    FLAG,
    RING,
    SOCKET,
    arc,
    box_of,
    drawing,
    line,
    placed,
    rectangle,
    recut,
    search,
    which,
)

poses = st.tuples(st.floats(0, 359), st.floats(0.52, 1.95), st.booleans())
SQUARE = [rectangle(0j, 30 + 30j), line(0, 30 + 30j), line(30, 30j)]


@settings(max_examples=25)
@given(st.lists(poses, min_size=1, max_size=5), st.integers(0, 99))
def test_every_pose_is_recovered_however_the_lines_are_cut(planted, seed):
    copies = [placed(FLAG, 300 * (n + 1) + 400j, *pose) for n, pose in enumerate(planted)]
    rng = np.random.default_rng(seed)
    found = search(drawing(FLAG, *(recut(copy, rng) for copy in copies)), FLAG)
    assert which(found, [FLAG, *copies]) == list(range(len(copies) + 1))
    for match, (rotation, scale, mirrored) in zip(sorted(found, key=lambda m: m.box)[1:], planted, strict=True):
        assert abs((match.rotation - rotation + 180) % 360 - 180) < 0.5
        assert match.scale == pytest.approx(scale, rel=0.01)
        assert match.mirrored == mirrored


@pytest.mark.parametrize("symbol", [RING, SQUARE, SOCKET, [*RING, arc(0, 6)]])
def test_a_symmetric_symbol_is_counted_once_in_its_plainest_pose(symbol):
    copies = [symbol, placed(symbol, 200), placed(symbol, 400, mirrored=True)]
    found = search(drawing(*copies), symbol)
    assert which(found, copies) == [0, 1, 2]
    assert {(round(match.rotation) % 360, match.mirrored) for match in found} == {(0, False)}


def test_a_copy_drawn_twice_is_one_copy():
    copy = placed(FLAG, 300, 40)
    assert which(search(drawing(FLAG, copy, recut(copy, np.random.default_rng(1))), FLAG), [FLAG, copy]) == [0, 1]


def test_copies_that_share_their_sides_are_all_counted():
    copies = [placed(SQUARE, 300 + 30 * x + 30j * y) for x in range(4) for y in range(2)]
    found = which(search(drawing(SQUARE, *copies), SQUARE), [SQUARE, *copies])
    assert found == list(range(9))


def test_walls_wires_and_hatching_are_forgiven():
    copies = [SOCKET, placed(SOCKET, 300), placed(SOCKET, 600, 90), placed(SOCKET, 900 + 300j, 30)]
    wall = [line(200, 450)]
    wires = [line(500 - 60j, 700 + 50j), line(590, 590 + 300j), arc(700 - 5j, 105, 100, 260)]
    hatching = [line(800 + 3 * n + 200j, 700 + 3 * n + 400j) for n in range(100)]
    assert which(search(drawing(*copies, wall, wires, hatching), SOCKET), copies) == [0, 1, 2, 3]


def test_hatching_and_grids_alone_hold_no_copies():
    grid = [line(300 + 5 * n, 300 + 5 * n + 300j) for n in range(61)] + [
        line(300 + 5j * n, 600 + 5j * n) for n in range(61)
    ]
    slants = [line(300 + 4 * n, 550 + 4 * n + 300j) for n in range(-40, 60)]
    assert which(search(drawing(FLAG, grid, slants), FLAG), [FLAG]) == [0]


def test_a_copy_redrawn_by_two_percent_is_counted():
    stretched = placed([points.real * 1.02 + 1j * points.imag for points in FLAG], 300, 25)
    assert which(search(drawing(FLAG, stretched), FLAG), [FLAG, stretched]) == [0, 1]


def test_curves_flattened_coarsely_and_rounded_still_match():
    coarse = [np.round(points, 1) for points in placed([DOOR[0], arc(0, 40, -90, 0, 6)], 300, 77)]
    assert which(search(drawing(DOOR, coarse), DOOR), [DOOR, coarse]) == [0, 1]


def test_a_circle_whose_halves_miss_by_a_hair_finds_whole_ones():
    halves = [arc(0, 15, 0, 180, 24), arc(0.02j, 15, 180, 360, 24)]
    copies = [halves, placed(RING, 200), placed(RING, 400, scale=0.75)]
    assert which(search(drawing(*copies), halves), copies) == [0, 1, 2]


def test_sizes_are_told_apart_by_design():
    copies = [placed(FLAG, 200 * n, 50 * n, scale) for n, scale in enumerate([1, 1, 1.5, 1.5, 0.7])]
    designs = [match.design for match in sorted(search(drawing(*copies), copies[0]), key=lambda m: m.box)]
    assert designs[0] == designs[1] and designs[2] == designs[3] and len(set(designs)) == 3


def test_an_example_in_a_legend_finds_its_copies_at_the_plans_scale():
    copies = [placed(FLAG, 0, scale=5), placed(FLAG, 500, 30), placed(FLAG, 700, 200)]
    assert which(search(drawing(*copies), copies[0]), copies) == [0, 1, 2]


def test_far_sizes_are_only_offered_when_the_example_has_copies_of_its_own():
    copies = [FLAG, placed(FLAG, 200), placed(FLAG, 600, scale=4)]
    plan = drawing(*copies)
    query = symspot.Query.from_box(plan, box_of(FLAG, 2))
    found = symspot.find(plan, query)
    assert which(found, copies) == [0, 1]
    assert which(drain(other_sizes_steps(plan, query, found)), copies, "review") == [2]


def test_a_symbol_file_finds_copies_whose_leads_run_on_as_wires():
    diode = [line(-10j, 10j, 16, -10j), line(16 - 10j, 16 + 10j), line(-12, 0), line(16, 28)]
    wired = [*diode[:2], line(-150, 0), line(16, 190)]
    plan = drawing(placed(wired, 300, scale=0.6), placed(wired, 900 + 300j, 90, 0.6))
    found = symspot.find(plan, symspot.Query.from_drawing(drawing(placed(diode, 0, 20, 3))))
    assert which(found, [placed(diode, 300, scale=0.6), placed(diode, 900 + 300j, 90, 0.6)]) == [0, 1]


def test_doors_that_stand_back_to_back_are_both_counted():
    door = [rectangle(0j, 2 - 40j), arc(0, 40, -87, 0, 12)]
    copies = [door, placed(door, 200), placed(door, 200, mirrored=True)]
    assert which(search(drawing(*copies), door), copies) == [0, 1, 2]
