import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tools.driving import on_screen, open_drawing, settle, view_of, zoom_to

SHEET = b"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 900 600">
  <path d="M100 100h200v200h-200zM150 150h100v100h-100z" fill="red" fill-rule="evenodd"/>
  <path d="M50 120h300" stroke="blue" stroke-width="12"/>
  <path d="M400 200h400" stroke="black" stroke-width="10" stroke-dasharray="50 50"/>
  <text x="400" y="500" font-size="200" fill="green">&#x2588;</text>
  <path d="M700 500h.2v.2h-.2z"/>
</svg>"""
WHITE = (255, 255, 255)


def colours_at(page, *points):
    places = [on_screen(page, point) for point in points]
    screen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    return [screen.getpixel((int(x), int(y))) for x, y in places]


def test_the_sheet_is_painted_in_order_with_its_pens_and_stays_sharp(page):
    open_drawing(page, "pens.svg", SHEET)
    expected = {
        (120, 200): (255, 0, 0),
        (200, 200): WHITE,  # the hole
        (200, 124): (0, 0, 255),  # the wide line, over the fill
        (425, 200): (0, 0, 0),
        (475, 200): WHITE,  # between two dashes
        (450, 450): (0, 128, 0),
    }
    assert colours_at(page, *expected) == list(expected.values())
    zoom_to(page, (700, 500, 700.2, 500.2), 200)
    assert colours_at(page, (700.003, 500.1), (699.997, 500.1)) == [(0, 0, 0), WHITE]


def test_wheel_drag_and_pinch_move_the_sheet_as_a_map(page):
    spot = (600, 500)
    x, y = map(round, on_screen(page, spot))
    whole = view_of(page)

    def zoom():
        left, _, right, _ = view_of(page)
        return (whole[2] - whole[0]) / (right - left)

    zoom_to(page, (500, 400, 700, 600), 400)
    page.keyboard.press("0")
    assert view_of(page) == pytest.approx(whole)

    page.mouse.move(x, y)
    page.mouse.wheel(0, -320)
    expect(page.locator("#stage")).not_to_have_attribute("data-view", re.compile(f"^{whole[0]}"))
    assert (zoom(), *on_screen(page, spot)) == pytest.approx((2, x, y), rel=0.01)

    page.get_by_role("button", name="Pan", exact=True).click()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 120, y + 40, steps=4)
    page.mouse.up()
    assert on_screen(page, spot) == pytest.approx((x + 120, y + 40), abs=2)

    page.keyboard.press("b")
    screen = page.context.new_cdp_session(page)
    for kind, half_span in [("touchStart", 40), ("touchMove", 80), ("touchMove", 120)]:
        fingers = [{"id": side + 1, "x": x + 120 + side * half_span, "y": y + 40} for side in (-1, 1)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert (zoom(), *on_screen(page, spot)) == pytest.approx((6, x + 120, y + 40), rel=0.02)
    expect(page.locator("#count, [role=alert]:visible")).to_have_count(0)  # none of it was taken for a box


def test_escape_gives_up_a_box(page):
    page.mouse.move(*on_screen(page, (1326, 521)))
    page.mouse.down()
    page.mouse.move(*on_screen(page, (1374, 572)), steps=3)
    page.keyboard.press("Escape")
    page.mouse.up()
    settle(page)
    expect(page.locator(".example")).to_have_count(0)


def test_the_dark_theme_darkens_the_paper_and_is_remembered(page):
    page.get_by_role("button", name="Switch between light and dark").click()
    assert max(*colours_at(page, (5, 5))) < 40
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
