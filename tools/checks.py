"""Runs the linters, the type checkers and the tests. A failure does not stop the rest."""

import subprocess
import sys

from tools.assets import assets
from tools.paths import NPX, ROOT, VENV_BIN

LINTERS = {
    "ruff check": [sys.executable, "-m", "ruff", "check"],
    "ruff format": [sys.executable, "-m", "ruff", "format", "--check"],
    "mypy": [sys.executable, "-m", "mypy"],
    "import-linter": [str(VENV_BIN / "lint-imports")],
    "eslint": [*NPX, "eslint", "--max-warnings=0"],
    "tsc": [*NPX, "tsc"],
    "tsc, service worker": [*NPX, "tsc", "--project", "static/offline"],
}
PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]  # each process runs a browser of its own
PYTEST = [sys.executable, "-m", "pytest", "--against=site", "--against=file", *PARALLEL]


def passes(name: str, command: list[str]) -> bool:
    print(f"\n== {name}", flush=True)
    return subprocess.call(command, cwd=ROOT) == 0


def main() -> None:
    assets()  # once, and not in each of pytest's processes
    checks = {**LINTERS, "pytest": [*PYTEST, *sys.argv[1:]]}
    failed = [name for name, command in checks.items() if not passes(name, command)]
    if failed:
        sys.exit(f"\nFailed: {', '.join(failed)}")
    print("\nAll checks passed.")


if __name__ == "__main__":
    main()
