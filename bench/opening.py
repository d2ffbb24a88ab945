"""CPU time to read a file's first sheet and to find its visible ink, and the longest wait between two steps.

python bench/opening.py ../shared/real/pdf/* ../shared/bench/drawings/office.svgz
    python -m bench.browser --script bench/opening.py --data FOLDER
"""

import sys
import time
from pathlib import Path

import numpy as np

from symspot.drawing import Sheet
from symspot.ink.visible import visible_ink
from symspot.readers import read_steps
from symspot.steps import drain


def measure(path: Path) -> str:
    data = path.read_bytes()
    pauses = [time.process_time()]

    def pause(_: object = None) -> None:
        pauses.append(time.process_time())

    sheet: Sheet = drain(drain(read_steps(data), pause).open(0), pause)
    read = time.process_time()
    ink = drain(visible_ink(sheet), pause)
    pause()
    times = f"read {read - pauses[0]:5.2f} s  ink {pauses[-1] - read:5.2f} s  step {np.diff(pauses).max():5.2f} s"
    return f"{times}  {len(sheet.shape_pen):7,} shapes {len(ink):9,} segments  {path.name}"


if __name__ == "__main__":
    for argument in sys.argv[1:] or sorted(map(str, Path("/data").glob("*.*"))):
        print(measure(Path(argument)), flush=True)
