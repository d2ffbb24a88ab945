"""Whatever a file holds, it is read as a sound sheet or refused. Set FUZZ_ROUNDS to explore further."""

import contextlib
import os
import re

import ezdxf
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import symspot
from symspot.ink.visible import visible_ink
from symspot.steps import drain
from tests.readers.files import box, dxf, pdf, stream, svg

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "120"))
ODD = [b"0", b"-1", b"1", b"7", b"1e308", b"-1e999", b"1e-320", b"1e14", b"99999999", b"nan", b"inf", b"", b".", b"50%"]

SVG = svg(
    """<style>.a > path, #b { stroke: rgb(10 20 30 / 0.9); --w: 2;
    stroke-width: var(--w); stroke-dasharray: 1 2 }</style>
    <clipPath id="c" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" r=".4"/>
    <rect width="1" height=".2"/></clipPath>
    <mask id="k"><rect width="80" height="80" fill="white"/><ellipse cx="30" cy="30" rx="5" ry="3" fill="black"/></mask>
    <marker id="m" viewBox="0 0 4 4" refX="2" markerWidth="5" orient="30"><path d="M0 0L4 2 0 4z" fill="red"/></marker>
    <pattern id="p" width="20" height="20" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
    <path d="M0 5H20"/></pattern>
    <linearGradient id="l"><stop stop-color="hsl(10 50% 50%)" stop-opacity="0.5"/></linearGradient>
    <symbol id="s" viewBox="0 0 9 9"><polygon points="1,1 8,1 4,8" fill="url(#l)" stroke="none"/></symbol>
    <g class="a" transform="matrix(1 0 0 1 2 3) skewX(5)" clip-path="url(#c)" opacity="0.9">
    <path d="M10 10c5 0 9 4 9 9s4 9 9 9q5 5 9 0t9 0a9 5 30 109 9z" marker-mid="url(#m)" fill="blue"/></g>
    <rect id="b" x="20" y="20" width="40" height="30" rx="4" fill="url(#p)" mask="url(#k)"
    transform-origin="3 4" transform="scale(1.1)"/>
    <path d="M5 90h60v1h-60z" fill="black" stroke="none" clip-path="circle(40px at 9px 9px)"/>
    <use href="#s" x="50" width="30" height="30"/>
    <text x="5" y="9" font-size="4" textLength="9">A<tspan dy="2">b</tspan></text>""",
    'width="200" height="200" viewBox="0 0 100 100" stroke="black" fill="none"',
)
PDF = pdf(
    "q 5 5 90 80 re W n 2 w [3 1] 0 d 1 0 0 1 2 3 cm 10 10 m 20 30 40 50 60 10 c h B /A Do Q "
    "BT /F 10 Tf 1 0 0 1 50 20 Tm (Ab) Tj ET 20 0 0 10 5 5 cm BI /W 2 /H 1 /BPC 8 /CS /G ID ab EI",
    page="/Rotate 90 /CropBox [1 1 150 90] /Resources << /XObject << /A 3 0 R >> >>",
    objects=[stream("0.5 g 1 1 30 1 re f", "/Subtype /Form /BBox [0 0 20 20] /Matrix [2 0 0 2 0 0]")],
)


def sample_dxf():
    document = ezdxf.new()
    model = document.modelspace()
    document.blocks.new("b").add_arc((1, 1), 2, 10, 100)
    model.add_blockref("b", (3, 3), {"rotation": 30, "xscale": 2}).grid((2, 2), (5, 5)).add_attrib("T", "a", (1, 1))
    model.add_lwpolyline([(0, 0, 1, 2, 0.5), (9, 0, 0, 0, 0), (9, 9, 0, 0, 0)])
    model.add_polyline2d([(0, 0), (5, 1)])
    model.add_ellipse((4, 4), (2, 1), 0.5, 1, 3)
    model.add_spline([(0, 0), (2, 3), (5, 1), (7, 7)])
    model.add_solid([(0, 0), (1, 0), (0, 1)])
    model.add_mtext("a b", {"width": 5, "char_height": 1})
    hatch = model.add_hatch()
    hatch.set_pattern_fill("ours", definition=[[30, (0, 1), (0, 2), [2, -1]]])
    hatch.paths.add_polyline_path(box(0, 0, 10, 8))
    return dxf(document)


def places_in(data, start, end, pattern):
    return [found.span(1) for found in re.compile(pattern).finditer(data, data.index(start), data.rindex(end))]


DXF = sample_dxf()
SAMPLES = {
    "svg": (SVG, places_in(SVG, b"width", b"</svg>", rb"([\d.]+)")),
    "pdf": (PDF, places_in(PDF, b"3 0 obj", b"\nxref", rb"([\d.]+)")),
    "dxf": (DXF, places_in(DXF, b"ENTITIES", b"OBJECTS", rb"\n [1-9]\d\n([-\d.]+)(?=\n)")),
}


def check(data):
    with contextlib.suppress(symspot.Error):
        sheet = symspot.read(data).sheets[0]
        ink = drain(visible_ink(sheet))
        assert np.isfinite([*sheet.points, *sheet.page, *ink.start, *ink.end, *ink.tone]).all()
        assert np.isfinite([(text.origin, text.size, text.angle, text.length or 0) for text in sheet.texts]).all()
        assert sheet.page[2] > sheet.page[0] and sheet.page[3] > sheet.page[1]
        assert (np.diff(sheet.path_starts) >= 2).all() and (np.diff(sheet.shape_starts) >= 1).all()
        assert ink.lengths.all()


@pytest.mark.parametrize("kind", SAMPLES)
def test_the_samples_are_sound(kind):
    assert len(drain(visible_ink(symspot.read(SAMPLES[kind][0]).sheets[0]))) > 10


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", SAMPLES)
@settings(max_examples=ROUNDS)
@given(st.data())
def test_odd_numbers(kind, draws):
    data, places = SAMPLES[kind]
    for start, end in sorted(draws.draw(st.sets(st.sampled_from(places), min_size=1, max_size=4)), reverse=True):
        data = data[:start] + draws.draw(st.sampled_from(ODD)) + data[end:]
    check(data)


@pytest.mark.parametrize("kind", SAMPLES)
@settings(max_examples=ROUNDS)
@given(st.floats(0, 1), st.integers(0, 40), st.binary(max_size=4))
def test_damaged_bytes(kind, where, lost, gained):
    data = SAMPLES[kind][0]
    at = int(where * len(data))
    check(data[:at] + gained + data[at + lost :])


@settings(max_examples=ROUNDS)
@given(st.text("MmLlHhVvCcSsQqTtAaZz0011259.-+e ,é", max_size=60))
def test_any_path_data(data):
    check(svg(f'<path d="M1 1{data}" fill="red"/>'))
