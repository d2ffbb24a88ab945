import numpy as np
import pytest
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from hypothesis import given
from hypothesis import strategies as st

from symspot.readers.curves import CUBIC
from symspot.readers.svg.pathdata import parse_paths

ARITY = dict(zip("MLHVCSQT", (2, 2, 1, 1, 6, 4, 4, 2), strict=True))


def points(data):
    return parse_paths([data])[0].flattened().points


@st.composite
def paths(draw):
    data = "M1 2"
    for letter in draw(st.lists(st.sampled_from([*ARITY]), max_size=8)):
        count = ARITY[letter] * draw(st.integers(1, 2))
        numbers = draw(st.lists(st.integers(-400, 400), min_size=count, max_size=count))
        data += draw(st.sampled_from([letter, letter.lower()])) + " ".join(str(number / 4) for number in numbers)
    return data


@given(st.lists(paths(), min_size=1, max_size=4))
def test_ends_and_controls_agree_with_fonttools(strings):
    curves, _, damaged = parse_paths(strings)
    pen = RecordingPen()
    for data in strings:
        parse_path(data, pen)
    steps = [(verb, [complex(*point) for point in args]) for verb, args in pen.value if args]
    assert not damaged.any()
    assert curves.end.tolist() == [args[-1] for _, args in steps]
    for n, (verb, args) in enumerate(steps):
        if verb == "curveTo":
            assert (curves.verb[n], curves.first[n], curves.second[n]) == (CUBIC, *args[:2])
        elif verb == "qCurveTo":
            assert curves.second[n] == pytest.approx((2 * args[0] + args[1]) / 3)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("M.5.5-1-1e1+2E-1,3", [0.5 + 0.5j, -1 - 10j, 0.2 + 3j]),
        ("m1 1h1v1zm2 0h1", [1 + 1j, 2 + 1j, 2 + 2j, 1 + 1j, 3 + 1j, 4 + 1j]),
        ("M0 0H1V1Zv-1", [0, 1, 1 + 1j, 0, 0, -1j]),
        ("M0 0A0 5 0 0 1 4 0", [0, 4]),
        ("M0 0L1 1L2 oops 3 3L4 4", [0, 1 + 1j]),
        ("L1 1", []),
        ("M1 1", []),
    ],
)
def test_terse_and_broken_data(data, expected):
    assert points(data).tolist() == expected


def test_a_broken_path_does_not_spoil_the_next():
    curves, _, damaged = parse_paths(["M0 0 1e30 0L", "", "m1 1 1 0"])
    assert damaged.tolist() == [True, False, False]
    assert curves.flattened()[np.array([2])].points.tolist() == [1 + 1j, 2 + 1j]


@pytest.mark.parametrize(
    ("flags", "centre", "segments"), [("01", 10j, 12), ("00", 10, 12), ("11", 10, 36), ("10", 10j, 36)]
)
def test_arcs_with_packed_flags_lie_on_their_circle(flags, centre, segments):
    curves, _, _ = parse_paths([f"M0 0a10 10 0 {flags}10 10", "M-99 0H99"])
    arc = curves.flattened()[np.array([0])].points
    assert np.abs(arc - centre) == pytest.approx(10)
    assert (len(arc) - 1, arc[-1]) == (segments, 10 + 10j)


def test_a_curve_gets_the_same_vertices_at_every_size():
    assert points("M0 0C0 5.5 4.5 10 10 10") * 1000 == pytest.approx(points("M0 0C0 5500 4500 10000 10000 10000"))
