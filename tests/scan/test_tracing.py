"""Known lines are rasterised, spoilt and traced. Shapely measures how far the trace lies from them."""

import cmath

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image
from shapely import affinity

from symspot import pixels
from symspot.drawing import Picture
from symspot.readers.builder import Builder
from symspot.readers.scan import open_image, trace_steps
from symspot.steps import drain

SIDE = 200
CROSSED_BOX = shapely.MultiLineString([[(50, 50), (150, 50), (150, 150), (50, 150), (50, 50)], [(100, 50), (100, 170)]])


def inked(area, side=SIDE):
    y, x = np.mgrid[:side, :side] + 0.5
    return shapely.contains_xy(area, x, y)


def scanned(lines, pen=3.0, side=SIDE):
    return np.where(inked(lines.buffer(pen / 2), side), 0, 255).astype(np.uint8)


def read(grey):
    return open_image(pixels.png_of(np.clip(grey, 0, 255).astype(np.uint8)), "scan").sheets[0]


def lines_of(sheet):
    paths = np.split(sheet.points, sheet.path_starts[1:-1])
    return shapely.MultiLineString([np.c_[path.real, path.imag] for path in paths])


def farthest(sheet, drawn):
    return shapely.hausdorff_distance(lines_of(sheet), drawn, densify=0.05)


@pytest.mark.parametrize("pen", [1.5, 3, 4])
@pytest.mark.parametrize("degrees", [0, 2, 17, 45, 71])
def test_corners_and_junctions_stay_where_they_were_drawn(degrees, pen):
    drawn = affinity.rotate(CROSSED_BOX, degrees, origin=(100.2, 100.3))
    assert farthest(read(scanned(drawn, pen)), drawn) < 2


def test_a_line_is_one_piece_and_true_to_a_fraction_of_a_pixel():
    drawn = shapely.LineString([(10, 50.3), (190, 57.1)])
    sheet = read(scanned(drawn, pen=4))
    assert len(sheet.points) == 2
    assert sheet.points.imag == pytest.approx(50.3 + (sheet.points.real - 10) * 6.8 / 180, abs=0.1)


def test_a_circle_is_closed_and_keeps_its_radius():
    sheet = read(scanned(shapely.Point(100, 100).buffer(30).exterior))
    assert len(sheet.path_starts) == 2
    assert sheet.points[0] == sheet.points[-1]
    assert np.abs(np.abs(sheet.points - (100 + 100j)) - 30).max() < 0.8


def test_specks_and_pinholes_leave_no_trace():
    grey = scanned(CROSSED_BOX, pen=4)
    spoilt = np.where(np.random.default_rng(1).random(grey.shape) < 0.01, ~grey, grey)
    sheet = read(spoilt)
    assert farthest(sheet, CROSSED_BOX) < 2
    assert lines_of(sheet).length == pytest.approx(CROSSED_BOX.length, rel=0.02)


def test_a_break_is_bridged_and_dashes_are_not():
    grey = scanned(shapely.MultiLineString([[(10, 50), (190, 50)], [(10, 150), (190, 150)]]))
    grey[:100, 100:102] = grey[100:, 100:110] = 255
    assert len(shapely.get_parts(shapely.line_merge(lines_of(read(grey))))) == 3


def test_a_solid_area_keeps_its_outline():
    area = shapely.box(110, 70, 140, 130)
    sheet = read(np.where(inked(area | CROSSED_BOX.buffer(1.5)), 0, 255))
    solid = [sheet.pens[pen].fill is not None for pen in sheet.shape_pen]
    edges = shapely.MultiLineString(list(shapely.get_parts(lines_of(sheet))[solid]))
    assert shapely.hausdorff_distance(edges, area.buffer(-1.5).exterior, densify=0.05) < 1


def test_a_dot_is_kept():
    sheet = read(np.where(inked(shapely.Point(75, 100).buffer(2.8) | CROSSED_BOX.buffer(1.5)), 0, 255))
    assert np.count_nonzero(np.abs(sheet.points - (75 + 100j)) < 3) > 4


@pytest.mark.parametrize("contrast", [0.3, 0.8])
def test_a_dim_noisy_photo_with_a_shadow_gives_the_same_lines(contrast):
    y, x = np.mgrid[:SIDE, :SIDE]
    light = (230 - 0.3 * y) * (0.8 + 0.2 * np.tanh((x - 120) / 10))
    photo = light * (1 - contrast * inked(CROSSED_BOX.buffer(2))) + np.random.default_rng(2).normal(0, 4, x.shape)
    sheet = read(photo)
    assert farthest(sheet, CROSSED_BOX) < 2 * sheet.grain  # blur draws out a line's tip


def test_a_dithered_scan_gives_the_same_lines():
    dithered = Image.fromarray(scanned(CROSSED_BOX) // 5 * 4).convert("1").convert("L")
    assert farthest(read(np.asarray(dithered)), CROSSED_BOX) < 2


def test_a_blueprint_gives_the_same_lines():
    assert farthest(read(np.where(scanned(CROSSED_BOX), 70, 220)), CROSSED_BOX) < 1.6


def test_lines_on_a_tint_are_found():
    grey = np.where(inked(shapely.box(20, 20, 120, 190)), 190, 255) * (scanned(CROSSED_BOX) > 0)
    assert farthest(read(grey), CROSSED_BOX) < 1.6


def test_a_finer_scan_gives_the_same_lines_and_a_grain_to_match():
    drawn = affinity.scale(CROSSED_BOX, 3, 3, origin=(0, 0))
    sheet = read(scanned(drawn, pen=9, side=3 * SIDE))
    assert sheet.grain == pytest.approx(3, rel=0.2)
    assert farthest(sheet, drawn) < 1.6 * sheet.grain


def test_a_placed_picture_is_traced_in_sheet_units():
    turn = cmath.rect(0.1, 0.5)
    builder = Builder()
    drain(trace_steps(builder, Picture(pixels.png_of(scanned(CROSSED_BOX)), 7 + 9j, SIDE * turn, SIDE * 1j * turn)))
    sheet = builder.finish()
    assert sheet.grain == pytest.approx(0.1, rel=0.1)
    sheet.points = (sheet.points - (7 + 9j)) / turn
    assert farthest(sheet, CROSSED_BOX) < 1.6


@given(
    arrays(np.uint8, st.tuples(st.integers(1, 20), st.integers(1, 20)), elements=st.sampled_from([0, 90, 255])),
    st.integers(1, 6),
)
def test_any_pixels_give_sound_paths_on_the_page(grey, zoom):
    sheet = read(grey.repeat(zoom, 0).repeat(zoom, 1))
    assert (np.diff(sheet.path_starts) >= 2).all()
    page = shapely.box(*sheet.page).buffer(6 * sheet.grain)
    assert shapely.contains_xy(page, sheet.points.real, sheet.points.imag).all()
