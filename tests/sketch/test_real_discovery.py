"""Discovery and naming in drawings that other people's tools saved. The counts are model-labelled, from renderings."""

from collections import Counter

import pytest

import symspot
from symspot.search.match import counted


def test_the_parts_of_a_schematic_lead_its_list_each_once(shared):
    drawing = symspot.read(shared / "real" / "pdf" / "altium-motor-driver-4-sheets.pdf")
    counts = [len(group) for group in symspot.discover(drawing)[:6]]
    assert {60, 69, 47, 28, 10} <= set(counts)  # resistors, capacitors, grounds, transistors and solder jumpers
    assert counts.count(47) == 1


def test_stroked_letters_are_not_discovered(shared):
    groups = symspot.discover(symspot.read(shared / "real" / "pdf" / "kicad-load-schematic.pdf"))
    assert max(map(len, groups)) == 13  # the pins of the connectors; the sheet has 32 of the letter D
    assert [len(group) for group in groups].count(11) == 1  # the resistors, and not their 11 ohm signs


def test_the_seats_of_a_scanned_hall_come_first(shared):
    groups = symspot.discover(symspot.read(shared / "bench" / "drawings" / "lecture-hall-scan.png"))
    assert len(groups[0]) == pytest.approx(585, abs=6)


@pytest.mark.parametrize("file", ["bench/drawings/office.svgz", "real/dxf/office.dxf"])
def test_one_plan_gets_the_same_names_in_either_format(shared, file):
    names = Counter(match.name for match in counted(symspot.spot(symspot.read(shared / file))))
    assert (names["door"], names["double door"], names["toilet"], names["shower"]) == (36, 7, 10, 0)
