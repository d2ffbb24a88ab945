"""Sheets, and other dataclasses of arrays, as bytes: a NumPy .npz file. Reading one never runs code."""

import dataclasses
import functools
import io
import json
import typing
import zipfile
import zlib
from collections import Counter
from typing import Any, TypeVar

import numpy as np

from symspot.drawing import Sheet
from symspot.errors import Error

T = TypeVar("T")

SHEET_MAGIC = b"symspot sheet "
SHEET_VERSION = 2  # version 1 had no masks, so its scans are searched by their traces alone
LARGEST = 2_000_000_000  # bytes once unpacked: several times a sheet at the readers' limits
DAMAGED = "The stored data is damaged."
_DAMAGE = (zipfile.BadZipFile, zlib.error, OSError, EOFError, ValueError, KeyError, TypeError, RuntimeError)


def is_sheet(data: bytes) -> bool:
    return data.startswith(SHEET_MAGIC)


def pack_sheet(sheet: Sheet) -> bytes:
    return b"%s%d\n%s" % (SHEET_MAGIC, SHEET_VERSION, pack(dataclasses.replace(sheet, derived={})))


def unpack_sheet(data: bytes) -> Sheet:
    head, _, body = data.partition(b"\n")
    if head not in (b"%s%d" % (SHEET_MAGIC, version) for version in range(1, SHEET_VERSION + 1)):
        raise Error("This sheet was stored by a newer symspot. Update to open it." if is_sheet(data) else DAMAGED)
    return unpack(Sheet, body)


def pack(record: Any) -> bytes:
    """A dataclass as JSON, in which each array or byte string is the name of a member of the .npz file."""
    arrays: dict[str, Any] = {}

    def plain(value: Any) -> Any:
        if dataclasses.is_dataclass(value):
            return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        if isinstance(value, complex):
            return value.real, value.imag
        if isinstance(value, np.generic):
            return value.item()
        array = np.frombuffer(value, np.uint8) if isinstance(value, bytes) else value
        name = str(len(arrays))
        arrays[name] = array.astype(np.int32) if array.dtype == np.intp else array  # as a browser's indices are
        return name

    arrays["json"] = np.frombuffer(json.dumps(record, default=plain).encode(), np.uint8)
    file = io.BytesIO()
    np.savez_compressed(file, allow_pickle=False, **arrays)
    return file.getvalue()


def unpack(kind: type[T], data: bytes) -> T:
    """The reverse of `pack`. The annotations of `kind` say what is built: the data cannot name a class."""
    try:
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            if sum(member.file_size for member in arrays.zip.infolist()) > LARGEST:
                raise Error(f"The stored data is past the limit of {LARGEST // 10**9} GB for a sheet.")
            record: T = _built(kind, json.loads(arrays["json"].tobytes()), arrays)
            return record
    except _DAMAGE as damage:
        raise Error(DAMAGED) from damage


_hints = functools.cache(typing.get_type_hints)


def _built(kind: Any, value: Any, arrays: Any) -> Any:
    origin = typing.get_origin(kind) or kind
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        hints = _hints(kind)
        return kind(**{name: _built(hints[name], part, arrays) for name, part in dict(value).items()})
    if origin is list:
        return [_built(typing.get_args(kind)[0], item, arrays) for item in value]
    if origin is np.ndarray or getattr(origin, "__name__", "") == "NDArray":  # an alias of its own in later numpy
        array = arrays[value]
        return array.astype(np.intp) if array.dtype == np.int32 else array
    if origin is bytes:
        return arrays[value].tobytes()
    if origin is complex:
        return complex(*value) if isinstance(value, list) else complex(value)
    if origin is Counter:
        return Counter(value)
    return tuple(value) if isinstance(value, list) else value
