"""Python for the browser: the standard library, each package and the engine, as one trimmed zip of bytecode each.

Compiling sources is most of what an import costs under Pyodide, so it is done here, once.
"""

import fnmatch
import io
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tools.cache import cached
from tools.paths import PYODIDE, ROOT

Files = dict[str, bytes]

PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]  # of the Pyodide in package.json
NEVER_RUN = ["*.pyi", "*.pyx", "*.pxd", "*.a", "*.dist-info/*", "*.data/*"]
# Of the standard library: servers, mail, and a programmer's tools.
UNUSED_STANDARD = [
    *("wsgiref/*", "xmlrpc/*", "imaplib.py", "mailbox.py", "poplib.py", "smtplib.py"),
    *("_pyrepl/*", "bdb.py", "doctest.py", "optparse.py", "pdb.py", "pickletools.py", "pydoc.py"),
]
COMPILER = ROOT / "tools" / "bytecode.js"


@dataclass(frozen=True)
class Package:
    """An entry of `browser-packages.toml`."""

    module: str
    pin: str
    eager: bool = False
    drop: Sequence[str] = ()

    def wheel(self) -> Files:
        return unzipped(cached(f"{self.module}.whl", [repr([self.pin, PLATFORM]).encode()], self._download))

    def archive(self) -> bytes:
        return compiled(self.module, without(self.wheel(), [*NEVER_RUN, *self.drop]))

    def _download(self) -> bytes:
        print(f"Fetching {self.pin} for the browser ...", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
            subprocess.run([*pip, "--only-binary=:all:", *PLATFORM, "--dest", folder, self.pin], check=True)
            return next(Path(folder).iterdir()).read_bytes()


def packages() -> list[Package]:
    table = tomllib.loads((ROOT / "tools" / "browser-packages.toml").read_text("utf-8"))
    return [Package(module, **entry) for module, entry in table.items()]


def standard_library() -> bytes:
    return compiled("stdlib", without(unzipped((PYODIDE / "python_stdlib.zip").read_bytes()), UNUSED_STANDARD))


def compiled(name: str, files: Files) -> bytes:
    """A zip of the files, with bytecode in place of each source."""
    sources = zipped(files, zipfile.ZIP_STORED)

    def compile_all() -> bytes:
        print(f"Compiling {name} for the browser ...", flush=True)
        return zipped(unzipped(subprocess.check_output(["node", COMPILER], input=sources)))

    compiler = [path.read_bytes() for path in (PYODIDE / "package.json", COMPILER.with_suffix(".py"))]
    return cached(f"{name}.zip", [sources, *compiler], compile_all)


def without(files: Files, patterns: Sequence[str]) -> Files:
    return {name: data for name, data in files.items() if not any(fnmatch.fnmatchcase(name, p) for p in patterns)}


def zipped(files: Files, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    """The same files always give the same bytes, since no entry has a date."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
