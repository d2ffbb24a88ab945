"""Times the page itself in Chromium: opening a drawing of a million segments, and panning and zooming it with marks.

    python -m bench.page [--segments 1000000] [--marks 5000] [--ratio 1]

A frame's time is the gap between two animation frames, so 17 ms is the least at 60 Hz.
"""

import argparse
import itertools
import math
import statistics
import time

from tools import driving
from tools.chromium import chromium, wait_for_engine
from tools.serve import serving

ROOM = 100  # units across
ROUND = 24  # segments in a table's edge
FURNITURE = 14  # pieces in a room, each with a round table and a chair
SEGMENTS_IN_ROOM = 4 + FURNITURE * (ROUND + 4)
ITEMS = 20  # that share the marks, as in a count

MARK = """async (items) => {
  const main = document.querySelector("script[src$='main.js']").src;
  const { addOverlay } = await import(new URL("canvas/stage.js", main));
  const { paintMarks } = await import(new URL("canvas/marks.js", main));
  const sets = items.map((boxes, badge) => ({ boxes, colour: "#2456d6", badge }));
  addOverlay({ paint: (context, view) => paintMarks(context, view, sets) });
}"""

# Each frame has its move, as under a hand that never rests; between the moves, the picture is left to sharpen.
TOUR = """async () => {
  const main = document.querySelector("script[src$='main.js']").src;
  const { panBy, zoomBy, stage } = await import(new URL("canvas/stage.js", main));
  const gaps = [];
  let last = await new Promise(requestAnimationFrame);
  const frame = async () => {
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  };
  const moves = [() => panBy(4, 2), () => zoomBy(1.04), () => panBy(-9, 5), () => zoomBy(1.04), () => zoomBy(1 / 1.08)];
  const sharpening = [];
  for (const move of moves) {
    for (let n = 0; n < 45; n++) move(), await frame();
    const rested = performance.now();
    do await frame(); while (stage.dataset.paint !== "sharp");
    sharpening.push(performance.now() - rested);
  }
  return [gaps, sharpening];
}"""


def rooms(side: int) -> bytes:
    """An SVG of side by side rooms, with every path written out."""
    turns = [2 * math.pi * step / ROUND for step in range(ROUND + 1)]
    edge = "".join(
        f"l{6 * (math.cos(b) - math.cos(a)):.2f} {6 * (math.sin(b) - math.sin(a)):.2f}"
        for a, b in itertools.pairwise(turns)
    )
    paths = []
    for left, top in ((column * ROOM, row * ROOM) for row in range(side) for column in range(side)):
        paths.append(f'<path stroke-width="1.2" d="M{left} {top}h96v96h-96z"/>')
        for x, y in ((left + 16 + n % 4 * 22, top + 12 + n // 4 * 22) for n in range(FURNITURE)):
            paths.append(f'<path d="M{x} {y}{edge}"/><path d="M{x + 2} {y - 2}h4v5h-4z"/>')
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side * ROOM} {side * ROOM}">'
    return f'{head}<g fill="none" stroke="black" stroke-width="0.3">{"".join(paths)}</g></svg>'.encode()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--segments", type=int, default=1_000_000)
    parser.add_argument("--marks", type=int, default=5000)
    parser.add_argument("--ratio", type=float, default=1, help="the screen's pixels to a CSS pixel")
    args = parser.parse_args()
    side = math.ceil(math.sqrt(args.segments / SEGMENTS_IN_ROOM))
    across = math.ceil(math.sqrt(args.marks))
    corners = [(n % across * side * ROOM / across, n // across * side * ROOM / across) for n in range(args.marks)]

    with serving() as url, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900}, device_scale_factor=args.ratio)
        page.set_default_timeout(600_000)
        page.goto(url)
        wait_for_engine(page)
        with page.expect_file_chooser() as choice:
            page.get_by_role("button", name="Open a drawing").click()
        choice.value.set_files({"name": "rooms.svg", "mimeType": "image/svg+xml", "buffer": rooms(side)})
        began = time.perf_counter()
        page.get_by_role("button", name="rooms.svg").wait_for()
        print(f"{side * side * SEGMENTS_IN_ROOM:,} segments are shown after {time.perf_counter() - began:.1f} s")
        driving.settle(page)
        print(f"and can be searched after {time.perf_counter() - began:.1f} s")
        page.evaluate(MARK, [[[x, y, x + 20, y + 20] for x, y in corners[n::ITEMS]] for n in range(ITEMS)])
        gaps, sharpening = page.evaluate(TOUR)

    slow = sum(round(gap) > 50 for gap in gaps)
    print(f"{len(gaps)} frames with {args.marks:,} marks, {slow} of them over 50 ms")
    print(f"median {statistics.median(gaps):.0f} ms, worst {max(gaps):.0f} ms")
    print(f"sharp again within {max(sharpening):.0f} ms of a move's end")


if __name__ == "__main__":
    main()
