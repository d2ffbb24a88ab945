"""One drawing, saved in two formats by its own program, gives the same counts."""

import json

import numpy as np

import symspot
from symspot.geometry.arrays import bounds

POINTS_A_MILLIMETRE = 72 / 25.4


def count(drawing, box):
    return sum(match.status == "match" for match in symspot.find(drawing, symspot.Query.from_box(drawing, tuple(box))))


def test_a_schematic_as_svg_and_as_pdf(shared):
    svg, pdf = (symspot.read(shared / f"real/{kind}/kicad-load-schematic.{kind}") for kind in ("svg", "pdf"))
    boxes = np.array([(68.4, 87.7, 73.8, 90.1), (137.0, 93.6, 144.3, 99.5), (90.0, 55.7, 92.9, 58.6)])
    counts = [count(svg, box) for box in boxes]
    assert min(counts) > 1
    assert [count(pdf, box * POINTS_A_MILLIMETRE) for box in boxes] == counts


def test_an_office_as_svg_and_as_dxf(shared):
    svg = symspot.read(shared / "bench/drawings/office.svgz")
    model = symspot.read(shared / "real/dxf/office.dxf").sheets[0]  # with labels on its desks, which the SVG lacks
    (x0, y0, x1, _), (left, top, right, _) = bounds(svg.sheets[0].points), bounds(model.points)
    cases = json.loads((shared / "bench/cases/example.json").read_text())
    boxes = np.array([case["query"]["box"] for case in cases if case["id"].startswith("office/")])
    in_model = (boxes - (x0, y0) * 2) * (right - left) / (x1 - x0) + (left, top) * 2
    dxf = symspot.Drawing.of("office", model)
    differences = [
        count(dxf, model.flip(there)) - count(svg, here) for there, here in zip(in_model, boxes, strict=True)
    ]
    assert differences == [0] * len(boxes)
