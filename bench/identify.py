"""Times "Identify all" with the standard library, on prepared drawings of the benchmark.

Natively: python -m bench.identify ../shared/bench
In the browser: python -m bench.browser --script bench/identify.py
"""

import sys
import time
from collections import Counter
from pathlib import Path

import symspot

DRAWINGS = ("sesyd-00", "sesyd-07", "office", "house", "auditorium-electrical")


def main() -> None:
    root = Path(sys.argv[1] if len(sys.argv) > 1 else "/data")
    for name in DRAWINGS:
        drawing = symspot.read(root / "drawings" / f"{name}.svgz")
        symspot.prepare(drawing)
        start = time.perf_counter()
        counts = Counter(match.name for match in symspot.spot(drawing) if match.status == "match")
        print(f"{name:22} {time.perf_counter() - start:.2f} s ", dict(counts.most_common()), flush=True)


if __name__ == "__main__":
    main()
