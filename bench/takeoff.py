"""Times the Count panel in Chromium on a PDF set: opening it, searching all its sheets, and coming back to it.

    python -m bench.takeoff [--sheets 40] [--segments 50000] [--items 10]

Every sheet is the same part of the benchmark's office plan, and each is read and searched for itself.
The items are the plan's `example` cases. Memory is the tab's peak resident size, as Linux reports it.
"""

import argparse
import io
import json
import re
import time
from pathlib import Path

import numpy as np
import pypdfium2
from playwright.sync_api import Browser

import symspot
from symspot.steps import drain
from symspot.takeoff.exports.pdf import Document
from tools import driving
from tools.chromium import chromium, wait_for_engine
from tools.paths import SHARED
from tools.serve import serving

# From the release of the mouse until the new item has a count, and until it has no sheet to go.
WATCH = """(index) => {
  window.timed = new Promise((resolve) => addEventListener("pointerup", function begin({ button }) {
    if (button !== 0 || !document.querySelector("#stage:hover")) return;
    removeEventListener("pointerup", begin);
    const began = performance.now();
    let first;
    const watcher = new MutationObserver(() => {
      const row = document.querySelectorAll(".item-head")[index];
      if (!row || row.querySelector(".item-quantity").textContent === "0") return;
      first ??= performance.now() - began;
      if (row.textContent.includes("to go")) return;
      watcher.disconnect();
      resolve([first / 1000, (performance.now() - began) / 1000, row.querySelector(".item-quantity").textContent]);
    });
    watcher.observe(document.querySelector(".items"), { subtree: true, childList: true });
  }));
}"""


def office_set(sheets: int, segments: int) -> tuple[bytes, list[driving.Box]]:
    """The PDF, of the plan's shapes from the left up to so many segments, and the boxes of the symbols in it."""
    plan = symspot.read(SHARED / "bench/drawings/office.svgz").sheets[0]
    rights = plan.shapes.boxes[1].real
    order = np.argsort(rights)
    edge = rights[order[np.cumsum(plan.shapes.sizes[order] - np.diff(plan.shape_starts)[order]) <= segments][-1]]
    with Document() as document:
        drain(document.draw_steps([plan.only(rights <= edge, [], [])], 1))
        page = pypdfium2.PdfDocument(document.saved())
    whole, out = pypdfium2.PdfDocument.new(), io.BytesIO()
    whole.import_pages(page, [0] * sheets)
    whole.save(out)
    cases = json.loads((SHARED / "bench/cases/example.json").read_text())
    boxes = [case["query"]["box"] for case in cases if case["id"].startswith("office/")]
    return out.getvalue(), [box for box in boxes if box[2] < edge]


def peak_memory(browser: Browser) -> float:
    """In GB."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    reports = [
        Path(f"/proc/{process['id']}/status").read_text() for process in processes if process["type"] == "renderer"
    ]
    return max(int(peak) for report in reports for peak in re.findall(r"VmHWM:\s+(\d+)", report)) * 1024 / 1e9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sheets", type=int, default=40)
    parser.add_argument("--segments", type=int, default=50_000)
    parser.add_argument("--items", type=int, default=10)
    args = parser.parse_args()
    data, boxes = office_set(args.sheets, args.segments)

    with serving() as url, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.set_default_timeout(600_000)
        page.goto(url)
        wait_for_engine(page)
        driving.open_drawing(page, "set.pdf", data)
        page.get_by_role("tab", name="Count").click()
        page.get_by_role("button", name="Add items").click()
        for index, box in enumerate(boxes[: args.items]):
            page.evaluate(WATCH, index)
            driving.drag_box(page, box)
            first, last, count = page.evaluate("window.timed")
            what = "" if index else f", with the opening of {args.sheets} sheets"
            print(f"item {index + 1}: first results in {first:.2f} s, all {count} in {last:.2f} s{what}", flush=True)
        print(f"peak memory {peak_memory(browser):.2f} GB")
        page.get_by_text("Saved in this browser").wait_for()
        page.reload()
        wait_for_engine(page)
        began = time.perf_counter()
        page.locator(".item-quantity").first.wait_for()
        print(f"after a reload, the counts show {time.perf_counter() - began:.2f} s after the engine's start")


if __name__ == "__main__":
    main()
