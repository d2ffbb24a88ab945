import math

import ezdxf
import pytest
from ezdxf.enums import TextEntityAlignment
from ezdxf.xclip import XClip

import symspot
from symspot.readers import read_steps
from symspot.steps import drain
from tests.readers.files import arc, assert_shows, box, dxf, ink_of, sheet_of


@pytest.fixture
def document():
    new = ezdxf.new()
    new.blocks.new("hook", base_point=(1, 0)).add_lwpolyline([(1, 0), (5, 0), (5, 2)])
    return new


@pytest.mark.parametrize("binary", [False, True])
def test_lines_arcs_and_bulges_with_y_up(document, binary):
    model = document.modelspace()
    model.add_line((0, 1), (9, 1))
    model.add_arc((-20, 5), 3, 0, 90, dxfattribs={"extrusion": (0, 0, -1)})
    model.add_lwpolyline([(30, 0, 1), (34, 0, 0)], format="xyb")
    model.add_ellipse((40, 0), (2, 0), 1)
    expected = [(0, 1), (9, 1)], arc(20, 5, 3, 90, 180), arc(32, 0, 2, 180, 360), arc(40, 0, 2)
    assert_shows(dxf(document, binary), *expected, within=0.01)


def test_nested_mirrored_and_arrayed_blocks(document):
    document.blocks.new("outer").add_blockref("hook", (0, 10), {"xscale": -1})
    document.modelspace().add_blockref("outer", (100, 0), {"rotation": 90, "xscale": 2}).grid((1, 2), (0, 50))
    assert_shows(dxf(document), [(90, 0), (90, -8), (88, -8)], [(90, 50), (90, 42), (88, 42)])


def test_a_clipped_block(document):
    XClip(document.modelspace().add_blockref("hook", (0, 0))).set_wcs_clipping_path([(-1, -1), (3, 1)])
    assert_shows(dxf(document), [(0, 0), (3, 0)])


def test_a_frozen_layer_hides_a_whole_block_and_one_that_is_off_only_its_own(document):
    document.layers.add("off").off()
    document.layers.add("frozen").freeze()
    document.blocks["hook"].add_line((1, 7), (2, 7), {"layer": "on"})
    for y, layer in enumerate(["off", "frozen"]):
        document.modelspace().add_blockref("hook", (0, y), {"layer": layer})
    assert_shows(dxf(document), [(0, 7), (1, 7)])


def test_colours_and_dashes_come_from_the_layer_or_the_insert(document):
    document.linetypes.add("gaps", [3, 2, -1])
    document.layers.add("Power", color=1, linetype="gaps")
    document.blocks["hook"].add_line((0, 0), (1, 1), {"color": 0, "linetype": "ByBlock"})
    document.modelspace().add_blockref("hook", (0, 0), {"layer": "POWER", "color": 5, "linetype": "Continuous"})
    sheet = sheet_of(dxf(document))
    assert [(pen.stroke, pen.dashes) for pen in sheet.pens] == [((255, 0, 0, 255), (2, 1)), ((0, 0, 255, 255), ())]
    assert sheet.layers == ["Power"]


def test_white_lines_show_on_paper(document):
    document.modelspace().add_line((0, 0), (1, 1), {"color": 255})
    document.modelspace().add_line((0, 1), (1, 2))
    assert ink_of(dxf(document)).tone.tolist() == [1, 1]


def test_hatches(document):
    solid, lined = document.modelspace().add_hatch(), document.modelspace().add_hatch()
    solid.paths.add_polyline_path(box(20, 0, 30, 10))
    lined.set_pattern_fill("ours", definition=[[0, (0, 1), (0, 4), []], [90, (5, 0), (20, 0), [2, -5]]])
    lined.paths.add_polyline_path(box(0, 0, 10, 8))
    lined.paths.add_polyline_path(box(2, 4, 4, 6), flags=16)
    across = [(0, 1), (10, 1)], [(0, 5), (2, 5)], [(4, 5), (10, 5)]
    assert_shows(dxf(document), box(20, 0, 30, 10), *across, [(5, 0), (5, 2)], [(5, 7), (5, 8)])


def test_a_hatch_whose_edges_are_out_of_order(document):
    edges = document.modelspace().add_hatch().paths.add_edge_path()
    for start, end in [((0, 0), (9, 0)), ((0, 5), (9, 5)), ((0, 0), (0, 5)), ((9, 5), (9, 0))]:
        edges.add_line(start, end)
    assert_shows(dxf(document), box(0, 0, 9, 5))


def test_a_wipeout_hides_what_is_drawn_before_it(document):
    line = document.modelspace().add_line((0, 0), (10, 0))
    wipeout = document.modelspace().add_wipeout([(4, -1), (6, 1)])
    assert_shows(dxf(document), [(0, 0), (4, 0)], [(6, 0), (10, 0)])
    document.modelspace().set_redraw_order({line.dxf.handle: "B", wipeout.dxf.handle: "A"})
    assert_shows(dxf(document), [(0, 0), (10, 0)])


def test_a_donut_is_a_solid_dot(document):
    model = document.modelspace()
    model.add_lwpolyline([(-1, 0, 1), (1, 0, 1)], format="xyb", close=True, dxfattribs={"const_width": 2})
    model.add_line((0, 9), (9, 9))
    assert_shows(dxf(document), arc(0, 0, 2), [(0, 9), (9, 9)], within=0.03)


def test_text_and_attributes(document):
    model = document.modelspace()
    insert = model.add_blockref("hook", (0, 0))
    insert.add_attrib("TAG", "D1", (3, 4))
    insert.add_attrib("COST", "secret", (3, 4), {"flags": 1})
    model.add_text("90%%d Tür", rotation=90).set_placement((7, 8), align=TextEntityAlignment.CENTER)
    model.add_mtext(r"{\C1;one}\Ptwo", {"char_height": 3, "insert": (0, 20)})
    texts = sheet_of(dxf(document)).texts
    assert [text.string for text in texts] == ["D1", "90° Tür", "one", "two"]
    assert [text.origin for text in texts] == pytest.approx([3 - 4j, 7 - 8j, -17j, -12j])
    assert (texts[1].anchor, texts[1].angle) == ("middle", pytest.approx(-math.pi / 2))


def test_a_layout_shows_the_model_but_is_not_counted_with_it(document):
    document.modelspace().add_line((0, 0), (100, 0))
    document.modelspace().add_line((0, 1), (100, 1), {"layer": "notes"})
    document.layers.add("notes")
    paper = document.layouts.new("A3")
    paper.add_line((0, 0), (5, 0))
    paper.add_viewport((50, 50), (20, 10), (0, 0), 20).frozen_layers = ["Notes"]
    drawing = symspot.read(dxf(document))
    assert (drawing.labels, drawing.distinct(), drawing.distinct(beside=1)) == (["Model", "A3"], [0], [1])
    assert_shows(dxf(document), [(0, 0), (5, 0)], [(50, 50), (60, 50)], number=1)


def test_a_far_stray_is_searched_but_does_not_shrink_the_view(document):
    document.modelspace().add_blockref("hook", (0, 0)).grid((20, 20), (5, 5))
    document.modelspace().add_line((1e6, 0), (1e6, 1))
    assert sheet_of(dxf(document)).page == pytest.approx((0, -97, 99, 0), abs=2)
    assert ink_of(dxf(document)).box[2] == 1e6


def test_what_cannot_be_drawn_is_listed(document):
    model = document.modelspace()
    document.blocks["hook"].add_blockref("hook", (0, 0))
    model.add_blockref("hook", (0, 0))
    model.add_xline((0, 0), (1, 0))
    model.add_image(document.add_image_def("site.png", (9, 9)), (0, 0), (9, 9))
    assert sheet_of(dxf(document)).skipped == {
        "blocks that hold themselves": 1,
        "endless construction lines": 1,
        "images and underlays in other files": 1,
    }


def test_a_large_file_reports_progress_while_it_is_parsed(document):
    for x in range(3000):
        document.blocks["hook"].add_line((x, 0), (x, 1))
    document.modelspace().add_blockref("hook", (0, 0))
    reports = []
    drain(read_steps(dxf(document)), reports.append)
    for label in ("Opening the file", "Loading entities", "Reading the drawing"):
        shares = [report.done for report in reports if report.label == label and report.done]
        assert len(shares) >= 5 and shares == sorted(shares) and 0.9 < shares[-1] <= 1, label


def test_a_bare_list_of_entities_with_flaws_that_other_programs_write():
    """No header, handles that repeat, subclass markers, coordinates out of order, a null normal and no ENDSEC."""
    line = "0 LINE 5 {0:X} 100 AcDbLine 10 {0} 11 {0} 20 0 21 1"
    circle = "0 CIRCLE 5 1 10 0 20 9 40 1 210 0 220 0 230 0"
    tags = f"0 SECTION 2 ENTITIES {' '.join(map(line.format, range(1, 40)))} {circle} 0 EOF"
    lines = ([(x, 0), (x, 1)] for x in range(1, 40))
    assert_shows("\n".join(tags.split()).encode(), *lines, arc(0, 9, 1), within=0.01)


@pytest.mark.parametrize("ending", [b"\r\n", b"\r", b"   \n"])
def test_any_line_ending_and_padded_lines(document, ending):
    document.modelspace().add_blockref("hook", (0, 0))
    assert_shows(dxf(document).replace(b"\n", ending), [(0, 0), (4, 0), (4, 2)])
