"""Naming what is on a sheet, with symbols planted at known places."""

import cmath
from collections import Counter

import numpy as np
import pytest

import symspot
from symspot import Library, Query
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink
from symspot.library.spot import named_steps
from symspot.steps import drain
from tests.search import planting
from tools.paths import STATIC


def lines(*polylines):
    return Ink.of_polylines([np.array(line, complex) for line in polylines])


HOUSE = [[0, 40, 40 + 40j, 40j, 0], [0, 20 - 20j, 40]]
PLAIN_HOUSE, FLAG = lines(*HOUSE), lines([60j, 0, 40 + 15j, 30j], [60j, 25 + 60j])
FARM = lines(*HOUSE, [40 + 10j, 75 + 20j, 75 + 40j, 40 + 40j])


def plan(*inks):
    return planting.drawing(*(np.column_stack([ink.start, ink.end]) for ink in inks))


def at(ink, place, size=1.0, angle=0.0):
    return ink.moved(Pose(cmath.rect(size, angle), place))


def learn(**inks):
    return Library.learn({name: [Query.from_ink(ink)] for name, ink in inks.items()})


def tally(matches, status="match"):
    return Counter(match.name for match in matches if match.status == status)


def standard(name, variant=""):
    return next(d.ink for d in Library.standard().designs if (d.name, d.variant) == (name, variant))


@pytest.mark.parametrize("method", ["verified", "signature"])
def test_one_piece_of_ink_gets_one_name_and_the_whole_beats_its_part(method):
    drawing = plan(at(PLAIN_HOUSE, 100 + 100j), at(FARM, 400 + 100j, 1.5, 0.7), at(FLAG, 300 + 500j, 0.6, 2))
    matches = symspot.spot(drawing, learn(house=PLAIN_HOUSE, farm=FARM, flag=FLAG), method=method)
    assert tally(matches) == {"house": 1, "farm": 1, "flag": 1}
    assert len({match.design for match in matches}) == len(matches) == 3
    farm = next(match for match in matches if match.name == "farm")
    assert farm.box == pytest.approx(at(FARM, 400 + 100j, 1.5, 0.7).box, abs=0.5)


def test_neighbours_that_share_a_side_and_stand_on_a_wall_are_all_counted():
    terrace = [at(PLAIN_HOUSE, 100 + 40 * n + 100j) for n in range(3)]
    assert tally(symspot.spot(plan(*terrace, lines([140j, 900 + 140j])), learn(house=PLAIN_HOUSE))) == {"house": 3}


def test_a_repeated_shape_that_the_library_lacks_is_unknown():
    drawing = plan(at(FLAG, 0), *(at(FARM, 200 * n + 300j + 37j * n * n, angle=n) for n in range(3)))
    matches = symspot.spot(drawing, learn(flag=FLAG))
    assert tally(matches) == {"flag": 1}
    assert tally(matches, "review") == {"unknown": 3}


def test_a_sketched_symbol_stands_for_what_looks_like_it():
    sketch = Query.from_strokes([[(1, 62), (0, 1), (43, 14), (1, 32)], [(0, 61), (23, 60)]])
    drawing = plan(at(FLAG, 0), at(FLAG, 500, angle=1), at(PLAIN_HOUSE, 300j))
    assert tally(symspot.spot(drawing, Library.learn({"flag": [sketch]}))) == {"flag": 2}


def test_a_name_finds_all_its_designs_and_not_its_relations():
    gates = [standard("AND gate", "ANSI"), standard("AND gate", "IEC"), standard("NAND gate", "ANSI")]
    drawing = plan(*(at(gate, 300 * n + 250j * k + 40 * k * n, 0.02) for n, gate in enumerate(gates) for k in (0, 1)))
    assert tally(drain(named_steps(drawing, Library.standard(), "AND gate"))) == {"AND gate": 4}


def test_true_copies_of_a_simple_symbol_count_among_another_trade():
    valves = [at(standard("gate valve"), 190 * n + 23j * n * n, 0.015, 0.4 * n) for n in range(5)]
    doors = [at(standard("door", "panel leaf"), 300 * n + 600j, 0.03) for n in range(3)]
    assert tally(symspot.spot(plan(*valves, *doors))) == {"gate valve": 5, "door": 3}


def test_a_sheet_with_one_line_has_no_symbols():
    assert symspot.spot(plan(lines([0, 100]))) == []


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        (
            "flat",
            {"door": 11, "window": 11, "chair": 13, "toilet": 3, "basin": 5, "plant": 5, "shower": 1, "double bed": 2},
        ),
        ("circuit", {"resistor": 15, "capacitor": 6, "diode": 4, "NAND gate": 3, "op-amp": 2}),
    ],
)
def test_the_standard_library_names_symbols_that_were_drawn_otherwise(sample, expected):
    counts = tally(symspot.spot(symspot.read(STATIC / "samples" / f"{sample}.svg")))
    assert {name: counts[name] for name in expected} == expected
