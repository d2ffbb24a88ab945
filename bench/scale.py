"""How opening and searching grow with the drawing: one plan, tiled to a tenth of a million segments and to a million.

python bench/scale.py
python -m bench.browser --script bench/scale.py
"""

import gzip
import json
import math
import re
import sys
import time
from pathlib import Path

import symspot
from symspot.search.preparing.prepared import prepared
from symspot.steps import drain

IN_BROWSER = sys.platform == "emscripten"
CASES = Path("/data") if IN_BROWSER else Path(__file__).parents[2] / "shared" / "bench"
PLAN = "drawings/office.svgz"
SEGMENTS = (100_000, 1_000_000)


def tiled(svg: str, copies: int) -> bytes:
    """Every path is written out again, as a plotter would."""
    width, height = map(float, re.findall(r'viewBox="0 0 (\S+) (\S+)"', svg)[0])
    head, paths = svg.removesuffix("\n").removesuffix("</svg>").split("\n", 1)
    columns = math.ceil(math.sqrt(copies))
    tiles = (
        f'<g transform="translate({n % columns * width} {n // columns * height})">{paths}</g>' for n in range(copies)
    )
    head = re.sub(r'viewBox="[^"]*"', f'viewBox="0 0 {columns * width} {columns * height}"', head)
    return f"{head}{''.join(tiles)}</svg>".encode()


def peak_megabytes() -> float:
    if IN_BROWSER:
        import pyodide_js  # type: ignore[import-not-found]

        return float(pyodide_js._module.HEAP8.length / 1e6)  # it never shrinks
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


def main() -> None:
    svg = gzip.decompress((CASES / PLAN).read_bytes()).decode()
    cases = [case for case in json.loads((CASES / "cases/example.json").read_text()) if case["drawing"] == PLAN]
    in_one = len(drain(prepared(symspot.read(svg.encode(), "plan.svg").sheets[0])).ink)
    for wanted in SEGMENTS:
        copies = math.ceil(wanted / in_one)
        data, began = tiled(svg, copies), time.perf_counter()
        drawing = symspot.read(data, "tiled.svg")
        segments = len(drain(prepared(drawing.sheets[0])).ink)
        print(f"{segments:,} segments: open {time.perf_counter() - began:.1f} s", flush=True)
        seconds, found = [], 0
        for case in cases:
            began = time.perf_counter()
            found += symspot.find(drawing, symspot.Query.from_box(drawing, case["query"]["box"])).counted
            seconds.append(time.perf_counter() - began)
        seconds.sort()
        median, worst = seconds[len(seconds) // 2], seconds[-1]
        print(f"    search: median {median:.2f} s, worst {worst:.2f} s; {found / copies:.0f} matches a tile")
        print(f"    memory {peak_megabytes():.0f} MB", flush=True)
        began = time.perf_counter()
        symspot.prepare(drawing)  # the page does this in the background
        print(f"    ready for sketches: {time.perf_counter() - began:.1f} s, {peak_megabytes():.0f} MB", flush=True)


if __name__ == "__main__":
    main()
