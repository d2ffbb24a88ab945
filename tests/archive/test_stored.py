import dataclasses
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from symspot import Error, read, stored
from symspot.drawing import Pen, Picture, Sheet, Text

SHEET = Sheet(
    np.array([0, 1 + 2j, 0.1 - 1e9j]),
    np.array([0, 3]),
    np.array([0, 1]),
    np.array([1]),
    np.array([0]),
    [Pen(), Pen(None, 0.5, (2.0, 1.0), (1, 2, 3, 4), even_odd=True)],
    ["Façade"],
    (0.0, 0.0, 9.0, 9.0),
    [Text("<b>", 1 + 1j, 2.0, anchor="end")],
    [Picture(b"\x89PNG", 0, 5, 5j)],
    y_up=True,
    grain=0.25,
    skipped=Counter({"damaged images": 2}),
)


def test_a_sheet_comes_back_whole_and_opens_as_a_drawing():
    sheet = read(stored.pack_sheet(SHEET), "stored").sheets[0]
    for field in dataclasses.fields(Sheet):
        before, after = getattr(SHEET, field.name), getattr(sheet, field.name)
        assert type(after) is type(before)
        assert np.array_equal(after, before) if isinstance(before, np.ndarray) else after == before


def test_a_newer_version_is_refused():
    with pytest.raises(Error, match="newer symspot"):
        stored.unpack_sheet(stored.pack_sheet(SHEET).replace(b"sheet 2", b"sheet 3", 1))


@given(st.floats(0, 1), st.integers(1, 255))
def test_damage_is_refused_or_harmless(where, flipped):
    data = bytearray(stored.pack_sheet(SHEET))
    data[int(where * (len(data) - 1))] ^= flipped
    try:
        sheet = stored.unpack_sheet(bytes(data))
    except Error:
        return
    assert np.array_equal(sheet.points, SHEET.points)
    assert sheet.texts == SHEET.texts


def test_a_sheet_of_version_1_opens():
    sheet = stored.unpack_sheet((Path(__file__).parent / "sheet-version-1.bin").read_bytes())
    assert np.array_equal(sheet.points, SHEET.points)
    assert (sheet.pens, sheet.texts, sheet.pictures, sheet.masks) == (SHEET.pens, SHEET.texts, SHEET.pictures, [])
