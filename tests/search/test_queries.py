"""A box is cleaned of its surroundings, and a query that means nothing says so."""

import math

import numpy as np
import pytest

import symspot
from symspot import Query
from tests.search.planting import (
    DOOR,
    FLAG,
    LETTERS,
    SOCKET,
    arc,
    box_of,
    drawing,
    line,
    placed,
    rectangle,
    search,
    which,
)

COPIES = [placed(FLAG, 200 * n, 70 * n) for n in range(4)]


def length(lines):
    return sum(np.abs(np.diff(points)).sum() for points in lines)


def test_a_loose_box_is_cleaned_of_neighbours_labels_and_passing_lines():
    clutter = [line(-50 + 12j, 90 + 20j), line(-40 - 5j, -4 - 5j, -4 + 60j), *placed(LETTERS["Z"], 20 + 36j, scale=0.5)]
    plan = drawing(*COPIES, clutter, [arc(46 - 3j, 3)])
    query = Query.from_box(plan, box_of(FLAG, 10))
    assert query.ink.lengths.sum() == pytest.approx(length(FLAG), rel=0.01)
    assert which(symspot.find(plan, query), COPIES) == [0, 1, 2, 3]


def test_a_box_that_cuts_a_little_off_the_symbol_takes_it_whole():
    outlet = [arc(0, 10), line(-4 - 19j, -4 + 9j), line(4 - 19j, 4 + 9j)]
    copies = [outlet, placed(outlet, 100, 90)]
    plan = drawing(*copies, [arc(200, 10), arc(300, 10)])
    assert which(symspot.find(plan, Query.from_box(plan, (-12, -17, 12, 12))), copies) == [0, 1]


def test_a_threshold_that_only_some_doors_have_is_not_demanded():
    door = [*DOOR, line(0, -2, -2 - 40j, -40j)]
    copies = [placed(door, 200 * n) for n in range(4)]
    walls = [line(-60, 0, 8j, -60 + 8j), line(100, 40, 40 + 8j, 100 + 8j), line(0, 40)]
    assert which(search(drawing(*copies, walls), door), copies) == [0, 1, 2, 3]


def test_pairs_of_pins_do_not_vote_a_resistors_ends_away():
    body = [rectangle(0j, 30 + 10j)]
    leads = [line(-90 + 5j, 5j), line(30 + 5j, 120 + 5j)]
    copies = [body, placed(body, 400j)]
    pins = [line(600 + 10j * n, 630 + 10j * n) for n in range(12)]
    assert which(search(drawing(*copies, leads, pins), body), copies) == [0, 1]


def test_a_stroke_can_be_taken_out_and_put_back():
    ticked = [*SOCKET, line(-8 - 18j, 8 - 18j)]
    copies = [placed(symbol, 100 * n) for n, symbol in enumerate([ticked] * 3 + [SOCKET] * 2)]
    plan = drawing(*copies)
    query = Query.from_box(plan, box_of(ticked, 2))
    (tick,) = [n for n, (ink, _) in enumerate(query.offered) if ink.box == pytest.approx((-8, -18, 8, -18))]
    assert which(symspot.find(plan, query.toggled(tick)), copies) == [0, 1, 2, 3, 4]
    assert which(symspot.find(plan, query.toggled(tick).toggled(tick)), copies) == [0, 1, 2]


def test_a_click_proposes_the_symbol_under_it():
    plan = drawing(*COPIES)
    assert which(symspot.find(plan, Query.from_point(plan, (20, 10))), COPIES) == [0, 1, 2, 3]
    with pytest.raises(symspot.Error, match="no symbol at this point"):
        Query.from_point(plan, (100, 700))


def test_a_query_survives_json_and_searches_another_drawing():
    query = Query.from_json(Query.from_box(drawing(*COPIES), box_of(FLAG, 2)).to_json())
    assert which(symspot.find(drawing(*COPIES[2:]), query), COPIES) == [2, 3]


def test_a_sheet_with_no_copy_is_not_searched_at_every_size():
    query = Query.from_box(drawing(*COPIES), box_of(FLAG, 2))
    assert symspot.find(drawing(placed(FLAG, 0, scale=6)), query) == []


@pytest.mark.parametrize(
    ("box", "cause"),
    [
        ((900, 900, 950, 950), "box is empty"),
        ((10, 490, 30, 510), "only lines that pass through"),
        ((-5, 490, 105, 510), "One straight line"),
        ((0, 0, math.nan, 5), "four finite numbers"),
        ((0, 0, 5), "four finite numbers"),
    ],
)
def test_a_box_that_holds_no_symbol_says_why(box, cause):
    with pytest.raises(symspot.Error, match=cause):
        Query.from_box(drawing(FLAG, [line(500j, 100 + 500j)]), box)


@pytest.mark.parametrize(
    ("strokes", "cause"),
    [
        ([], "no line"),
        ([[(3, 4)]], "only dots"),
        ([[(3, 4), (3, 4)]], "only dots"),
        ([[(0, 0), (1, math.inf)]], "finite"),
    ],
)
def test_a_sketch_with_no_line_says_so(strokes, cause):
    with pytest.raises(symspot.Error, match=cause):
        Query.from_strokes(strokes)


def test_an_unknown_method_or_sheet_is_named():
    plan = drawing(FLAG)
    with pytest.raises(symspot.Error, match="no method"):
        symspot.find(plan, Query.from_drawing(plan), method="magic")
    with pytest.raises(symspot.Error, match="no sheet 3"):
        Query.from_box(plan, (0, 0, 9, 9), sheet=3)


def test_a_box_around_a_whole_drawing_is_refused():
    plan = drawing([arc(12 * x + 12j * y, 5) for x in range(30) for y in range(15)])
    with pytest.raises(symspot.Error, match="20,000 segments"):
        Query.from_box(plan, (-9, -9, 400, 200))


def test_the_example_is_among_its_matches_even_as_part_of_something_richer():
    ring_with_prongs = [arc(0, 10), line(-4 - 19j, -4 + 9j), line(4 - 19j, 4 + 9j)]
    bare = [arc(100, 10)]
    plan = drawing(ring_with_prongs, bare)
    assert which(symspot.find(plan, Query.from_box(plan, (-11, -11, 11, 11))), [ring_with_prongs[:1], bare]) == [0, 1]


def test_in_a_revision_the_examples_place_is_judged_like_any_other():
    query = Query.from_box(drawing(*COPIES), box_of(FLAG, 2))
    moved = [placed(FLAG, 300j), *COPIES[1:]]
    assert which(symspot.find(drawing(*moved), query), moved) == [0, 1, 2, 3]


def test_one_stroke_that_is_not_in_a_list_of_strokes_is_refused():
    with pytest.raises(symspot.Error, match="list of strokes"):
        Query.from_strokes([(0, 0), (1, 1)])


def test_a_query_of_format_1_still_finds_its_copies():
    stored = (
        '{"format":1,"kind":"box","segments":[[0,0,40,0],[40,0,40,30],[40,30,0,0]],"tone":[1,1,1],"solid":[],'
        '"dashed":[],"grain":0.01,"traced":false,"part":[0,1,2],"doubtful":[false,false,false],'
        '"kept":[true,true,true],"free_ends":[],"text":"","alone":false,"sheet":0,"page":2778.0,"checksum":1.0,'
        '"strokes":[]}'
    )
    copies = [placed([line(0, 40, 40 + 30j, 0)], 100 * n, 50 * n) for n in range(3)]
    assert which(symspot.find(drawing(*copies), Query.from_json(stored)), copies) == [0, 1, 2]
    with pytest.raises(symspot.Error, match="newer symspot"):
        Query.from_json(stored.replace('"format":1', '"format":99'))


def test_designs_are_numbered_from_zero_whatever_the_symbols_size():
    plan = drawing(*COPIES, placed(FLAG, 900, scale=1.5))
    found = symspot.find(plan, Query.from_drawing(drawing(placed(FLAG, 0, scale=9))))
    assert sorted(match.design for match in found) in ([0, 0, 0, 0, 1], [0, 1, 1, 1, 1])
