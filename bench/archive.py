"""Measures the archive: indexing, memory, searches, kills, and the first result in the page.

python -m bench.archive [--sheets 2000] [--keep FOLDER] [--no-browser]
"""

import argparse
import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import symspot
from bench.make_archive import make
from symspot import archive
from symspot.archive.workers import workers
from symspot.steps import drain
from symspot.svg_writer import ink_svg
from tools import driving
from tools.chromium import chromium, wait_for_engine
from tools.paths import SHARED
from tools.serve import serving

SMALL = 200  # sheets: for the page, the comparison of cores and the comparison with `find`
QUERIES = 7  # spread evenly over the cases of the `example` track, with no choosing
RARE = 0.05  # of the sheets: the most that count as "a few percent"
KILLS = 12
COMMAND = [sys.executable, "-m", "symspot.cli"]


def indexed(folder: Path, out: Path, cores: int) -> tuple[float, float]:
    """The seconds that `symspot index` takes, and the peak megabytes of its largest process."""
    out.unlink(missing_ok=True)
    start = time.perf_counter()
    process = subprocess.Popen([*COMMAND, "index", folder, "--out", out, "--cores", str(cores)], stderr=subprocess.PIPE)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def measure_indexing(work: Path, sheets: int) -> None:
    (one, _), (two, memory) = (indexed(work / "small", work / "small.index", cores) for cores in (1, 2))
    small = min(sheets, SMALL)
    print(f"index {small} sheets: one core {one:.1f} s, two {two:.1f} s, {one / two:.2f} times; {memory:.0f} MB")
    seconds, memory = indexed(work / "all", work / "all.index", 2)
    size = (work / "all.index").stat().st_size
    print(f"index {sheets} sheets: two cores {seconds:.1f} s; {memory:.0f} MB")
    print(f"a sheet: {2000 * seconds / sheets:.0f} ms of a core, {size / sheets / 1000:.0f} kB")
    start = time.perf_counter()
    assert not archive.index(work / "all", work / "all.index").read
    print(f"index again, nothing changed: {time.perf_counter() - start:.2f} s")


def queries() -> dict[str, symspot.Query]:
    cases = json.loads((SHARED / "bench" / "cases" / "example.json").read_text())
    return {
        case["id"]: symspot.Query.from_box(symspot.read(SHARED / "bench" / case["drawing"]), case["query"]["box"])
        for case in cases[:: len(cases) // QUERIES][:QUERIES]
    }


def searched(index: Path, query: symspot.Query, quick: bool) -> tuple[archive.Outcome, float]:
    start = time.perf_counter()
    with workers() as (executor, window):
        outcome = drain(archive.search_steps(index, query, executor, window, quick=quick))
    return outcome, time.perf_counter() - start


def first_result(index: Path, query: symspot.Query) -> float:
    """Seconds from starting the command to its first row."""
    symbol = index.with_suffix(".svg")
    symbol.write_text(ink_svg(query.ink))
    start = time.perf_counter()
    command = [*COMMAND, "search", str(index), "--symbol", str(symbol)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        process.stdout.readline()
        seconds = time.perf_counter() - start
        process.kill()
    return seconds


def measure_searches(work: Path, asked: dict[str, symspot.Query]) -> None:
    rare: Counter[str] = Counter()
    print(f"{'query':26} matches  sheets  default s  quick s  times  quick has  first s")
    for name, query in asked.items():
        (full, slow), (quick, fast) = (searched(work / "all.index", query, quick) for quick in (False, True))
        total, kept = (sum(hit.counted for hit in outcome.hits) for outcome in (full, quick))
        share = sum(hit.counted > 0 for hit in full.hits) / full.searched
        first = first_result(work / "all.index", query)
        times = f"{slow:10.2f} {fast:8.2f} {slow / fast:6.1f}"
        print(f"{name:26} {total:7} {share:7.1%} {times} {kept / total if total else 1:10.1%} {first:8.2f}", flush=True)
        if 0 < share <= RARE:
            rare.update(symbols=1, total=total, kept=kept, slow=round(slow * 1000), fast=round(fast * 1000))
    if rare:
        figures = f"{rare['kept'] / rare['total']:.1%} of the matches, {rare['slow'] / rare['fast']:.1f} times faster"
        print(f"quick, for the {rare['symbols']} symbols on up to {RARE:.0%} of the sheets: {figures}")


def compare_with_find(work: Path, asked: dict[str, symspot.Query]) -> None:
    found = [{h.path: h.matches for h in searched(work / "small.index", q, False)[0].hits} for q in asked.values()]
    same = []
    for file in (work / "small").rglob("*.svgz"):
        drawing, path = symspot.read(file), file.relative_to(work / "small").as_posix()
        same += [hits.get(path, []) == symspot.find(drawing, q) for q, hits in zip(asked.values(), found, strict=True)]
    print(f"the same as find: {sum(same)} of {len(same)} searches of a sheet")


def contents(index: Path) -> dict[bytes, bytes]:
    with archive.Index(index, create=True), closing(sqlite3.connect(index)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return dict(db.execute("SELECT path, summary FROM files LEFT JOIN sheets USING (path)"))


def measure_kills(work: Path) -> None:
    whole, out, moments = contents(work / "small.index"), work / "killed.index", random.Random(0)
    out.unlink(missing_ok=True)
    sizes = []
    for _ in range(KILLS):
        with subprocess.Popen([*COMMAND, "index", work / "small", "--out", out], stderr=subprocess.PIPE) as process:
            before = out.stat().st_size if out.exists() else None
            while process.poll() is None and before == (out.stat().st_size if out.exists() else None):
                time.sleep(0.001)  # a kill before the first write would prove nothing
            time.sleep(moments.uniform(0, 0.3))
            process.kill()
        held = contents(out)
        assert held.items() <= whole.items()
        sizes.append(len(held))
    archive.index(work / "small", out)
    assert contents(out) == whole
    print(f"killed {KILLS} times, at {sizes} sheets: the index was right each time, and whole after resuming")


def measure_page(work: Path) -> None:
    with serving() as url, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(url)
        wait_for_engine(page)
        page.get_by_role("tab", name="Archive").click()
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Open an index").click()
        chooser.value.set_files(work / "small.index")
        page.locator("#archive-about").wait_for()
        driving.sketch(page, driving.door_strokes())
        start = time.perf_counter()
        page.locator(".archive-hits .tile").first.wait_for()
        print(f"in the page, from a sketch to the first thumbnail: {time.perf_counter() - start:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sheets", type=int, default=2000)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="make the archive here, unless it is there")
    parser.add_argument("--no-browser", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = args.keep or Path(scratch)
        if not (work / "all").exists():
            make(work / "all", args.sheets)
            (work / "small").mkdir()
            for file in sorted((work / "all").rglob("*.svgz"), key=lambda file: file.name)[:SMALL]:
                shutil.copy(file, work / "small")
        asked = queries()
        measure_indexing(work, args.sheets)
        measure_searches(work, asked)
        compare_with_find(work, asked)
        measure_kills(work)
        if not args.no_browser:
            measure_page(work)


if __name__ == "__main__":
    main()
