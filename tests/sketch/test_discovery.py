import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import symspot
from symspot.drawing import Drawing
from symspot.geometry.discs import around, branches
from symspot.geometry.index import SegmentIndex
from symspot.search.designs.pointing import pointed_steps
from symspot.search.designs.tree import grow
from symspot.steps import drain
from tests.search.planting import arc, drawing, line, paths, placed, recut
from tests.sketch.figures import BASIN, CHAIR, DOOR, WIRED, Plan, ink, query
from tools.paths import STATIC

LETTERS = [
    [line(0, 3 - 10j, 6), line(1 - 3j, 5 - 3j)],
    [line(0, -10j, 6, 6 - 10j)],
    [line(6, 0, -10j, 6 - 10j), line(-5j, 4 - 5j)],
    [line(-10j, 6 - 10j, 0, 6)],
    [line(0, -10j, 3.5 - 4j, 7 - 10j, 7)],
    [arc(5 - 5j, 5, 50, 310)],
    [line(-10j, 2, 4 - 6j, 6, 8 - 10j)],
    [line(0, -10j, 5 - 10j, 5 - 5j, -5j)],
]


def basins_and_words():
    plan = Plan().plant("basin", BASIN, 2)
    for row in range(12):
        order = plan.random.permutation(len(LETTERS))
        plan.paths += [z + complex(500 + 10 * n, 500 + 40 * row) for n, k in enumerate(order) for z in LETTERS[k]]
    return plan


def test_whole_symbols_are_listed_with_their_counts_and_nothing_else():
    plan = Plan().plant("chair", CHAIR, 9).plant("door", DOOR, 4).plant("basin", BASIN, 1)
    groups = symspot.discover(plan.read())
    assert [plan.names(group) for group in groups] == [["chair"] * 9, ["door"] * 4]
    assert {round(group[0].model.lengths.sum()) for group in groups[:1]} == {70 + 40 + 2 * 29}


def test_wired_symbols_come_without_their_wires():
    plan = Plan().plant("nand", WIRED["nand"][0], 4, WIRED["nand"][1])
    (group, *_) = symspot.discover(plan.read())
    assert plan.names(group) == ["nand"] * 4
    assert max(match.box[2] - match.box[0] for match in group) < 35


def test_letters_and_hatching_are_no_symbols():
    plan = basins_and_words()
    plan.paths += [line(x + 800j, x + 60 + 860j) for x in range(0, 300, 4)]
    assert [plan.names(group) for group in symspot.discover(plan.read())] == [["basin"] * 2]


def test_a_letter_that_touches_a_wire_is_still_no_symbol():
    plan = basins_and_words()
    for n in range(4):
        place = complex(100 + 70 * n, 600 + 31 * n * n)
        plan.paths += [LETTERS[6][0] + place, line(place + 2, place + 2 + (40 + 9 * n) * 1j)]
    assert [plan.names(group) for group in symspot.discover(plan.read())] == [["basin"] * 2]


def test_capacitors_in_a_row_are_no_letters_and_their_junctions_no_symbols():
    """Each plate, with its own length of wire, is a different T of one height."""
    plates, wires, dots = WIRED["capacitor"][0], [], []
    places = [100 + 100j + 64 * n + 1j * (n % 2) for n in range(10)]
    for n, place in enumerate(places):
        wires += [line(place - 3, place - 11 - n), line(place + 3, place + 22 + n)]
        foot = 100 + 300j + 57 * n + n * n
        wires.append(line(foot, foot + (30 + 4 * n) * 1j))
        dots.append(arc(foot, 2))
    sheet = drawing(
        *(placed(plates, at) for at in places), wires, [line(300j, 900 + 300j)], paths(dots, 'fill="black"')
    )
    (group,) = symspot.discover(sheet)
    assert (len(group), len(group[0].model)) == (10, 2)


def test_symbols_whose_lines_are_cut_up_and_rounded_are_still_one_group():
    plan = Plan().plant("chair", CHAIR, 12)
    cut = recut(plan.paths, plan.random)
    plan.paths = [np.round(path * 5) / 5 for path in cut]
    assert plan.names(symspot.discover(plan.read())[0]) == ["chair"] * 12


def test_a_symbol_on_several_sheets_is_one_group():
    sheets = [Plan(seed).plant("chair", CHAIR, 3).read().sheets[0] for seed in (1, 2)]
    (group,) = symspot.discover(Drawing.of("set", *sheets))
    assert sorted(match.sheet for match in group) == [0, 0, 0, 1, 1, 1]


def test_a_sheet_with_every_layer_off_has_nothing():
    blank = Plan().plant("chair", CHAIR, 2).read().without(layers=[""])
    assert symspot.discover(blank) == []
    assert symspot.find(blank, query(CHAIR)) == []


points = st.builds(complex, st.integers(1, 12), st.integers(1, 12))


@settings(max_examples=40)
@given(st.lists(st.lists(points, min_size=2, max_size=4, unique=True), min_size=1, max_size=6))
def test_any_few_lines_can_be_sketched_on_and_discovered(lines):
    sheet = drawing([line(*path) * 10 for path in lines])
    assert all(len(group) > 1 for group in symspot.discover(sheet))
    assert all(0 <= match.score <= 1 for match in symspot.find(sheet, query(DOOR)))


@given(st.integers(0, 1000))
@settings(max_examples=25)
def test_discs_around_places_agree_with_trying_every_pair(seed):
    random = np.random.default_rng(seed)
    centres, places = random.uniform(-50, 50, (2, 60, 2)).view(complex)[..., 0]
    radii, reach = np.sort(np.exp(random.uniform(-2, 3, 60))), np.exp(random.uniform(0, 4, 60))
    found = zip(*around(centres, radii, places, reach, (reach / 9, reach), 60), strict=True)
    limit = reach[:, None]
    near = (np.abs(places[:, None] - centres) <= limit) & (radii >= limit / 9) & (radii <= limit)
    assert sorted(found) == list(zip(*np.nonzero(near), strict=True))


def test_branches_tell_an_end_a_corner_a_tee_and_a_crossing():
    lines = ink([line(0, 30, 30 + 9j), line(10, 10 + 9j), line(20 - 9j, 20 + 9j)])
    index, places = SegmentIndex(lines.start, lines.end), line(-9, 0, 30, 10, 20)
    assert branches(index, places, np.ones(5)).tolist() == [0, 1, 2, 3, 4]


def test_clusters_are_runs_of_one_order():
    tree = grow(np.ones(5), np.full(5, 0.5), np.array([0, 1, 3]), np.array([3, 4, 4]), np.array([1.0, 2.0, 9.0]))
    clusters = {frozenset(tree.order[first:last].tolist()) for first, last in zip(tree.first, tree.last, strict=True)}
    assert clusters == {frozenset(c) for c in ([0], [1], [2], [3], [4], [0, 3], [1, 4], [0, 1, 3, 4])}


@pytest.mark.parametrize(("letters", "kinds"), [("SHSSHSS", ["SSSSS", "HH"]), ("AABBCCDDEEFFGG", ["AABBCCDDEEFFGG"])])
def test_circles_are_told_apart_by_the_letter_in_them_unless_those_are_tags(letters, kinds):
    tags = "".join(
        f'<circle cx="{60 * n}" cy="{50 + 17 * (n * n % 5)}" r="12" fill="none" stroke="black"/>'
        f'<text x="{60 * n}" y="{55 + 17 * (n * n % 5)}" font-size="14" text-anchor="middle">{letter}</text>'
        for n, letter in enumerate(letters, 1)
    )
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 200">{tags}</svg>'
    groups = symspot.discover(symspot.read(svg.encode(), "tags.svg"))
    assert ["".join(sorted(match.text for match in group)) for group in groups[:2]] == kinds


def test_a_click_proposes_the_symbol_around_it_and_never_the_building():
    plan = Plan().plant("chair", CHAIR, 55).plant("basin", BASIN, 1)
    plan.paths.append(line(0, 1190, 1190 + 1290j, 1290j, 0))
    sheet = plan.read().sheets[0]
    for name, symbol in (("chair", CHAIR), ("basin", BASIN)):
        proposed = drain(pointed_steps(sheet, plan.centres[name][0], 1))
        assert proposed.lengths.sum() == pytest.approx(ink(symbol).lengths.sum(), rel=0.01)
    assert drain(pointed_steps(sheet, 20 + 20j, 1)) is None


def test_a_click_on_a_table_leaves_its_chairs_out():
    sheet = symspot.read(STATIC / "samples" / "flat.svg").sheets[0]
    x0, y0, x1, y1 = drain(pointed_steps(sheet, 1330 + 590j, 1)).box
    assert y1 - y0 < (x1 - x0) / 2
