import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.parts import PUMP, expect_count, on_a_phone, plan
from tools.driving import drag_box, on_screen, open_drawing, open_sample, settle, view_of

FOOT = '<path d="M-16 25h32v6h-32z"/>'  # of a pump: it stands apart
PUMP_BOX = (70, 70, 130, 140)


def tagged(text):
    label = f'<text y="5" font-size="13" text-anchor="middle" fill="black" stroke="none">{text}</text>'
    return f'<path d="M-24 0L-12 -20H12L24 0L12 20H-12z"/>{label}'


def test_a_boxed_chair_of_the_office_has_18_copies(page, shared):
    cases = json.loads((shared / "bench/cases/example.json").read_text())
    (case,) = (case for case in cases if case["id"] == "office/7")
    open_drawing(page, "office.svgz", (shared / "bench/drawings/office.svgz").read_bytes())
    drag_box(page, case["query"]["box"])
    expect_count(page, 18)


def test_a_thumbnail_leads_to_its_match_which_can_be_left_out(page):
    open_sample(page, "Circuit")
    drag_box(page, (898, 293, 982, 317))
    expect_count(page, 15)
    page.get_by_role("button", name="Show the whole sheet").click()
    whole = view_of(page)

    page.get_by_role("button", name="Match 3, counted").click()
    expect(page.locator(".reel [aria-pressed=true] svg.figure")).to_be_visible()
    close = view_of(page)
    assert close[2] - close[0] < (whole[2] - whole[0]) / 2

    page.get_by_role("button", name="Leave out", exact=True).click()
    expect_count(page, 14)
    page.keyboard.press("x")
    expect_count(page, 15)
    page.keyboard.press("n")
    expect(page.get_by_role("button", name="Match 4, counted")).to_have_attribute("aria-pressed", "true")


def test_a_click_proposes_the_symbol_under_it(page):
    page.mouse.click(*on_screen(page, (1350, 540)))
    expect_count(page, 13)  # the chairs of the flat


def test_on_a_phone_a_tap_proposes_the_symbol(new_context, address):
    page = on_a_phone(new_context, address)
    open_drawing(page, "pumps.svg", plan((PUMP, 300, 300, 2), (PUMP, 600, 300, 2)))
    expect(page.get_by_role("button", name="Pan", exact=True)).to_have_attribute("aria-pressed", "true")
    page.touchscreen.tap(*on_screen(page, (300, 300)))
    expect_count(page, 2)
    expect(page.locator("#count")).to_be_in_viewport(ratio=1)


def test_a_near_miss_shows_its_difference_and_a_stroke_can_be_taken_out(page):
    whole = [(PUMP + FOOT, 100 + 150 * n, 100, 1) for n in range(3)]
    footless = PUMP + '<path d="M-16 31v-6h32v6"/>'
    open_drawing(page, "pumps.svg", plan(*whole, (footless, 100, 300, 1), (PUMP, 300, 300, 1)))
    drag_box(page, PUMP_BOX)
    expect_count(page, 3)
    page.get_by_role("button", name="To review").click()
    expect(page.locator(".reel .missing").first).to_have_attribute("d", re.compile("L"))

    strokes = page.get_by_role("group", name="Strokes of the example")
    lowest = "(all) => all.map((stroke) => stroke.getBBox().y > 75)"
    foot = [n for n, low in enumerate(strokes.get_by_role("checkbox").evaluate_all(lowest)) if low]
    for number in foot:
        stroke = strokes.get_by_role("checkbox").nth(number)
        stroke.dispatch_event("click")
        expect(stroke).not_to_be_checked()
    expect_count(page, 5)
    for number in foot:
        stroke = strokes.get_by_role("checkbox").nth(number)
        stroke.press("Space")
        expect(stroke).to_be_checked()
    expect_count(page, 3)


def test_sizes_are_switched_off_and_far_sizes_are_offered(page):
    sizes = [(100, 100, 1), (250, 100, 1), (400, 100, 1.5), (550, 100, 1.5), (700, 100, 1.5), (300, 380, 4)]
    open_drawing(page, "sizes.svg", plan(*((PUMP + FOOT, *place) for place in sizes)))
    drag_box(page, PUMP_BOX)
    expect_count(page, 5)
    page.keyboard.press("p")
    page.keyboard.press("x")
    expect_count(page, 4)
    expect(page.locator(".group b").filter(has_text=" of ")).to_have_count(1)
    page.keyboard.press("x")
    page.get_by_role("checkbox", name="1.5 times the size").uncheck()
    expect_count(page, 2)
    page.get_by_role("checkbox", name="4 times the size").check()
    expect_count(page, 3)


def test_other_texts_are_groups_that_one_click_takes(page):
    texts = ["D1", "D1", "D2", "D3", "D3", "&lt;b&gt;"]
    open_drawing(page, "tags.svg", plan(*((tagged(text), 100 + 120 * n, 100, 1) for n, text in enumerate(texts))))
    drag_box(page, (70, 70, 130, 130))
    expect_count(page, 2)
    expect(page.locator(".groups")).to_contain_text("“<b>”")
    page.get_by_role("checkbox", name="“D3”").check()
    expect_count(page, 4)
    page.get_by_role("button", name="Count all 4").click()
    expect_count(page, 6)


@pytest.mark.parametrize(("box", "cause"), [((500, 400, 600, 500), "box"), ((290, 280, 410, 320), "line")])
def test_a_box_that_means_nothing_says_why(page, box, cause):
    line = ('<path d="M0 0h100"/>', 300, 300, 1)
    open_drawing(page, "pumps.svg", plan((PUMP, 100, 100, 1), (PUMP, 250, 100, 1), line))
    drag_box(page, PUMP_BOX)
    expect_count(page, 2)
    drag_box(page, box)
    expect(page.get_by_role("alert")).to_contain_text(cause)
    expect_count(page, 2)


def test_signatures_alone_are_marked_as_not_verified(page):
    open_drawing(page, "pumps.svg", plan((PUMP, 100, 100, 1), (PUMP, 250, 100, 1)))
    drag_box(page, PUMP_BOX)
    expect_count(page, 2)
    page.get_by_text("Method", exact=True).click()
    page.get_by_role("checkbox", name="Signatures alone").check()
    expect(page.locator(".summary")).to_contain_text("not verified")
    expect_count(page, 2)


def test_a_symbol_is_boxed_with_the_keyboard_alone(page):
    open_drawing(page, "pumps.svg", plan((PUMP, 400, 225, 1), (PUMP, 100, 100, 1)))
    settle(page)
    page.locator("#stage").focus()
    for key in ["Shift+Enter", "ArrowLeft", "ArrowLeft", "ArrowUp", "ArrowUp", "Enter"]:
        page.keyboard.press(key)
    expect_count(page, 2)
