from collections import Counter

import pytest

import symspot
from symspot.drawing import Drawing
from symspot.search.match import counted
from symspot.search.sketch import similar_steps
from symspot.steps import drain
from tests.search.planting import arc, line, rectangle
from tests.sketch.figures import BASIN, CHAIR, DOOR, OPEN_DOOR, WIRED, Plan, query, with_leads

COPIES = {"and": 4, "nand": 3, "or": 1, "capacitor": 5, "battery": 2, "resistor": 6}


@pytest.fixture(scope="module")
def circuit():
    plan = Plan()
    for name, (body, wires) in WIRED.items():
        plan.plant(name, body, COPIES[name], wires)
    return plan, plan.read()


@pytest.fixture(scope="module")
def rooms():
    plan = Plan().plant("door", DOOR, 5).plant("open door", OPEN_DOOR, 3).plant("chair", CHAIR, 7)
    plan.plant("basin", BASIN, 1)
    plan.paths += [line(y * 1j, 1200 + y * 1j) for y in (98, 251)]  # grid lines through some of them
    return plan, plan.read()


@pytest.mark.parametrize("name", WIRED)
@pytest.mark.parametrize("leads", [5, 25])
def test_a_wired_symbol_is_found_whatever_its_leads_and_no_other(circuit, name, leads):
    plan, drawing = circuit
    assert plan.names(counted(symspot.find(drawing, query(with_leads(name, leads))))) == [name] * COPIES[name]


@pytest.mark.parametrize(("name", "paths", "copies"), [("chair", CHAIR, 7), ("basin", BASIN, 1)])
def test_furniture_is_found_under_grid_lines_even_once(rooms, name, paths, copies):
    plan, drawing = rooms
    assert plan.names(counted(symspot.find(drawing, query(paths)))) == [name] * copies


def test_a_detail_may_be_left_out(rooms):
    plan, drawing = rooms
    assert plan.names(counted(symspot.find(drawing, query(BASIN[:2])))) == ["basin"]


def test_only_the_best_design_is_counted_and_the_next_is_offered(circuit):
    plan, drawing = circuit
    matches = symspot.find(drawing, query(WIRED["and"][0]))
    assert [match.score for match in matches] == sorted((match.score for match in matches), reverse=True)
    designs = Counter(zip(plan.names(matches), (m.design for m in matches), (m.status for m in matches), strict=True))
    assert designs["and", 0, "match"] == 4
    assert {status for name, _, status in designs if name != "and"} == {"review"}
    assert plan.names(matches).count("nand") == 3


def test_nothing_is_found_where_nothing_is_alike():
    drawing = Plan().plant("basin", BASIN, 3).read()
    assert symspot.find(drawing, query(with_leads("resistor", 6))) == []


def test_more_like_this_offers_every_kind_of_door(rooms):
    plan, drawing = rooms
    door = symspot.find(drawing, query(OPEN_DOOR))[0]
    names = Counter(plan.names(drain(similar_steps(drawing, door))))
    assert names == {"open door": 3, "door": 5}


def test_a_design_is_counted_on_every_sheet_as_one():
    sheets = [Plan(seed).plant("chair", CHAIR, copies).read().sheets[0] for seed, copies in ((1, 2), (2, 3))]
    matches = symspot.find(Drawing.of("set", *sheets), query(CHAIR))
    assert Counter((m.sheet, m.design, m.status) for m in matches) == {(0, 0, "match"): 2, (1, 0, "match"): 3}


def test_the_pins_of_a_chip_are_no_capacitors():
    plan = Plan().plant("chip", [rectangle(0j, 60 + 130j), *(line(8j * n, 8j * n - 18) for n in range(1, 16))], 1)
    assert counted(symspot.find(plan.read(), query(with_leads("capacitor", 8)))) == []


def test_a_bare_body_finds_the_symbols_that_are_built_on_it():
    bow_tie = [line(-12 - 7j, 12 + 7j, 12 - 7j, -12 + 7j, -12 - 7j)]
    plan = (
        Plan().plant("ball valve", [*bow_tie, arc(0, 5.5)], 4).plant("other", [*bow_tie, rectangle(-4 - 6j, 4 + 6j)], 2)
    )
    assert plan.names(counted(symspot.find(plan.read(), query(bow_tie)))).count("ball valve") == 4


def test_two_wires_as_far_apart_as_its_plates_are_no_capacitor():
    plan = Plan().plant("capacitor", WIRED["capacitor"][0], 3, WIRED["capacitor"][1])
    plan.plant("wires", [line(-3 - 9j, -3 + 9j, -40 + 9j), line(-3 - 9j, -30 - 9j), line(25 - 9j, 3 - 9j, 3 + 9j)], 1)
    assert plan.names(counted(symspot.find(plan.read(), query(with_leads("capacitor", 8))))) == ["capacitor"] * 3
