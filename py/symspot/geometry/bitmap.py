"""Morphology on one bit a pixel. A word holds 64 pixels of a row, so a whole sheet is a few hundred thousand words.

Shifts wrap around, so a bitmap needs a blank margin.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from symspot.geometry.arrays import Bools, Ints

Bitmap: TypeAlias = NDArray[np.uint64]  # (height, words), with the leftmost pixel in the lowest bit
WORD = 64  # pixels


def packed(mask: Bools, margin: int) -> Bitmap:
    """The mask inside a blank margin of at least `margin` pixels, a multiple of 8."""
    rows = np.packbits(mask, axis=1, bitorder="little")
    left = margin // 8
    right = left + -(rows.shape[1] + 2 * left) % 8
    return np.ascontiguousarray(np.pad(rows, ((margin, margin), (left, right)))).view(np.uint64)


def unpacked(bits: Bitmap) -> Bools:
    return np.unpackbits(bits.view(np.uint8), axis=1, bitorder="little").view(np.bool_)


def set_pixels(bits: Bitmap | NDArray[np.uint8]) -> Ints:
    """The flat index of each set pixel, in order."""
    octets = bits.view(np.uint8).ravel()
    used = np.flatnonzero(octets != 0)
    found = np.flatnonzero(np.unpackbits(octets[used], bitorder="little").view(np.bool_))
    pixels: Ints = used[found >> 3] * 8 + (found & 7)
    return pixels


def are_set(bits: Bitmap, pixels: Ints) -> Bools:
    """Whether the pixels at these flat indices are set."""
    found: Bools = (bits.view(np.uint8).ravel()[pixels >> 3] >> (pixels & 7).astype(np.uint8) & 1).view(np.bool_)
    return found


def set_all(bits: Bitmap, pixels: Ints) -> None:
    octets, place = bits.view(np.uint8).ravel(), pixels & 7
    for bit in range(8):  # an octet that is named twice keeps only one change, so each must be the same
        octets[pixels[np.flatnonzero(place == bit)] >> 3] |= 1 << bit


def _west(bits: Bitmap) -> Bitmap:
    """Each pixel's neighbour to the west."""
    return bits << np.uint64(1) | np.roll(bits, 1) >> np.uint64(63)


def _east(bits: Bitmap) -> Bitmap:
    return bits >> np.uint64(1) | np.roll(bits, -1) << np.uint64(63)


def _north(bits: Bitmap) -> Bitmap:
    return np.roll(bits, 1, axis=0)


def _south(bits: Bitmap) -> Bitmap:
    return np.roll(bits, -1, axis=0)


def grown(bits: Bitmap, radius: int) -> Bitmap:
    """Dilated by an octagon, which is near enough to a disc."""
    for step in range(radius):
        wide = bits | _west(bits) | _east(bits)
        tall = wide if step % 2 else bits
        bits = wide | _north(tall) | _south(tall)
    return bits


def shrunk(bits: Bitmap, radius: int) -> Bitmap:
    return ~grown(~bits, radius)


def long_runs(bits: Bitmap, length: int) -> Bitmap:
    """The pixels from which a path of set pixels leads on for `length` columns, or for as many rows."""
    across = down = bits
    for _ in range(length - 1):
        across, down = _east(across), _south(down)
        across = bits & (across | _north(across) | _south(across))
        down = bits & (down | _west(down) | _east(down))
    return across | down


def _two_or_more(a: Bitmap, b: Bitmap, c: Bitmap, d: Bitmap) -> Bitmap:
    return np.bitwise_or(a & b | c & d, (a | b) & (c | d))


def mended(bits: Bitmap) -> Bitmap:
    """Without lone pixels, and with pinholes and notches filled."""
    west, east, north, south = _west(bits), _east(bits), _north(bits), _south(bits)
    row = bits | west | east
    return bits & (west | east | _north(row) | _south(row)) | ~_two_or_more(~west, ~east, ~north, ~south)


def _peeled(bits: Bitmap, second: bool) -> Bitmap:
    """One of the two half steps of thinning: Guo and Hall (1989), algorithm A1."""
    w, e = _west(bits), _east(bits)
    n, s, nw, ne, sw, se = _north(bits), _south(bits), _north(w), _north(e), _south(w), _south(e)
    before = (nw | n, ne | e, se | s, sw | w)
    after = (n | ne, e | se, s | sw, w | nw)
    crossings = (~w & before[0], ~n & before[1], ~e & before[2], ~s & before[3])
    simple = (crossings[0] | crossings[1] | crossings[2] | crossings[3]) & ~_two_or_more(*crossings)
    no_end = _two_or_more(*before) & _two_or_more(*after)
    enclosed = before[0] & before[1] & before[2] & before[3] & after[0] & after[1] & after[2] & after[3]
    sheltered = (after[0] | ~se) & e if second else (after[2] | ~nw) & w
    kept: Bitmap = bits & (enclosed | sheltered | ~(simple & no_end))
    return kept


def thinner(bits: Bitmap) -> Bitmap:
    """Less one pixel on each side, wherever that breaks no line and shortens none."""
    return _peeled(_peeled(bits, second=False), second=True)
