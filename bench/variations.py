"""The benchmark's symbols, asked for in ways that its tracks do not: by boxing other copies, and across formats.

python bench/variations.py
python -m bench.browser --script bench/variations.py
"""

import functools
import json
import random
import statistics
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import symspot
from symspot.geometry.overlap import one_to_one, overlaps

CASES = Path("/data") if sys.platform == "emscripten" else Path(__file__).parents[2] / "shared" / "bench"
COPIES = 2  # boxed in each case
TIGHT, LOOSE = (0.03, 0.03), (0.05, 0.2)  # margins, as shares of the symbol's size
FOUND = 0.5  # intersection over union, as the benchmark scores

Case = dict[str, Any]
Trial = tuple[Case, Sequence[float], Case]  # the case to box in, the box, and the case to search


@functools.lru_cache(maxsize=2)
def opened(name: str) -> symspot.Drawing:
    return symspot.read(CASES / name)


def cases(track: str) -> list[Case]:
    found: list[Case] = json.loads((CASES / "cases" / f"{track}.json").read_text())
    return found


def other_copies(track: str, margins: tuple[float, float]) -> Iterator[Trial]:
    chance = random.Random(0)
    for case in cases(track):
        for x0, y0, x1, y1 in chance.sample(case["truth"], COPIES):
            left, top, right, bottom = (chance.uniform(*margins) * max(x1 - x0, y1 - y0) for _ in range(4))
            yield case, (x0 - left, y0 - top, x1 + right, y1 + bottom), case


def across(source: str, target: str) -> Iterator[Trial]:
    targets = {case["id"]: case for case in cases(target)}
    return ((case, case["query"]["box"], targets[case["id"]]) for case in cases(source) if case["id"] in targets)


def f1(source: Case, box: Sequence[float], target: Case) -> float:
    try:
        query = symspot.Query.from_box(opened(source["drawing"]), box)
    except symspot.Error:
        return 0.0
    matches = symspot.find(opened(target["drawing"]), query if source is target else symspot.Query.from_ink(query.ink))
    boxes = [match.box for match in matches if match.status == "match"]
    right = one_to_one(*overlaps(boxes, target["truth"], FOUND))
    neutral = set(overlaps(boxes, target["neutral"], FOUND)[0].tolist()) - right.keys()
    return 2 * len(right) / (len(boxes) - len(neutral) + len(target["truth"]))


def main() -> None:
    for name, trials in {
        "other copies, tight boxes": other_copies("example", TIGHT),
        "other copies, loose boxes": other_copies("example", LOOSE),
        "other copies, loose boxes, plotted": other_copies("plotted", LOOSE),
        "other copies on scans": other_copies("scan", TIGHT),
        "a vector symbol on a scan": across("example", "scan"),
        "a scanned symbol on a vector drawing": across("scan", "example"),
    }.items():
        scores = [f1(*trial) for trial in trials]
        exact = statistics.mean(score == 1 for score in scores)
        print(f"{name}: {len(scores)} cases, F1 {statistics.mean(scores):.3f}, exact {exact:.0%}", flush=True)


if __name__ == "__main__":
    main()
