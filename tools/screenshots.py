"""Retakes the pictures of the guide and the README: python -m tools.screenshots"""

from collections.abc import Callable

from playwright.sync_api import Page, expect

from tools import driving
from tools.chromium import PATIENCE_MS, chromium, wait_for_engine
from tools.paths import ROOT
from tools.serve import serving

IMAGES = ROOT / "docs" / "images"
SHARPNESS = 1.5  # image pixels to a CSS pixel: crisp on a good screen, and still a small file
SMOKE_DETECTOR = (232, 327, 268, 363)  # in static/samples/electrical.svg


def sketched_door(page: Page) -> None:
    driving.sketch(page, driving.door_strokes())


def boxed_detector(page: Page) -> None:
    driving.open_sample(page, "Electrical layout")
    driving.drag_box(page, SMOKE_DETECTOR)
    driving.settle(page)
    page.get_by_role("button", name="Show the whole sheet").click()


def layers_in_the_dark(page: Page) -> None:
    driving.open_sample(page, "Electrical layout")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.get_by_role("button", name="Layers").click()
    for layer in ("Lighting", "Wiring"):
        page.get_by_role("checkbox", name=layer).uncheck()


SCENES: dict[str, Callable[[Page], None]] = {
    "page": sketched_door,
    "example": boxed_detector,
    "layers": layers_in_the_dark,
}


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with serving() as url, chromium() as browser:
        for name, stage in SCENES.items():
            with browser.new_page(viewport={"width": 1440, "height": 900}, device_scale_factor=SHARPNESS) as page:
                page.goto(url)
                wait_for_engine(page)
                stage(page)
                driving.settle(page)
                expect(page.locator(".reel :nth-child(-n+12) .thumbnail:empty")).to_have_count(0, timeout=PATIENCE_MS)
                driving.settle(page)
                page.mouse.move(0, 0)
                page.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
