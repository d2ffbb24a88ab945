"""Keeps the slow parts of a build in `.cache/`, each after a digest of all that went into it."""

import hashlib
import os
from collections.abc import Callable, Iterable

from tools.paths import CACHE


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:12]


def cached(name: str, inputs: Iterable[bytes], make: Callable[[], bytes]) -> bytes:
    """What `make` gives. Only the latest result of each name is kept."""
    path, key = CACHE / name, digest(inputs).encode()
    if path.exists() and (kept := path.read_bytes()).startswith(key):
        return kept.removeprefix(key)
    made = make()
    CACHE.mkdir(exist_ok=True)
    partial = path.with_name(f"{name}.{os.getpid()}")  # builds may run side by side
    partial.write_bytes(key + made)
    partial.replace(path)
    return made
