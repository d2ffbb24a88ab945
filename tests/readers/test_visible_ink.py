import itertools

import pytest
import shapely

import symspot
from symspot.ink.visible import visible_ink
from symspot.steps import drain
from tests.readers.files import LINE, arc, assert_shows, box, ink_of, sheet_of, svg


def fill(x0, y0, x1, y1, colour, more='stroke="none"'):
    return f'<path d="M{x0} {y0}H{x1}V{y1}H{x0}Z" fill="{colour}" {more}/>'


LONG = '<path d="M10 50H90"/>'
WHOLE = [(10, 50), (90, 50)]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (LONG + fill(40, 40, 60, 60, "white"), [[(10, 50), (40, 50)], [(60, 50), (90, 50)]]),
        (fill(40, 40, 60, 60, "white") + LONG, [WHOLE]),
        (LONG + fill(40, 40, 60, 60, "white", 'stroke="none" opacity=".5"'), [WHOLE]),
        (LONG + fill(40, 50, 60, 60, "white"), [WHOLE]),
        (LONG + '<path d="M0 5H9" stroke="white"/>', [WHOLE]),
        (fill(0, 0, 100, 100, "ivory") + LONG, [WHOLE]),
        (fill(5, 30, 95, 70, "black") + LONG, [box(5, 30, 95, 70)]),
        (fill(5, 30, 95, 70, "black") + '<path d="M10 50H90" stroke="white"/>', [box(5, 30, 95, 70), WHOLE]),
        (fill(10, 10, 30, 30, "red") + fill(20, 10, 40, 30, "red"), [box(10, 10, 40, 30)]),
        ('<g fill="red" stroke="none"><path d="M10 10H30V30Z"/><path d="M10 10V30H30"/></g>', [box(10, 10, 30, 30)]),
        ("".join(fill(10, 10 + y, 40, 11 + y, "red") for y in range(20)), [box(10, 10, 40, 30)]),
        (
            LONG * 2 + '<path d="M20 20h0" stroke-width="8" stroke-linecap="round"/>',
            [WHOLE, arc(20, 20, 4)],
        ),
    ],
)
def test_only_what_shows_is_ink(body, expected):
    assert_shows(svg(body), *expected, within=0.02)


def test_a_line_pushed_a_hair_into_a_wall_is_kept():
    assert_shows(svg(fill(5, 49.95, 95, 90, "black") + LONG), box(5, 49.95, 95, 90), WHOLE)


@pytest.mark.parametrize(("colour", "solid"), [("black", True), ("navy", True), ("#eee", False), ("white", False)])
def test_dark_fills_are_solid_even_when_stroked(colour, solid):
    assert ink_of(svg(fill(10, 10, 30, 30, colour, ""))).solid.tolist() == [solid] * 4


def test_tone_is_contrast_with_the_ground():
    lines = '<path d="M0 5H9" stroke="#ccc"/><path d="M0 7H9" stroke="#ccc" stroke-dasharray="1" opacity=".5"/>'
    assert ink_of(svg(lines)).tone == pytest.approx([0.2, 0.1], abs=0.01)
    dark = svg(fill(0, 0, 100, 100, "black") + lines)
    assert sheet_of(dark).ground == (0, 0, 0, 255)
    assert ink_of(dark).tone == pytest.approx([0.8, 0.4], abs=0.01)
    assert ink_of(dark).dashed.tolist() == [False, True]


def test_a_drawing_all_in_white_is_seen_on_black():
    assert ink_of(svg(LINE, 'stroke="white" fill="none"')).tone.tolist() == [1]


@pytest.mark.parametrize(("cap", "join"), [("round", "round"), ("flat", "mitre")])
@pytest.mark.parametrize(
    "lines",
    [
        [WHOLE],
        [box(10, 10, 60, 40)],
        [arc(50, 50, 30).round(9)],
        [WHOLE, [(50, 50), (70, 90)]],
        [[(10, 10), (80, 20), (20, 40)]],
    ],
)
def test_outlined_strokes_become_their_centre_lines(lines, cap, join):
    outline = shapely.MultiLineString(lines).buffer(0.75, cap_style=cap, join_style=join, mitre_limit=99)
    rings = ("M" + " ".join(f"{x} {y}" for x, y in ring.coords) for ring in shapely.get_rings(outline))
    data = svg(f'<path d="{"".join(rings)}" fill-rule="evenodd"/>', 'viewBox="0 0 100 100"')
    assert_shows(data, *lines, within=0.1)
    assert not ink_of(data).solid.any()


def test_switching_off_a_layer_or_a_pen_shows_what_it_hid():
    tag = fill(40, 40, 60, 60, "white") + '<text fill="red" y="9">A</text>'
    drawing = symspot.read(svg(f'<g id="walls">{LONG}</g><g id="tags">{tag}</g>'))
    sheet = drawing.sheets[0]
    assert drain(visible_ink(sheet)).lengths.tolist() == [30, 30]
    for bare in (drawing.without(layers=["tags"]).sheets[0], sheet.without(pens=[1])):
        assert drain(visible_ink(bare)).lengths.tolist() == [80]
        assert (bare.layers, bare.pens) == (sheet.layers, sheet.pens)
    assert sheet.without(layers=[sheet.layers.index("tags")]).texts == []
    assert len(drain(visible_ink(sheet.without(layers=[0, 1])))) == 0


@pytest.mark.parametrize("paint", ['stroke="none"', 'stroke="red"', 'stroke="none" fill-opacity=".5"'])
@pytest.mark.parametrize("apex", [(50, 50), (80, 50)])
def test_a_fan_of_triangles_is_one_area_and_takes_few_steps(apex, paint):
    rim = arc(50, 50, 30, points=3001).round(6)
    pairs = (pair[::way] for pair, way in zip(itertools.pairwise(rim), itertools.cycle([1, -1])))
    fan = "".join(f'<path d="M{apex[0]} {apex[1]}L{x0} {y0} {x1} {y1}Z"/>' for (x0, y0), (x1, y1) in pairs)
    data = svg(f'<path d="M0 50H100"/><g fill="red" {paint}>{fan}</g>')
    under = [[(0, 50), (100, 50)]] if "opacity" in paint else [[(0, 50), (20, 50)], [(80, 50), (100, 50)]]
    assert_shows(data, rim[::10], *under, within=0.02)
    assert steps_for_ink(data) < 15


def test_hatching_drawn_with_thin_fills_hides_a_line_and_takes_few_steps():
    bars = "".join(f'<path d="M{n / 40} 0l50 100h.0125l-50 -100Z"/>' for n in range(2000))
    data = svg(f'{LONG}<g fill="white" stroke="none">{bars}</g>')
    assert ink_of(data).lengths.sum() == pytest.approx(80 - 50 / 2, abs=0.02)
    assert steps_for_ink(data) < 30


def steps_for_ink(data):
    """A step is a fixed amount of work."""
    return len(list(visible_ink(sheet_of(data))))


def test_one_layer_may_be_named_without_a_list():
    drawing = symspot.read(svg(f'<g id="wall">{LONG}</g><g id="walls">{LINE}</g>'))
    assert drawing.without(layers="walls").sheets[0].points.tolist() == [10 + 50j, 90 + 50j]
