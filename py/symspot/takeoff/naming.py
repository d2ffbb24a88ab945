"""Suggests an item's name: its description in a legend, or else what the library calls it."""

import re
from collections.abc import Sequence

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.arrays import Box
from symspot.ink.segments import Ink
from symspot.ink.text_boxes import text_boxes
from symspot.library.library import Library

DESCRIPTION = re.compile(r"[^_]*[^\W\d_]{4}[^_]*")  # has a word, unlike R12 and GND, and is no name like SPI_MOSI
WIDEST_GAP = 8  # text heights between a legend's symbol and its description
TALLEST_SYMBOL = 8  # text heights: a legend's rows are not much taller than their text
LEVEL = 0.01  # radians: a legend is not written at a slant
LEAST_ROWS = 3  # different descriptions that begin at the same x and lie close make a legend
LEAST_PITCH = 0.5  # symbol heights from one row to the next: the lines of a note lie closer
FARTHEST_ROW = 15  # text heights between the descriptions of one legend's neighbouring rows, twice over


def suggest(sheet: Sheet, boxes: Sequence[Box], ink: Ink) -> str:
    """For a symbol with this ink that stands in these boxes of the sheet. Empty if nothing is known."""
    name = legend_name(sheet, boxes) or Library.standard().suggest(ink)
    return name[:1].upper() + name[1:]


def legend_name(sheet: Sheet, boxes: Sequence[Box]) -> str:
    """A legend lists a symbol once, so words beside several copies are only their labels."""
    wordy = [n for n, text in enumerate(sheet.texts) if DESCRIPTION.fullmatch(text.string) and abs(text.angle) < LEVEL]
    if not wordy:
        return ""
    left, top, _, bottom = text_boxes([sheet.texts[n] for n in wordy]).T
    height, level = bottom - top, (top + bottom) / 2
    names = set()
    for _, y0, x1, y1 in boxes:
        in_row = abs(level - (y0 + y1) / 2) <= np.maximum((y1 - y0) / 2, height)
        in_row &= y1 - y0 <= TALLEST_SYMBOL * height
        beside = np.flatnonzero(in_row & (left >= x1) & (left - x1 <= WIDEST_GAP * height))
        if len(beside):
            text = beside[left[beside].argmin()]
            column = (abs(left - left[text]) <= height[text] / 4) & (abs(level - level[text]) <= FARTHEST_ROW * height)
            column &= abs(level - level[text]) >= LEAST_PITCH * (y1 - y0)
            if len({sheet.texts[wordy[row]].string for row in [text, *np.flatnonzero(column)]}) >= LEAST_ROWS:
                names.add(" ".join(sheet.texts[wordy[text]].string.split()))
    return names.pop() if len(names) == 1 else ""
