"""Counts in drawings that other people's tools saved. They are model-labelled, from renderings."""

import functools

import pytest

import symspot

COUNTS = {
    "house-one-line-diagram.svg": {
        "socket": ((66, 157, 90, 193), 9),
        "lamp": ((377, 147, 403, 173), 5),
        "two-pole switch": ((481, 87, 508, 118), 3),
        "two-way switch": ((303, 137, 337, 183), 2),
        "breaker": ((272, 334, 293, 369), 5),
        "conduit": ((32, 242, 48, 268), 6),
    },
    "pydexpi-pid.svg": {"flow arrow": ((29, -148, 40, -138), 2), "centrifugal pump": ((77, -150, 91, -136), 1)},
    "fritzing-display-schematic.svg": {
        "resistor": ((14, 153, 23, 172), 12),
        "transistor": ((48, 207, 61, 226), 4),
        "digit": ((341, 171, 424, 219), 4),
        "dot, but not the four that hold DP": ((362, 109, 373, 119), 3),
    },
    "netlistsvg-counter-logic.svg": {
        "and gate": ((366, 72, 404, 104), 2),
        "flip-flop": ((441, 226, 479, 272), 4),
        "port": ((155, 176, 192, 203), 8),
        "comparator": ((164, 433, 196, 464), 3),
        "constant": ((9, 29, 46, 56), 5),
        "adder": ((94, 241, 125, 272), 1),
    },
    "circuitikz-cairo-amplifier.svg": {
        "resistor, with some of its label": ((36, 147, 56, 180), 7),
        "capacitor": ((120, 98, 144, 110), 5),
        "electrolytic capacitor": ((162, 99, 183, 109), 3),
        "transistor": ((58, 183, 88, 212), 2),
        "coil": ((76, 31, 86, 62), 6),
    },
    "kicad-load-schematic.svg": {
        "resistor": ((83.4, 62.5, 86.7, 69.6), 11),
        "mosfet": ((137.8, 93, 144.6, 100), 3),
        "ground": ((140.3, 132.7, 144.2, 135.3), 5),
        "transistor": ((80.3, 85.5, 87.2, 92.3), 2),
    },
    "powsybl-substation.svg": {
        "breaker": ((353, 350, 377, 374), 30),
        "arrow": ((357, 273, 373, 288), 58),
        "transformer": ((637, 190, 667, 210), 5),
    },
    "illustrator-cad-workshop-plan.svg": {"column": ((1174, 1569, 1215, 1610), 8)},
}


@functools.lru_cache(maxsize=1)
def opened(path):
    return symspot.read(path)


@pytest.mark.parametrize(("file", "symbol"), [(file, symbol) for file in COUNTS for symbol in COUNTS[file]])
def test_a_boxed_symbol_gets_the_count_that_a_rendering_shows(shared, file, symbol):
    drawing, (box, count) = opened(shared / "real" / "svg" / file), COUNTS[file][symbol]
    assert symspot.find(drawing, symspot.Query.from_box(drawing, box)).counted == count
