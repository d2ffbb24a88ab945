"""Where things are in the checkout."""

import os
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STATIC = ROOT / "static"
ENGINE = ROOT / "py" / "symspot"
CACHE = ROOT / ".cache"
VENV = ROOT / ".venv"
VENV_BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = VENV_BIN / ("python.exe" if os.name == "nt" else "python")
NODE_MODULES = ROOT / "node_modules"
NPX = [shutil.which("npx") or "npx", "--no", "--"]  # runs a command from node_modules, and never fetches one
PYODIDE = NODE_MODULES / "pyodide"
SHARED = ROOT.parent / "shared"  # the benchmark and other people's drawings, which are no part of the project
