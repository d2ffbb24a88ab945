"""Installs packages into Pyodide: the engine's at once, and each extra when it is first imported."""

import importlib
import io
import site
import sys
import zipfile
from collections.abc import Callable, Iterable
from typing import Any

ArrayBuffer = Any  # a proxy of JavaScript's


def install(archives: Iterable[ArrayBuffer], extras: Iterable[str], load_extra: Callable[[str], ArrayBuffer]) -> None:
    for archive in archives:
        _unpack(archive)
    sys.dont_write_bytecode = True
    sys.meta_path.insert(0, _Extras(set(extras), load_extra))


def _unpack(archive: ArrayBuffer) -> None:
    zipfile.ZipFile(io.BytesIO(archive.to_bytes())).extractall(site.getsitepackages()[0])
    importlib.invalidate_caches()


class _Extras:
    """Stands first among the finders of modules, and puts an extra where the usual ones will find it."""

    def __init__(self, names: set[str], load: Callable[[str], ArrayBuffer]) -> None:
        self._absent = names
        self._load = load

    def find_spec(self, name: str, *_: object) -> None:
        if name not in self._absent:
            return
        try:
            _unpack(self._load(name))
        except Exception as failure:
            from symspot.errors import Error

            raise Error(f"{str(failure).removeprefix('Error: ')} Check the connection and try again.") from failure
        self._absent.remove(name)
