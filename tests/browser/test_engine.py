import pytest
from playwright.sync_api import expect

from tests.browser.parts import expect_count
from tests.plans import VALVE_BOX
from tools.chromium import wait_for_engine
from tools.driving import door_strokes, drag_box, drop, open_drawing, settle, sketch


def engine_of(page):
    return page.workers[-1]


@pytest.mark.only("site")
def test_the_sample_shows_and_takes_a_sketch_before_the_engine_is_up(new_context, address):
    page = new_context(service_workers="block").new_page()
    held = []
    page.context.route("**/pyodide.asm.wasm", lambda route: held.append(route))
    page.goto(address)
    expect(page).to_have_title("flat.svg · symspot")
    sketch(page, door_strokes())
    expect(page.locator("html")).to_have_attribute("data-engine", "loading")
    expect(page.locator("#progress")).to_contain_text("Starting")
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect_count(page, 11)


def test_after_the_worker_dies_the_drawing_and_the_corrections_are_still_there(page, plans, console_errors):
    open_drawing(page, "plan.svg", (plans / "plan.svg").read_bytes())
    drag_box(page, VALVE_BOX)
    page.get_by_role("button", name="Match 2, counted").click()
    page.keyboard.press("x")
    expect_count(page, 4)

    with page.expect_worker():
        engine_of(page).evaluate("void setTimeout(() => { throw new Error('out of order'); })")
    wait_for_engine(page)
    settle(page)
    expect_count(page, 4)
    expect(page.locator(".reel svg.figure")).to_have_count(5)
    drag_box(page, (400, 280, 500, 380))
    expect_count(page, 3)
    assert all("out of order" in error for error in console_errors)
    console_errors.clear()


def test_cancel_ends_even_work_that_is_stuck(page, plans):
    settle(page)
    engine_of(page).evaluate("void (self.onmessage = () => {})")  # from now on it hears nothing
    drop(page, "plan.svg", (plans / "plan.svg").read_bytes())
    with page.expect_worker():
        page.get_by_role("button", name="Cancel").click()
    expect(page).to_have_title("flat.svg · symspot")
    open_drawing(page, "plan.svg", (plans / "plan.svg").read_bytes())
    drag_box(page, VALVE_BOX)
    expect_count(page, 5)
