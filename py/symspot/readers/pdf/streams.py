"""Finds streams that unpack to too much, before pdfium takes the memory for them."""

import re
import zlib

from symspot.readers import limits

_STREAM = re.compile(rb"stream\r?\n(?=\x78)")  # and the first byte of a zlib header
DENSEST = 1032  # how much deflate can pack into one byte
PIECE = 16_000  # packed bytes that are unpacked at once
LONGEST_KEYS = 2000  # bytes of a stream's dictionary


def check_unpacked_sizes(data: bytes) -> None:
    """Images have a limit of their own. A stream is unpacked only while it keeps on course for the limit."""
    most = limits.UNPACKED_SIZE.most * limits.MEGABYTE
    end = 0
    while found := _STREAM.search(data, end):
        start = found.end()
        end = data.find(b"endstream", start) % (len(data) + 1)
        keys = data[max(start - LONGEST_KEYS, 0) : start].rpartition(b" obj")[2]
        if (end - start) * DENSEST < most or re.search(rb"/Subtype\s*/Image", keys):
            continue
        unpacker, size = zlib.decompressobj(), 0
        for at in range(start, end, PIECE):
            try:
                size += len(unpacker.decompress(data[at : at + PIECE]))
            except zlib.error:
                break
            limits.UNPACKED_SIZE.check(size / limits.MEGABYTE)
            if size / (at + PIECE - start) * (end - start) < most / 2:
                break
