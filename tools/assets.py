"""Everything that the page loads, by its path under `static/`: the files that stand there, and those made here."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import packages
from tools.cache import cached
from tools.licences import licences
from tools.packages import Files
from tools.paths import ENGINE, NODE_MODULES, PYODIDE, ROOT, STATIC

# Some hosts give .mjs a type that browsers refuse, and some will not serve .py, so those are renamed.
RUNTIME = {
    "python/pyodide.js": PYODIDE / "pyodide.mjs",
    "python/pyodide.asm.js": PYODIDE / "pyodide.asm.mjs",
    "python/pyodide.asm.wasm": PYODIDE / "pyodide.asm.wasm",
    "python/installer.txt": STATIC / "runtime" / "installer.py",
}
NOT_ASSETS = ("offline/", "runtime/installer.py")
NATIVE_ONLY = ("cli/", "library/symbols/")
VENDOR = {"idb": "build/index.js"}  # the npm packages that the page imports, and the module of each


def assets(quick: bool = False) -> Files:
    """A quick build leaves the engine as source, which saves seconds here and costs less than one in the page."""
    static = {path: data for path, data in files_in(STATIC).items() if not path.startswith(NOT_ASSETS)}
    engine = {f"symspot/{name}": data for name, data in files_in(ENGINE).items() if not name.startswith(NATIVE_ONLY)}
    vendor = {f"vendor/{name}.js": (NODE_MODULES / name / module).read_bytes() for name, module in VENDOR.items()}
    samples = [data for path, data in static.items() if path.startswith("samples/")]
    scenes = packages.unzipped(cached("scenes.zip", [*engine.values(), *samples], _read_samples))
    return {**static, **vendor, **scenes, **_python(engine, quick), "licences.txt": licences(VENDOR)}


def is_module(path: str) -> bool:
    """Whether an asset is one of the page's own modules, which the single file holds joined."""
    return path.endswith(".js") and not path.startswith("python/")


def files_in(folder: Path) -> Files:
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("[!.]*")) if path.is_file()}
    return {name: path.read_bytes() for name, path in paths.items() if "__pycache__" not in name}


def _read_samples() -> bytes:
    """In a new process, since the engine may have changed while this one was serving."""
    return subprocess.check_output([sys.executable, "-m", "tools.scenes"], cwd=ROOT)


def _python(engine: Files, quick: bool) -> Files:
    carried = packages.packages()
    index = {
        "eager": [*(package.module for package in carried if package.eager), "symspot"],
        "extras": [package.module for package in carried if not package.eager],
        "info": json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"],
    }
    with ThreadPoolExecutor(os.cpu_count()) as pool:  # on a first build, each waits for a compiler of its own
        archives = {
            "python_stdlib": pool.submit(packages.standard_library),
            **{package.module: pool.submit(package.archive) for package in carried},
            "symspot": pool.submit(lambda: packages.zipped(engine) if quick else packages.compiled("symspot", engine)),
        }
    return {
        **{path: source.read_bytes() for path, source in RUNTIME.items()},
        **{f"python/{name}.zip": archive.result() for name, archive in archives.items()},
        "python/index.json": json.dumps(index).encode(),
    }
