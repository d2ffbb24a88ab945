"""The paper's experiments: python -m bench.paper [isolated] [tracks] [ordering] [--picture FILE]

isolated  distorted, and turned and scaled, copies of standard symbols: signatures alone, then verified
tracks    grec, library and both sketch tracks with signatures alone
ordering  what it saves and loses to let signatures order the candidates
"""

import argparse
import cmath
import functools
import importlib
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

import symspot
from symspot.geometry.overlap import overlaps
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink
from symspot.library.design import Design
from symspot.library.library import SURE, Library
from symspot.search.by_signature import regions_of, vectorised
from symspot.search.find import Method
from symspot.search.query import Query
from symspot.search.soft.shapes import Shapes
from symspot.signatures.distortion import LEVELS, distorted, drawn
from symspot.signatures.models import REACH, distances, model_of
from symspot.signatures.signature import nodes_of
from symspot.steps import drain
from symspot.svg_writer import ink_svg

BENCHMARK = Path(__file__).parent.parent.parent / "shared" / "bench"
TEST_SEED = 1000  # and upwards; models are learned with seed 0
SHORTLIST = 60  # regions: about as many shapes as a sketch is compared with
COPIES = 4  # of each design at each level, and three times as many turned and scaled

# As in the paper: architectural and electrical symbols of straight lines, and the doors.
TWENTY_SEVEN = {
    "door/line leaf", "double door/line leaves", "sliding door/", "folding door/",
    "window/single glazed", "lift/", "wardrobe/", "dining table/four seats",
    "sofa/corner", "fridge/", "data outlet/IEC", "fluorescent light/twin batten",
    "distribution board/", "resistor/ANSI", "potentiometer/IEC", "capacitor/",
    "diode/", "LED/", "battery/several cells", "ground/chassis",
    "fuse/IEC", "NPN transistor/bare", "op-amp/", "gate valve/",
    "relief valve/", "three-way valve/", "strainer/",
}  # fmt: skip


def twenty_seven() -> Library:
    return Library(d for d in Library.standard().designs if f"{d.name}/{d.variant}" in TWENTY_SEVEN)


def distorted_copy(design: Design, level: str, seed: int) -> Ink:
    return drawn(distorted(nodes_of(design.ink), [LEVELS[level]], seed).nodes)


def copies(library: Library, each: int = COPIES) -> Iterator[tuple[str, Design, Ink]]:
    """Test copies, as (kind, design, ink)."""
    random = np.random.default_rng(TEST_SEED)
    for design in library.designs:
        for level in list(LEVELS) * each:
            yield level, design, distorted_copy(design, level, int(random.integers(TEST_SEED, 2**31)))
            turn = cmath.rect(4 ** random.uniform(-1, 1), random.uniform(0, 2 * np.pi))
            yield "turned and scaled", design, design.ink.moved(Pose(turn))


def recognise(library: Library, method: Method, each: int = COPIES) -> None:
    right, tried, confused = Counter[str](), Counter[str](), Counter[str]()
    start = time.process_time()
    for kind, design, ink in copies(library, each):
        name = library.classify(Query.from_ink(ink), method)[0][0]
        for total in (kind, "distorted") if kind in LEVELS else (kind,):
            tried[total] += 1
            right[total] += name == design.name
        confused[f"{design.name} as {name}"] += name != design.name
    print(f"{len(library)} designs, {method}, {time.process_time() - start:.1f} s:")
    for kind in (*LEVELS, "distorted", "turned and scaled"):
        print(f"  {kind:18} {right[kind]} of {tried[kind]}  {right[kind] / tried[kind]:.1%}")
    print("  confused:", dict((+confused).most_common(8)))


def isolated() -> None:
    recognise(twenty_seven(), "signature", each=10 * COPIES)
    recognise(Library.standard(), "signature")
    recognise(Library.standard(), "verified")


@functools.cache
def shared_runner() -> Any:
    sys.path.insert(0, str(BENCHMARK))
    return importlib.import_module("run")


def run_tracks(*names: str) -> None:
    runner = shared_runner()
    for name in names:
        figures = runner.summary(runner.run(BENCHMARK, name))
        print(f"  {name:13}", *(f"{key} {value:.3g}" for key, value in figures.items()), sep="  ", flush=True)


def tracks() -> None:
    print("Signatures alone:")
    with (
        patch.object(symspot, "find", functools.partial(symspot.find, method="signature")),
        patch.object(symspot, "spot", functools.partial(symspot.spot, method="signature")),
        patch.object(Library, "classify", functools.partialmethod(Library.classify, method="signature")),
    ):
        run_tracks("grec", "pen-circuits", "pen-gates", "library", "sketch-pen", "sketch-plan")


def ordering() -> None:
    for title, settings in (
        ("Likeliest first, then the rest if in doubt (the default)", {"SURE": SURE}),
        ("Only the likeliest", {"SURE": np.inf}),
        ("No ordering", {"LIKELIEST": sys.maxsize, "SURE": np.inf}),
    ):
        print(f"{title}:")
        with patch.multiple("symspot.library.library", **settings):  # type: ignore[call-overload]
            recognise(Library.standard(), "verified", each=1)
            run_tracks("grec", "pen-circuits", "pen-gates")
    print("If only what signatures favour were verified:")
    for track in ("library", "sketch-pen", "sketch-plan"):
        pruning(track)


def pruning(track: str) -> None:
    """How many searches are skipped, and how many symbols lost, if a query needs a region within reach."""
    runner, skipped, lost, wanted, listed = shared_runner(), 0, 0, 0, 0
    cases = runner.load(BENCHMARK, track, "")
    for case in cases:
        asked, regions = case["query"], drain(regions_of(runner.drawing(BENCHMARK / case["drawing"]).sheets[0]))
        if "library" in asked:
            query = runner.library(BENCHMARK / asked["library"]).queries(asked["name"])[0]
        else:
            query = Query.from_strokes(asked["strokes"])
        distance = distances(model_of(vectorised(query)), regions.signatures)[:, 0]
        hopeless = bool(distance.min() > REACH)
        skipped += hopeless
        lost += hopeless * len(case["truth"])
        wanted += len(case["truth"])
        listed += len(overlaps(case["truth"], regions.boxes[distance.argsort()[:SHORTLIST]].tolist(), 0.25)[0]) > 0
    print(
        f"  {track:13} skips {skipped} of {len(cases)} searches, and loses {lost} of {wanted} symbols; the {SHORTLIST} "
        f"nearest regions hold a true place in {listed} of {sum(bool(case['truth']) for case in cases)} cases"
    )


def picture(path: Path) -> None:
    """Some symbols as drawn (top row), and at each level of distortion."""
    shown = twenty_seven().designs[::3]
    cells = [
        (distorted_copy(design, level, TEST_SEED) if level else design.ink).moved(Pose(1 / 5000, column + 1j * row))
        for row, level in enumerate(("", *LEVELS))
        for column, design in enumerate(shown)
    ]
    path.write_text(ink_svg(Shapes.of(cells).ink, pixels=900))


def main() -> None:
    experiments = {"isolated": isolated, "tracks": tracks, "ordering": ordering}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("experiments", nargs="*", default=list(experiments))
    parser.add_argument("--picture", type=Path, help="only draw the levels of distortion into this SVG file")
    args = parser.parse_args()
    if args.picture:
        picture(args.picture)
    for name in [] if args.picture else args.experiments:
        experiments[name]()


if __name__ == "__main__":
    main()
