"""Marks are judged by where the overlay has paint, and not by its colour."""

import itertools

import numpy as np
from playwright.sync_api import expect

from tests.browser.parts import PUMP, expect_count, plan
from tests.plans import VALVE_BOX, VALVES
from tools.driving import drag_box, on_screen, open_drawing, settle

OPACITY = """([x, y, reach]) => {
  const canvas = document.getElementById("overlay");
  const { left, top } = canvas.getBoundingClientRect();
  const { data } = canvas.getContext("2d").getImageData(x - left - reach, y - top - reach, 2 * reach, 2 * reach);
  return [...data.filter((_, n) => n % 4 === 3)];
}"""
# The engine works on, but the page hears of no call's end until `release()`.
HOLD_ENDS = """() => {
  const [post, held] = [self.postMessage.bind(self), []];
  self.postMessage = (...reply) => (reply[0].kind === "done" ? held.push(reply) : post(...reply));
  self.release = () => ((self.postMessage = post), held.forEach((reply) => post(...reply)));
}"""


def lines_around(page, place, reach=50):
    """Which pixels near a place on the screen hold a line or a badge. A wash is too faint to count."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return np.array(page.evaluate(OPACITY, [*place, reach])) > 100


def test_every_kind_of_mark_has_a_shape_of_its_own(page):
    open_drawing(page, "pumps.svg", plan((PUMP, 100, 100, 1), (PUMP, 400, 100, 1.5)))
    drag_box(page, (70, 70, 130, 130))
    expect_count(page, 2)
    page.keyboard.press("0")
    place, group = on_screen(page, (400, 100)), page.get_by_role("checkbox", name="1.5 times the size")
    shapes = {"counted": lines_around(page, place)}
    group.uncheck()
    shapes["offered"] = lines_around(page, place)
    page.mouse.click(*place)
    shapes["offered and selected"] = lines_around(page, place)
    page.keyboard.press("x")
    shapes["added and selected"] = lines_around(page, place)
    expect(page.get_by_role("button", name="Match 1, counted by you")).to_be_visible()
    group.check()
    shapes["counted and selected"] = lines_around(page, place)
    page.keyboard.press("x")
    shapes["left out and selected"] = lines_around(page, place)
    expect(page.locator(".summary")).to_contain_text("1 left out")

    for one, other in itertools.combinations(shapes, 2):
        assert np.count_nonzero(shapes[one] != shapes[other]) > 60, (one, other)


def test_a_click_on_the_rim_of_a_mark_selects_its_match(page):
    open_drawing(page, "pumps.svg", plan((PUMP, 100, 100, 1), (PUMP, 400, 100, 1)))
    drag_box(page, (70, 70, 130, 130))
    expect_count(page, 2)
    page.keyboard.press("0")
    x, y = on_screen(page, (420, 100))
    page.mouse.click(x + 3, y)
    expect(page.locator(".reel [aria-pressed=true]")).to_have_count(1)


def test_matches_are_marked_while_other_sheets_are_searched_and_cancel_takes_them_away(page, plans):
    open_drawing(page, "set.pdf", (plans / "set.pdf").read_bytes())
    drag_box(page, VALVE_BOX)
    expect_count(page, 5)
    page.get_by_role("button", name="Next sheet").click()
    expect(page.get_by_role("button", name="Search this sheet")).to_be_visible()
    settle(page)
    valve = on_screen(page, (VALVES[1][0].real, VALVES[1][0].imag))
    assert not lines_around(page, valve).any()

    page.workers[-1].evaluate(HOLD_ENDS)
    page.get_by_role("button", name="Search all 2 sheets").click()
    expect(page.locator("#progress")).to_contain_text("7 so far")
    assert lines_around(page, valve).any()

    page.get_by_role("button", name="Cancel").click()
    page.workers[-1].evaluate("release()")
    settle(page)
    assert not lines_around(page, valve).any()
