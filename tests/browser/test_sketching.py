from playwright.sync_api import expect

from tests.browser.parts import expect_count, on_a_phone, plan
from tools.driving import door_strokes, drag_box, on_screen, open_drawing, sketch

TRIANGLE = [(60, 140), (150, 30), (240, 140), (60, 140)]
STEM = [(150, 140), (150, 100), (150, 70)]
SWING = "M0 -70A70 70 0 0 1 70 0"
LEAVES = ["M0 0V-70"] * 3 + ["M0 0h5V-70H0z"] * 2  # two designs of door
DOORS = plan(*((f'<path d="{leaf}{SWING}"/>', 50 + 150 * n, 200, 1) for n, leaf in enumerate(LEAVES)))


def test_a_sketched_door_finds_the_doors_of_the_flat_first(page):
    sketch(page, door_strokes())
    expect_count(page, 11)
    designs = page.locator(".gallery").get_by_role("button")
    expect(designs.first).to_have_accessible_name("Design 1, 11 copies")
    expect(designs.first).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".find .pad-cleaned polyline")).to_have_count(2)  # a line and an arc


def test_more_like_this_offers_other_designs_and_a_click_takes_one(page):
    open_drawing(page, "doors.svg", DOORS)
    drag_box(page, (40, 120, 130, 210))
    page.get_by_role("button", name="Match 1, counted").click()
    page.get_by_role("button", name="More like this").click()
    page.get_by_role("button", name="Design 2, 2 copies").click()
    expect_count(page, 2)
    page.get_by_role("button", name="Design 1, 3 copies").click(modifiers=["Shift"])
    expect_count(page, 5)


def test_two_designs_are_counted_together_by_touch(new_context, address):
    page = on_a_phone(new_context, address)
    open_drawing(page, "doors.svg", DOORS)
    page.touchscreen.tap(*on_screen(page, (50, 160)))
    page.get_by_role("button", name="Match 1, counted").tap()
    page.get_by_role("button", name="More like this").tap()
    page.get_by_role("checkbox", name="Count design 2").tap()
    expect_count(page, 5)
    page.get_by_role("checkbox", name="Count design 1").tap()
    expect_count(page, 2)


def test_the_pad_undoes_erases_and_clears(page):
    pad = page.locator(".find .pad")
    strokes = pad.locator(".pad-ink polyline")
    sketch(page, [[(100, 100)]])
    expect(page.locator(".advice")).to_contain_text("dot")

    pad.get_by_role("button", name="Undo").click()
    sketch(page, [TRIANGLE, STEM])
    expect(strokes).to_have_count(2)
    pad.get_by_role("button", name="Eraser").click()
    sketch(page, [[(135, 90), (165, 90)]])
    expect(strokes).to_have_count(1)
    page.keyboard.press("Control+z")
    expect(strokes).to_have_count(2)

    pad.get_by_role("button", name="Clear the sketch").click()
    expect(strokes).to_have_count(0)
    expect(page.locator("#count")).to_have_count(0)
    pad.get_by_role("button", name="Undo").click()
    expect(strokes).to_have_count(2)
    expect(page.locator("#count")).to_be_visible()


def test_a_finger_and_a_pen_draw_and_a_resting_palm_does_not(page):
    pad = page.locator(".find .pad-surface").bounding_box()
    strokes = page.locator(".find .pad-ink polyline")
    screen = page.context.new_cdp_session(page)

    def touch(kind, *contacts):
        points = [
            {"id": number, "x": pad["x"] + x, "y": pad["y"] + y, "radiusX": radius, "radiusY": radius}
            for number, x, y, radius in contacts
        ]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def pen(kind, x, y):
        place = {"x": pad["x"] + x, "y": pad["y"] + y}
        screen.send("Input.dispatchMouseEvent", {"type": kind, "pointerType": "pen", "button": "left", **place})

    palm = (1, 250, 120, 45)
    touch("touchStart", palm)
    touch("touchStart", palm, (2, 50, 50, 8))
    touch("touchMove", palm, (2, 120, 50, 8))
    touch("touchEnd")
    expect(strokes).to_have_count(1)

    touch("touchStart", (3, 250, 120, 8))  # a hand whose size the screen does not tell
    touch("touchMove", (3, 250, 150, 8))
    pen("mousePressed", 50, 90)
    pen("mouseMoved", 120, 90)
    pen("mouseReleased", 120, 90)
    touch("touchEnd")
    expect(strokes).to_have_count(2)
    assert strokes.evaluate_all("(all) => all.map((line) => Math.round(line.getBBox().width))") == [70, 70]
