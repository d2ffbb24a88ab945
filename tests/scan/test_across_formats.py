"""A symbol from a vector drawing finds its copies in a scan, and the other way round."""

import cmath

import numpy as np
import pytest

import symspot
from symspot.ink.segments import Ink
from symspot.search.preparing.faces import faces_of
from tests.scan.scanner import scanned

ARC = 20 + 20 * np.exp(1j * np.linspace(np.pi, 2 * np.pi, 25))
SYMBOL = [np.array([0, 40, 40 + 30j, 30j, 0]), ARC, np.array([30j, 25 + 12j, 40 + 12j])]
POSES = [(100 + 90j, 0), (260 + 100j, 0.7), (440 + 120j, 2.5)]
COPIES = [[at + cmath.rect(1.6, turn) * line for line in SYMBOL] for at, turn in POSES]
LINES = (
    [line for copy in COPIES for line in copy]
    + [line + 80 + 260j for line in SYMBOL[:2]]
    + [np.array([200j, 520 + 210j])]
)
FIRST_BOX = (92, 50, 172, 146)


def vector(scale):
    points = (" ".join(f"{z.real * scale},{z.imag * scale}" for z in line) for line in LINES)
    body = "".join(f'<polyline points="{pairs}" fill="none" stroke="#000"/>' for pairs in points)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {520 * scale} {320 * scale}">{body}</svg>'
    return symspot.read(svg.encode(), "plan.svg")


@pytest.fixture(scope="module")
def scan():
    return scanned(LINES)


def assert_finds_the_copies(drawing, query, scale=1):
    boxes = sorted(match.box for match in symspot.find(drawing, query) if match.status == "match")
    truth = [(z.real.min(), z.imag.min(), z.real.max(), z.imag.max()) for z in map(np.concatenate, COPIES)]
    assert np.array(boxes) / scale == pytest.approx(np.array(truth), abs=3)


def test_a_box_on_a_scan_finds_its_copies_there(scan):
    assert_finds_the_copies(scan, symspot.Query.from_box(scan, FIRST_BOX))


def test_a_wire_through_the_example_is_not_asked_of_its_copies():
    wired = scanned([*LINES, np.array([10 + 105j, 200 + 100j])])
    assert_finds_the_copies(wired, symspot.Query.from_box(wired, FIRST_BOX))


def test_a_face_has_the_centre_and_the_axis_of_its_paper():
    faces = faces_of(Ink.of_polylines([np.array([0, 40, 40 + 10j, 10j, 0]) + 100j], grain=1))
    assert faces.centre == pytest.approx([20 + 105j] * 2)  # once from inside, and once from outside
    assert np.abs(faces.axis.real) == pytest.approx(np.hypot(20, 5))


def at_any_size(query):
    return symspot.Query.from_ink(query.ink)


@pytest.mark.parametrize("scale", [1, 25])
def test_a_vector_symbol_finds_its_copies_in_a_scan(scan, scale):
    assert_finds_the_copies(scan, at_any_size(symspot.Query.from_box(vector(scale), np.multiply(FIRST_BOX, scale))))


@pytest.mark.parametrize("scale", [1, 25])
def test_a_scanned_symbol_finds_its_copies_in_a_vector_drawing(scan, scale):
    assert_finds_the_copies(vector(scale), at_any_size(symspot.Query.from_box(scan, FIRST_BOX)), scale)
