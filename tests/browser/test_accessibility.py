import pytest
from playwright.sync_api import expect

from tools.chromium import wait_for_engine
from tools.driving import door_strokes, sketch
from tools.paths import NODE_MODULES

SCREENS = {"phone": (360, 740), "phone on its side": (740, 360), "tablet": (820, 1180), "4K": (3840, 2160)}
AUDIT = """async () => {
  const finite = document.getAnimations().filter(({ effect }) => effect.getComputedTiming().endTime < Infinity);
  await Promise.allSettled(finite.map((animation) => animation.finished));
  const { violations } = await axe.run({ preload: false });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}"""
# Controls that lie beyond a side of the screen, where no scrolling brings them into view.
OUT_OF_REACH = """() => {
  const scrolls = (node) => node && (node.scrollWidth > node.clientWidth
    && ["auto", "scroll"].includes(getComputedStyle(node).overflowX) || scrolls(node.parentElement));
  return [...document.querySelectorAll("button, input, select")]
    .filter((control) => control.checkVisibility() && !scrolls(control.parentElement))
    .map((control) => [control.outerHTML, control.getBoundingClientRect()])
    .filter(([, { left, right }]) => left < -1 || right > innerWidth + 1);
}"""


def sketch_a_door(page):
    sketch(page, door_strokes())
    expect(page.locator("#strip")).to_be_visible()


def each_panel(page):
    for tab in page.locator("#tabs").get_by_role("tab").all():
        tab.click()
        expect(page.locator("#progress")).to_be_hidden()
        yield tab.text_content()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(new_context, address, scheme):
    page = new_context(color_scheme=scheme).new_page()
    page.goto(address)
    wait_for_engine(page)
    page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text("utf-8"))
    assert page.evaluate(AUDIT) == []
    sketch_a_door(page)
    page.get_by_role("button", name="Add to count").click()
    for panel in each_panel(page):
        assert page.evaluate(AUDIT) == [], panel
    for button in page.locator("header").locator("button[popovertarget], button[aria-haspopup]").all():
        button.click()
        assert page.evaluate(AUDIT) == [], button.text_content()
        page.keyboard.press("Escape")


def test_the_layout_holds_from_a_phone_to_a_4k_screen(page):
    sketch_a_door(page)
    for screen, (width, height) in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        for panel in each_panel(page):
            stage = page.locator("#stage").bounding_box()
            assert stage["width"] * stage["height"] > 0.25 * width * height, (screen, panel)
            assert page.evaluate("document.documentElement.scrollWidth") <= width, (screen, panel)
            assert page.evaluate(OUT_OF_REACH) == [], (screen, panel)
