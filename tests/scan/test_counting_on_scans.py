"""The scan's pixels decide what is a copy, wherever its trace goes."""

import base64
from dataclasses import replace

import numpy as np
import pytest

import symspot
from symspot import Drawing, Query, pixels, stored
from tests.scan.scanner import grey_of, scanned
from tests.search.planting import FLAG, RING, box_of, drawing, line, paths, placed, rectangle, search, which

PAGE = 900, 400
# Its arms and back are so thin that their lines run together, and are traced differently in each copy.
CHAIR = [
    rectangle(-20 - 20j, 20 + 20j),
    *(rectangle(x - 14j, x + 4 + 18j) for x in (-26, 22)),
    rectangle(-17 - 27j, 17 - 22j),
]
CHAIRS = [placed(CHAIR, 90 + 110 * n + 100j, 37 * n) for n in range(7)]
FLAGS = [placed(FLAG, 100 + 220 * n + 280j, 80 * n, 1.6) for n in range(4)]


def image(grey, top=0):
    data = base64.b64encode(pixels.png_of(np.ascontiguousarray(grey))).decode()
    return f'<image y="{top}" width="{grey.shape[1]}" height="{grey.shape[0]}" href="data:image/png;base64,{data}"/>'


def page_of(*parts):
    head = f'<svg viewBox="0 0 {PAGE[0]} {PAGE[1]}" fill="none" stroke="red">'
    return symspot.read(f"{head}{''.join(parts)}</svg>".encode(), "page.svg")


@pytest.fixture(scope="module")
def scan():
    return scanned([points for symbol in CHAIRS + FLAGS for points in symbol], PAGE)


def test_a_symbol_whose_lines_run_together_is_found_at_every_angle(scan):
    assert which(search(scan, CHAIRS[0], 4), CHAIRS) == list(range(7))


def test_a_vector_symbol_finds_copies_whose_lines_have_run_together(scan):
    assert which(symspot.find(scan, Query.from_drawing(drawing(CHAIR))), CHAIRS) == list(range(7))


def test_a_query_from_a_scan_finds_the_same_after_being_stored(scan):
    query = Query.from_box(scan, box_of(CHAIRS[0], 4))
    again = Drawing.of("again", stored.unpack_sheet(stored.pack_sheet(scan.sheets[0])))
    assert symspot.find(again, Query.from_json(query.to_json())) == symspot.find(scan, query)


def test_a_scan_that_was_stored_without_its_pixels_is_searched_by_its_trace(scan):
    bare = Drawing.of("bare", replace(scan.sheets[0], masks=[], derived={}))
    assert which(search(bare, FLAGS[0], 4), FLAGS) == [0, 1, 2, 3]


def test_a_black_patch_holds_no_copy():
    patch = [line(600 + (y + 40) * 1j, 800 + (y + 40) * 1j) for y in range(0, 130, 2)]
    plan = scanned([*patch, *(points for flag in FLAGS for points in flag)], PAGE)
    assert which(search(plan, FLAGS[0], 4), FLAGS) == [0, 1, 2, 3]


def test_a_ring_is_told_from_a_crossed_one_and_the_other_way_round():
    crossed = [*RING, line(-15, 15), line(-15j, 15j)]
    copies = [placed(symbol, 100 + 130 * n + 100j, 20 * n, 2) for n, symbol in enumerate([RING] * 3 + [crossed] * 3)]
    plan = scanned([points for copy in copies for points in copy], PAGE)
    assert which(search(plan, copies[0], 4), copies) == [0, 1, 2]
    assert which(search(plan, copies[3], 4), copies) == [3, 4, 5]


def test_a_page_that_was_scanned_in_strips_is_one_scan():
    grey = grey_of([points for flag in FLAGS for points in flag], PAGE)
    plan = page_of(image(grey[:200]), image(grey[200:], 200))
    assert which(search(plan, FLAGS[0], 4), FLAGS) == [0, 1, 2, 3]


def test_a_copy_that_was_drawn_over_the_scan_is_counted_too():
    grey = grey_of([points for symbol in CHAIRS + FLAGS[:3] for points in symbol], PAGE)
    assert which(search(page_of(image(grey), paths(FLAGS[3])), FLAGS[0], 4), FLAGS) == [0, 1, 2, 3]


def test_a_scan_that_is_switched_off_completes_no_copy():
    grey = grey_of([points for flag in FLAGS for points in flag], PAGE)
    over = paths([*FLAGS[0], *(points for flag in FLAGS[1:] for points in flag[:-1])])
    plan = page_of(f'<g id="scan">{image(grey)}</g><g id="markups">{over}</g>').without(["scan"])
    assert which(symspot.find(plan, Query.from_drawing(drawing(FLAG))), FLAGS) == [0]


def test_a_box_around_a_whole_plan_is_refused_before_its_lines_are_followed(scan, monkeypatch):
    monkeypatch.setattr("symspot.search.exact.example.MOST_SEGMENTS", 50)
    symspot.prepare(scan)
    with pytest.raises(symspot.Error, match="past the limit"):
        next(Query.from_box_steps(scan, (90, 100, 800, 300)))


def test_of_two_scans_on_one_page_the_hidden_one_completes_no_copy():
    whole = grey_of([points for flag in FLAGS for points in flag], PAGE)
    partial = grey_of([*FLAGS[0], *(points for flag in FLAGS[1:] for points in flag[::2])], PAGE)
    plan = page_of(f'<g id="old">{image(whole)}</g><g id="new">{image(partial)}</g>').without(["old"])
    assert which(symspot.find(plan, Query.from_drawing(drawing(FLAG))), FLAGS) == [0]


def test_a_coarse_logo_beside_a_scan_does_not_blur_it(scan):
    grey = grey_of([points for symbol in CHAIRS for points in symbol], PAGE)
    logo = image(grey_of(placed(RING, 20 + 20j), (40, 40)), 230).replace('"40"', '"160"')
    plan = page_of(image(grey), logo)
    assert plan.sheets[0].grain == pytest.approx(scan.sheets[0].grain, rel=0.1)
    assert which(symspot.find(plan, Query.from_box(scan, box_of(CHAIRS[0], 4))), CHAIRS) == list(range(7))
