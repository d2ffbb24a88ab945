"""Retakes the pictures of the docs: python -m tools.screenshots [NAME ...]"""

import io
import sys
from collections.abc import Callable

from PIL import Image
from playwright.sync_api import Page, expect

from tools import driving
from tools.chromium import PATIENCE_MS, chromium, wait_for_engine
from tools.paths import ROOT
from tools.serve import serving

IMAGES = ROOT / "docs" / "images"
SAMPLES = ROOT / "static" / "samples"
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


def identified_flat(page: Page) -> None:
    page.get_by_role("tab", name="Library").click()
    page.get_by_role("button", name="Identify all").click()
    page.locator("#count").wait_for()


def library_beside_its_finds(page: Page) -> None:
    identified_flat(page)
    page.get_by_role("tab", name="Library").click()


def counted_flat(page: Page) -> None:
    identified_flat(page)
    page.get_by_role("button", name="Add to count").click()
    doors = page.get_by_role("button", name="Door: 11")
    doors.wait_for()
    driving.settle(page)
    doors.click()


def searched_archive(page: Page) -> None:
    page.get_by_role("tab", name="Archive").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Choose a folder").click()
    chooser.value.set_files(SAMPLES)
    page.get_by_text("3 sheets in 3 drawings").wait_for()
    driving.sketch(page, driving.door_strokes())
    page.get_by_text("matches on 2 sheets").wait_for()
    driving.settle(page)
    page.get_by_role("button", name="Match 1 in electrical.svg").click()
    page.locator("#strip").wait_for()
    driving.settle(page)
    page.get_by_role("button", name="Show the whole sheet").click()


SCENES: dict[str, Callable[[Page], None]] = {
    "page": sketched_door,
    "example": boxed_detector,
    "layers": layers_in_the_dark,
    "count": counted_flat,
    "library": library_beside_its_finds,
    "archive": searched_archive,
}


def picture_of(page: Page) -> Image.Image:
    """The page once it is at rest, in 256 colours: a third of the bytes, and it looks the same."""
    driving.settle(page)
    expect(page.locator(".reel :nth-child(-n+12) .thumbnail:empty:visible")).to_have_count(0, timeout=PATIENCE_MS)
    page.mouse.move(0, 0)
    driving.settle(page)
    return (
        Image.open(io.BytesIO(page.screenshot())).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1)
    )


def main() -> None:
    with serving() as url, chromium() as browser:
        for name in sys.argv[1:] or SCENES:
            with browser.new_page(viewport={"width": 1440, "height": 900}, device_scale_factor=SHARPNESS) as page:
                page.set_default_timeout(PATIENCE_MS)
                page.goto(url)
                wait_for_engine(page)
                SCENES[name](page)
                picture_of(page).save(IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
