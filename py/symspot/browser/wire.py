"""The messages between the page and the engine: JSON, with arrays and bytes beside it. See static/engine/wire.js.

A message is the JSON's length (4 bytes, little-endian), the JSON, and then the arrays, each on a multiple of 8.
In the JSON, an array stands as {"$array": type, "at": byte offset among the arrays, "length": elements}.
"""

import json
from typing import Any

import numpy as np

HEADER = 4  # bytes
ALIGNMENT = 8  # bytes: a Float64Array can only view a buffer at a multiple of this
TYPES = {"Uint8Array": np.uint8, "Int32Array": np.int32, "Float32Array": np.float32, "Float64Array": np.float64}


def pack(value: Any) -> bytes:
    """Arrays are flattened, and a complex one becomes x, y pairs."""
    blocks: list[bytes] = []
    size = 0

    def place(item: Any) -> Any:
        nonlocal size
        if isinstance(item, np.generic):
            return item.item()
        kind, array = _typed(item)
        place = {"$array": kind, "at": size, "length": array.size}
        blocks.append(_padded(array.tobytes()))
        size += len(blocks[-1])
        return place

    text = json.dumps(value, default=place, allow_nan=False, separators=(",", ":")).encode()
    return b"".join([_padded(len(text).to_bytes(HEADER, "little") + text), *blocks])


def unpack(message: bytes) -> Any:
    """A Uint8Array arrives as bytes, and other typed arrays as numpy arrays."""
    end = HEADER + int.from_bytes(message[:HEADER], "little")
    first = end + -end % ALIGNMENT

    def revive(item: dict[str, Any]) -> Any:
        if "$array" not in item:
            return item
        array = np.frombuffer(message, TYPES[item["$array"]], item["length"], first + item["at"])
        return array.tobytes() if item["$array"] == "Uint8Array" else array

    return json.loads(message[HEADER:end], object_hook=revive)


def _typed(item: Any) -> tuple[str, np.ndarray[Any, Any]]:
    if isinstance(item, bytes | bytearray):
        return "Uint8Array", np.frombuffer(item, np.uint8)
    if not isinstance(item, np.ndarray):
        raise TypeError(f"A {type(item).__name__} cannot be sent to the page.")
    if item.dtype.kind == "c":
        return "Float64Array", np.ascontiguousarray(item, np.complex128).view(np.float64)
    if item.dtype in (np.uint8, np.bool_):
        kind = "Uint8Array"
    elif item.dtype == np.float32:
        kind = "Float32Array"
    else:
        kind = "Float64Array" if item.dtype.kind == "f" else "Int32Array"
    return kind, item.astype(TYPES[kind], copy=False)


def _padded(block: bytes) -> bytes:
    return block + bytes(-len(block) % ALIGNMENT)
