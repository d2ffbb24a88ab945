"""The licences of all that the build bundles, as one text that is shipped with it."""

import fnmatch
from collections.abc import Iterable, Iterator

from tools.packages import packages
from tools.paths import NODE_MODULES, ROOT

IN_A_WHEEL = "*.dist-info/licen[sc]e*"
OF_PYODIDE = ROOT / "tools" / "pyodide-licences"  # its npm package carries no licence texts


def licences(npm_packages: Iterable[str]) -> bytes:
    return b"\n\n".join(f"===== {title} =====\n\n".encode() + text for title, text in _texts(npm_packages))


def _texts(npm_packages: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    yield "symspot", (ROOT / "LICENSE").read_bytes()
    yield "What is bundled", (ROOT / "docs" / "licences.md").read_bytes()
    for path in sorted(OF_PYODIDE.iterdir()):
        yield path.stem, path.read_bytes()
    for name in npm_packages:
        yield name, (NODE_MODULES / name / "LICENSE").read_bytes()
    for package in packages():
        yield from ((path, text) for path, text in package.wheel().items() if fnmatch.fnmatch(path.lower(), IN_A_WHEEL))
