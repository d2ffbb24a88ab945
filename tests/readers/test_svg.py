import base64
import gzip

import pytest

from symspot import pixels
from tests.readers.files import LINE, STROKED, arc, assert_shows, box, ink_of, scan_pixels, sheet_of, svg

SHORT = [(10, 10), (20, 10)]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<rect x="10%" y="0.25in" width="3pc" height="2em" font-size="5"/>', [box(10, 24, 58, 34)]),
        ('<polygon points="1,1 9,1 9,9 5"/>', [[(1, 1), (9, 1), (9, 9), (1, 1)]]),
        ('<circle cx="50" cy="50" style="r: 4px"/>', [arc(50, 50, 4)]),
        (f'<g transform="translate(50) rotate(90 10 10) scale(1)">{LINE}</g>', [[(60, 10), (60, 20)]]),
        ('<path d="M0 0H9" style="transform: translate(1px, 2px)" transform="scale(9)"/>', [[(1, 2), (10, 2)]]),
        ('<svg x="10" width="20" height="40" viewBox="0 0 2 2"><path d="M0 1H9"/></svg>', [[(10, 20), (30, 20)]]),
        (
            '<symbol id="s" viewBox="0 0 4 4"><path d="M1 1H3"/></symbol><use href="#s" x="5" width="8" height="8"/>',
            [[(7, 2), (11, 2)]],
        ),
        (f'<switch><path systemLanguage="fr" d="M0 5H9"/><foreignObject/>{LINE}<path d="M0 7H9"/></switch>', [SHORT]),
        (
            '<marker id="m" orient="auto" overflow="visible"><path d="M0 0V2"/></marker>'
            '<path d="M10 10V20" stroke-width="2" marker-end="url(#m)"/>',
            [[(10, 10), (10, 20), (6, 20)]],
        ),
        (
            '<clipPath id="c"><rect width="15" height="50"/><rect x="18" width="9" height="50"/></clipPath>'
            f'<g clip-path="url(#c)">{LINE}</g>',
            [[(10, 10), (15, 10)], [(18, 10), (20, 10)]],
        ),
        (
            '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>'
            '<rect x="10" y="10" width="20" height="10" fill="red" stroke="none" clip-path="url(#c)"/>',
            [box(10, 10, 20, 20)],
        ),
        ('<path d="M0 10H50" clip-path="inset(0 80% 0 10px) view-box"/>', [SHORT]),
        (
            '<mask id="m"><rect width="20" height="50" fill="white"/><rect width="10" height="50" fill="black"/></mask>'
            '<path d="M0 10H50" mask="url(#m)"/>',
            [SHORT],
        ),
        (
            '<pattern id="p" width="10" height="10" patternUnits="userSpaceOnUse"><path d="M0 5H10"/></pattern>'
            '<rect x="12" y="10" width="20" height="20" fill="url(#p)" stroke="none"/>',
            [[(12, 15), (32, 15)], [(12, 25), (32, 25)]],
        ),
        ('<path d="M90 10H200"/><path d="M-50 0V50"/>', [[(90, 10), (100, 10)]]),
    ],
)
def test_geometry(body, expected):
    assert_shows(svg(body), *expected, within=0.02)


@pytest.mark.parametrize(
    "hidden",
    [
        '<g display="none"><path d="M0 5H9" display="inline"/></g>',
        '<g visibility="hidden"><path d="M0 5H9"/></g>',
        '<g opacity="0"><path d="M0 5H9"/></g>',
        '<path d="M0 5H9" stroke-opacity="0%"/>',
        '<path d="M0 5H9" stroke-width="0"/>',
        '<defs><path d="M0 5H9"/></defs>',
        '<style>.a { stroke: none !important }</style><path class="a" style="stroke: red" d="M0 5H9"/>',
        '<style>#a { stroke: none } .a { stroke: red }</style><path id="a" class="a" d="M0 5H9"/>',
        '<style>g > .a { display: none }</style><g><path class="a" d="M0 5H9"/></g>',
        '<style>:root { --pen: none }</style><path style="stroke: var(--pen, red)" d="M0 5H9"/>',
        '<path color="transparent" stroke="currentColor" d="M0 5H9"/>',
    ],
)
def test_what_is_hidden_is_not_read(hidden):
    assert sheet_of(svg(hidden + LINE)).points.tolist() == [10 + 10j, 20 + 10j]


def test_pens_are_in_sheet_units():
    body = (
        '<path d="M1 1H9V9" transform="scale(2)" style="stroke: #f008; stroke-dasharray: 3; fill: hsl(120 100% 50%)"/>'
    )
    (pen,) = sheet_of(svg(body)).pens
    assert (pen.stroke, pen.width, pen.dashes, pen.fill) == ((255, 0, 0, 136), 2, (6, 6), (0, 255, 0, 255))


def test_units_are_those_of_the_view_box_or_else_pixels():
    assert sheet_of(svg(LINE, 'width="8cm" height="4cm" viewBox="0 0 40 40" stroke="red"')).page == pytest.approx(
        (-20, 0, 60, 40)
    )
    assert sheet_of(svg(LINE, 'width="1in" height="72pt" stroke="red"')).page == (0, 0, 96, 96)


TEXT = '<text x="5" y="20" fill="black">{}</text>' + LINE
PLAIN = svg(TEXT.format("扉 A")).decode()


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(PLAIN.encode()),
        PLAIN.encode("utf-16"),
        PLAIN.encode("utf-8-sig"),
        f'\n<?xml version="1.0" encoding="Shift_JIS"?>{PLAIN}'.encode("shift_jis"),
        f'<svg {STROKED}><defs><g id="a">{TEXT.format("扉 A")}</g></defs><use xlink:href="#a"/></svg>'.encode(),
        PLAIN.replace("<", "<s:").replace("<s:/", "</s:").replace("xmlns", "xmlns:s").encode(),
        (
            '<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"><!ENTITY door "扉">]>'
            f'<svg xmlns="&ns;" {STROKED}>{TEXT.format("&door; A")}</svg>'
        ).encode(),
    ],
)
def test_every_way_of_saving_gives_the_same_sheet(data):
    sheet = sheet_of(data)
    assert (sheet.points.tolist(), sheet.texts[0].string) == ([10 + 10j, 20 + 10j], "扉 A")


def test_text_keeps_its_place_and_its_turn_in_paint_order():
    spans = 'a <tspan>b</tspan><tspan x="5" dy="1em">c</tspan>'
    text = f'<text transform="scale(2)" x="5" y="9" font-size="4" fill="red">{spans}</text>'
    sheet = sheet_of(svg(f'<path d="M-9 0V9"/>{LINE}{text}{LINE}'))
    assert [(each.string, each.origin, each.size, each.after) for each in sheet.texts] == [
        ("a b", 10 + 18j, 8, 1),
        ("c", 10 + 26j, 8, 1),
    ]


def test_text_is_kept_while_any_of_it_shows():
    texts = '<g fill="red"><text x="90" y="20">runs off the page</text><text x="200" y="20">off</text></g>'
    assert [text.string for text in sheet_of(svg(texts + LINE)).texts] == ["runs off the page"]


def test_layers_of_inkscape_and_illustrator():
    layer = '<g inkscape:groupmode="layer" inkscape:label="{}">{}</g>'
    assert sheet_of(svg(layer.format("Plan", LINE + layer.format("Doors", LINE)))).layers == ["Plan", "Plan / Doors"]
    body = f'<g id="_x31_st_floor">{LINE}</g><g id="a" data-name="A &amp; B">{LINE}</g><g id="g12">{LINE}</g>'
    assert sheet_of(svg(body)).layers == ["1st floor", "A & B", ""]


def image(size):
    data = base64.b64encode(pixels.png_of(scan_pixels())).decode()
    return f'<image width="{size}" href="data:image/png;base64,{data}"/>'


def test_an_embedded_scan_is_traced():
    assert_shows(svg(image(100)), [(10, 25), (90, 25)], within=1.5)


def test_a_logo_is_shown_but_leaves_the_search_exact():
    sheet = sheet_of(svg(image(10) + LINE))
    assert (len(sheet.pictures), sheet.grain, len(sheet.points)) == (1, 0, 2)
    assert sheet.skipped == {"small images, shown but not searched": 1}


def test_a_picture_among_more_lines_is_traced_but_leaves_the_search_exact():
    sheet = sheet_of(svg(image(100) + LINE * 9))
    assert (sheet.grain, sheet.pens[-1].traced) == (0, True)
    assert sheet_of(svg(image(100))).grain > 0


def test_damage_is_listed_and_the_rest_is_kept():
    body = '<g id="a"><use href="#a"/></g><use href="#none"/><path d="M0 0L"/><path d="M0 0H1e99"/><foreignObject/>'
    assert sheet_of(svg(body + LINE)).skipped == {
        "broken references": 2,
        "ends of damaged paths": 1,
        "shapes with impossible coordinates": 1,
        "pieces of embedded HTML": 1,
    }
    assert len(ink_of(svg(body + LINE))) == 1


def test_a_circle_of_references_that_is_entered_in_the_middle_ends():
    body = f'<use href="#b"/><g id="a"><g id="b">{LINE}<use href="#a"/></g></g>'
    assert_shows(svg(body), SHORT)


def test_equal_clips_inside_each_other_stay_simple():
    clip = '<clipPath id="c{}"><rect x="5" y="5" width="50" height="50" clip-path="url(#c{})"/></clipPath>'
    body = "".join(clip.format(n, n + 1) for n in range(30))
    data = svg(body + '<rect width="90" height="90" fill="red" stroke="none" clip-path="url(#c0)"/>')
    assert_shows(data, box(5, 5, 55, 55), within=0.02)
    assert len(sheet_of(data).points) < 20


def test_other_files_are_never_read(tmp_path):
    (tmp_path / "other.svg").write_bytes(svg('<path id="a" d="M0 5H9"/>'))
    (tmp_path / "scan.png").write_bytes(pixels.png_of(scan_pixels()))
    (tmp_path / "hide.css").write_text("path { display: none }")
    links = '<use href="other.svg#a"/><image href="scan.png"/><style>@import "hide.css";</style>&other;'
    (tmp_path / "plan.svg").write_bytes(b'<!DOCTYPE svg [<!ENTITY other SYSTEM "other.svg">]>' + svg(links + LINE))
    sheet = sheet_of(tmp_path / "plan.svg")
    assert (len(sheet.points), sheet.pictures) == (2, [])
    assert sheet.skipped == {"links to other files": 1, "images in other files": 1}
