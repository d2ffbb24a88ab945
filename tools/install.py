"""Installs the pinned dependencies into the checkout. Runs before they exist, so it uses the standard library alone."""

import shutil
import subprocess
import sys
from pathlib import Path

from tools.paths import NODE_MODULES, PYTHON, ROOT, VENV


def everything() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("symspot needs Python 3.11 or later.")
    npm = shutil.which("npm") or sys.exit("symspot's build needs Node 20 or later, and npm is not on the PATH.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    venv = [sys.executable, "-m", "venv", str(VENV)]  # also mends one that an earlier run left without pip
    _install(ROOT / "requirements.txt", VENV, [venv, [*pip, "-r", "requirements.txt", "-e", "."]])
    _install(ROOT / "package-lock.json", NODE_MODULES, [[npm, "ci", "--ignore-scripts", "--loglevel=error"]])


def _install(pins: Path, folder: Path, commands: list[list[str]]) -> None:
    """Run the commands, unless the folder already holds what the pins ask for."""
    installed = folder / f"installed-{pins.name}"
    if installed.exists() and installed.read_bytes() == pins.read_bytes():
        return
    print(f"Installing {pins.name} into {folder.name}/ ...", flush=True)
    for command in commands:
        if subprocess.call(command, cwd=ROOT):
            sys.exit(f"The installation stopped at: {' '.join(command)}")
    shutil.copyfile(pins, installed)
