"""What signatures would save and lose as the first stage of a sketch search.

    python -m bench.sketches ../shared/bench [DRAWING ...]

For each sketch, the designs of the sheet are ordered by signature and by the soft descriptor. The figure is how often
the design that wins the whole search is among the first so many.
"""

import itertools
import json
import sys
import time
from pathlib import Path

import numpy as np

import symspot
from symspot.search.by_signature import vectorised
from symspot.search.designs import designs
from symspot.search.resemblance import SHORTLIST, ranked
from symspot.search.soft.compare import shortlist
from symspot.signatures.models import distances, model_of
from symspot.signatures.signature import signature_of
from symspot.steps import drain


def main() -> None:
    root, only = Path(sys.argv[1]), sys.argv[2:]
    for track in ("sketch-pen", "sketch-plan"):
        rows, preparing = [], 0.0
        cases = json.loads((root / "cases" / f"{track}.json").read_text())
        cases = [case for case in cases if not only or Path(case["drawing"]).stem in only]
        for name, sketches in itertools.groupby(cases, lambda case: case["drawing"]):
            found = drain(designs(symspot.read(root / name).sheets[0]))
            start = time.process_time()
            signatures = np.array([signature_of(found.ink(design)) for design in range(len(found))])
            preparing += time.process_time() - start
            for case in sketches:
                query = symspot.Query.from_strokes(case["query"]["strokes"])
                winner = ranked(query.ink, found)[0].index
                start = time.process_time()
                by_signature = np.argsort(distances(model_of(vectorised(query)), signatures)[:, 0])
                between = time.process_time()
                by_descriptor = shortlist(query.ink, found.shapes, len(found), np.arange(len(found)))
                seconds = between - start, time.process_time() - between
                ranks = [order.tolist().index(winner) for order in (by_signature, by_descriptor)]
                rows.append([np.less(ranks, SHORTLIST), np.less(ranks, len(found) / 2), np.array(seconds)])
        print(f"{track}: the designs' signatures took {preparing:.1f} s in all")
        for stage, (listed, half, took) in zip(("signature", "descriptor"), np.mean(rows, axis=0).T, strict=True):
            print(f"  {stage:10} first {SHORTLIST}: {listed:.0%}  first half: {half:.0%}  {took * 1000:.1f} ms each")


if __name__ == "__main__":
    main()
