"""Works the page as a user does, for tests, timings and screenshots. Places are in sheet units, y down."""

import base64
import math
from collections.abc import Sequence

from playwright.sync_api import FloatRect, Page

Point = tuple[float, float]
Box = tuple[float, float, float, float]

COMFORTABLE_BOX = 160  # px across: at this size, a pixel more or less makes no difference
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop(page: Page, name: str, data: bytes) -> None:
    page.evaluate(DROP, [name, base64.b64encode(data).decode()])


def open_drawing(page: Page, name: str, data: bytes) -> None:
    """Drop a file, and wait until it is shown."""
    drop(page, name, data)
    refusal = page.get_by_role("alert")
    page.locator("#switcher").get_by_role("button", name=name).or_(refusal).first.wait_for()
    assert not refusal.count(), refusal.first.inner_text()
    settle(page)


def open_sample(page: Page, title: str) -> None:
    shown = page.title()
    page.locator("#switcher button").first.click()
    page.get_by_role("button", name=title).click()
    while page.title() == shown:
        page.wait_for_timeout(20)
    settle(page)


def settle(page: Page) -> None:
    """Wait until no search is under way and the drawing is painted sharp."""
    page.locator("#progress").wait_for(state="hidden")
    page.locator(".outcome[aria-busy=false]").wait_for(state="attached")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.locator("#stage[data-paint=sharp]").wait_for()


def view_of(page: Page) -> Box:
    """The part of the sheet that is in sight."""
    settle(page)
    x0, y0, x1, y1 = map(float, str(page.get_attribute("#stage", "data-view")).split())
    return x0, y0, x1, y1


def on_screen(page: Page, point: Point) -> Point:
    x0, y0, x1, _ = view_of(page)
    stage = _rectangle(page, "#stage")
    scale = stage["width"] / (x1 - x0)
    return stage["x"] + (point[0] - x0) * scale, stage["y"] + (point[1] - y0) * scale


def zoom_to(page: Page, box: Box, pixels: float = COMFORTABLE_BOX) -> None:
    """From the whole sheet, drag a box to the middle and turn the wheel until it is so many pixels across."""
    page.get_by_role("button", name="Show the whole sheet").click()
    (left, top), (right, bottom) = on_screen(page, box[:2]), on_screen(page, box[2:])
    stage = _rectangle(page, "#stage")
    page.mouse.move((left + right) / 2, (top + bottom) / 2)
    page.mouse.down(button="middle")
    page.mouse.move(stage["x"] + stage["width"] / 2, stage["y"] + stage["height"] / 2)
    page.mouse.up(button="middle")
    doublings = math.log2(pixels / max(right - left, bottom - top))
    page.mouse.wheel(0, -320 * doublings)  # WHEEL_DOUBLING in static/canvas/gestures.js
    page.wait_for_timeout(100)  # the browser passes a wheel's turn on in its own time
    settle(page)


def drag_box(page: Page, box: Box) -> None:
    """Zoom in on a box, and drag the mouse around it."""
    zoom_to(page, box)
    _drag(page, [on_screen(page, box[:2]), on_screen(page, box[2:])])


def sketch(page: Page, strokes: Sequence[Sequence[Point]]) -> None:
    """Draw with the mouse on the pad that is in sight. Points are in its pixels, up to about 300 by 160."""
    pad = _rectangle(page, ".pad-surface >> visible=true")
    for stroke in strokes:
        _drag(page, [(pad["x"] + x, pad["y"] + y) for x, y in stroke])


def door_strokes() -> list[list[Point]]:
    """A door as a hand draws it: a leaf, and a swing that wobbles and misses its corner."""
    turns = [step * math.pi / 2 / 16 for step in range(17)]
    swing = [(103 + 128 * math.sin(t), 160 - (126 + 2 * math.sin(9 * t)) * math.cos(t)) for t in turns]
    return [[(100, 162), (102, 120), (100, 75), (101, 31)], swing]


def _drag(page: Page, track: Sequence[Point]) -> None:
    page.mouse.move(*track[0])
    page.mouse.down()
    for point in track[1:]:
        page.mouse.move(*point, steps=1 if len(track) > 10 else 3)
    page.mouse.up()


def _rectangle(page: Page, selector: str) -> FloatRect:
    rectangle = page.locator(selector).bounding_box()
    assert rectangle, f"{selector} is not on the screen"
    return rectangle
