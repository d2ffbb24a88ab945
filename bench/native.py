"""Runs the benchmark's tracks on this machine's Python. Takes the arguments of ../shared/bench/run.py."""

import runpy
import sys

from tools.paths import SHARED

if __name__ == "__main__":
    runner = SHARED / "bench" / "run.py"
    if not runner.exists():
        sys.exit(f"The benchmark is not at {runner.parent}.")
    sys.path.insert(0, str(runner.parent))
    runpy.run_path(str(runner), run_name="__main__")
