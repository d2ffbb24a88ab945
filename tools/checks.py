"""Runs the linters, the type checkers and the tests. A failure does not stop the rest."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tools.assets import assets
from tools.chromium import NoChromium, chromium
from tools.paths import NPX, ROOT, VENV_BIN

LINTERS = {
    "mypy": [sys.executable, "-m", "mypy"],
    "ruff check": [sys.executable, "-m", "ruff", "check"],
    "ruff format": [sys.executable, "-m", "ruff", "format", "--check"],
    "import-linter": [str(VENV_BIN / "lint-imports")],
    "eslint": [*NPX, "eslint", "--max-warnings=0"],
    "tsc": [*NPX, "tsc"],
    "tsc, service worker": [*NPX, "tsc", "--project", "static/offline"],
}
PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]  # each process runs a browser of its own
PYTEST = [sys.executable, "-m", "pytest", "--against=site", "--against=file", "-rfEs", *PARALLEL]
NEEDS_CHROMIUM = "SYMSPOT_NEEDS_CHROMIUM"  # set in CI, where leaving out the browser tests is a failure


def lint(name: str) -> bool:
    """Prints what the linter says in one piece, as several run at once."""
    done = subprocess.run(LINTERS[name], cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    print(f"== {name}: {'failed' if done.returncode else 'passed'}", flush=True)
    if done.returncode:
        sys.stdout.buffer.write(done.stdout)
    return done.returncode == 0


def why_no_chromium() -> str | None:
    """Installs it if need be: once, and not in each of pytest's processes."""
    try:
        with chromium():
            return None
    except NoChromium as absent:
        return str(absent)


def main() -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        linted = pool.map(lint, LINTERS)
        assets()  # fills the cache for pytest's processes
    failed = [name for name, passed in zip(LINTERS, linted, strict=True) if not passed]
    absent = why_no_chromium()
    if absent and os.environ.get(NEEDS_CHROMIUM):
        sys.exit(absent)
    left_out = ["--ignore=tests/browser"] if absent else []
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # the tests already use every core
    if subprocess.call([*PYTEST, *left_out, *sys.argv[1:]], cwd=ROOT, env=one_thread):
        failed.append("pytest")
    if absent:
        print(f"\n{absent}\nThe browser tests were NOT run. Install Chromium or Chrome to run them.")
    if failed:
        sys.exit(f"\nFailed: {', '.join(failed)}")
    print("\nAll other checks passed." if absent else "\nAll checks passed.")


if __name__ == "__main__":
    main()
