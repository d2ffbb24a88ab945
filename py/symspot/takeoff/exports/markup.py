"""Draws a count over its sheet: zones, numbered marks, and a key in a new margin on the right."""

import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from symspot.drawing import BLACK, WHITE, Colour, Pen, Sheet, Text
from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Box
from symspot.geometry.pose import Pose
from symspot.geometry.shapes import Shapes
from symspot.ink.text_boxes import CAPITAL_HEIGHT
from symspot.readers.builder import Builder
from symspot.search.query import Query
from symspot.takeoff.project import Item, Project, SheetId, Zone
from symspot.takeoff.tally import Entry

GREY = (100, 108, 120, 255)
TINT = 44  # the opacity of a mark's fill, of 255
LINES_ON_PAGE = 110  # of the key's text along the page's longer side: 10 points on A3
LARGEST_REFERENCE = 0.7  # of that text's size; beside small marks, a reference is a third of their size

# The key's layout, in sizes of its text.
KEY_WIDTH = 26
MARGIN = 1.5
PICTURE = 2.5  # the side of an item's picture
NAME_INDENT, TYPE_INDENT = 5, 6.6
LINE = 1.4  # from one baseline to the next
LETTERS_ACROSS, LETTERS_INDENTED = 40, 30  # that fit on a line


def markup(project: Project, sheet: SheetId, page: Box, marks: Sequence[tuple[str, Entry]]) -> Sheet:
    """Only what goes over the drawing, on the enlarged page. `marks` are this sheet's, with their references."""
    x0, y0, x1, y1 = page
    size = max(x1 - x0, y1 - y0) / LINES_ON_PAGE
    builder = Builder()
    for zone in project.zones:
        if zone.sheet == sheet:
            _draw_zone(builder, zone, size)
    for item in project.items:
        _draw_marks(builder, item, [(reference, e.mark.box) for reference, e in marks if e.line.item == item.id], size)
    key = _Key(Builder(), complex(x1, y0), size)
    key.write(project, sheet, [entry for _, entry in marks])
    whole = (x0, y0, x1 + KEY_WIDTH * size, max(y1, key.top.imag + size))
    _add(builder, Shapes.of_box((x1, y0, whole[2], whole[3])), Pen(GREY, size / 20, fill=WHITE))
    return overlaid(builder.finish(whole), key.builder.finish(whole))


def overlaid(under: Sheet, over: Sheet) -> Sheet:
    """Both sheets on the page of the upper one, which has no pictures."""
    shapes = Shapes.joined([under.shapes, over.shapes])
    return Sheet(
        shapes.points,
        shapes.path_starts,
        shapes.shape_starts,
        np.concatenate([under.shape_pen, over.shape_pen + len(under.pens)]),
        np.zeros(len(shapes), np.intp),
        under.pens + over.pens,
        [""],
        over.page,
        under.texts + [replace(text, after=text.after + len(under.shape_pen)) for text in over.texts],
        under.pictures,
        ground=under.ground,
    )


def _draw_zone(builder: Builder, zone: Zone, size: float) -> None:
    outline = Shapes.of_polylines([np.array([*zone.outline, zone.outline[0]])])
    _add(builder, outline, Pen(GREY, size / 8, (size, size / 2), (*GREY[:3], TINT) if zone.excluded else None))
    note = " (not counted)" if zone.excluded else _times(zone.multiplier)
    corner = min(zone.outline, key=lambda z: z.real + z.imag)
    builder.add_texts([Text(zone.name + note, corner + size * -0.4j, size, colour=GREY)])


def _draw_marks(builder: Builder, item: Item, marks: list[tuple[str, Box]], largest: float) -> None:
    if not marks:
        return
    colour = _colour(item)
    boxes = np.array([box for _, box in marks])
    size = min(largest * LARGEST_REFERENCE, float(np.median((boxes[:, 2:] - boxes[:, :2]).max(axis=1))) / 3)
    boxes += np.array([-1, -1, 1, 1]) * size / 4
    shapes = Shapes.joined([Shapes.of_box(box) for box in boxes.tolist()])
    _add(builder, shapes, Pen(colour, size / 7, fill=(*colour[:3], TINT)))
    for (reference, _), (x, y, _, _) in zip(marks, boxes.tolist(), strict=True):
        builder.add_texts([Text(reference, complex(x, y - size / 4), size, colour=colour)])


class _Key:
    """Writes from `top` downwards. Distances are in text sizes."""

    def __init__(self, builder: Builder, top: complex, size: float) -> None:
        self.builder, self.top, self.size = builder, top, size

    def write(self, project: Project, sheet: SheetId, entries: list[Entry]) -> None:
        self._skip(1)
        self._lines(project.name, MARGIN)
        name, label = project.names_of(sheet)
        self._lines(name, MARGIN, GREY)
        self._lines(f"Sheet {label}", MARGIN, GREY)
        if times := _times(project.multipliers.get(sheet, 1)):
            self._lines(f"This sheet is counted{times}", MARGIN, GREY)
        self._skip(1)
        self._lines("", 0, GREY, "Marks (quantity)" if any(e.line.multiplier > 1 for e in entries) else "Marks")
        for number, item in enumerate(project.items, 1):
            own = [entry for entry in entries if entry.line.item == item.id]
            if own or not item.is_searched(sheet):
                self._item(number, item, own)

    def _item(self, number: int, item: Item, entries: list[Entry]) -> None:
        self._skip(0.6)
        self._picture(item.examples[0], _colour(item))
        self._skip(0.2)
        self._lines(f"{number} {item.name}", NAME_INDENT, amount=_amount(entries) if entries else "not searched")
        if item.split:
            for variant in sorted({entry.line.variant for entry in entries}):
                self._lines(
                    variant or "Plain", TYPE_INDENT, GREY, _amount([e for e in entries if e.line.variant == variant])
                )
        self._skip(0.9)

    def _picture(self, example: Query, colour: Colour) -> None:
        frame = Shapes.of_box((MARGIN, 0, MARGIN + PICTURE, PICTURE)).moved(Affine(self.size, self.size * 1j, self.top))
        _add(self.builder, frame, Pen(colour, self.size / 10, fill=(*colour[:3], TINT)))
        ink, middle = example.ink, self.top + self.size * complex(MARGIN + PICTURE / 2, PICTURE / 2)
        x0, y0, x1, y1 = ink.box
        scale = 0.75 * PICTURE * self.size / max(x1 - x0, y1 - y0)
        pose = Pose(scale, middle - scale * complex(x0 + x1, y0 + y1) / 2)
        lines = Shapes.of_polylines(list(pose(np.stack([ink.start, ink.end], axis=1))))
        _add(self.builder, lines, Pen(BLACK, self.size / 16))
        if example.text:
            size = self.size * min(1, PICTURE / len(example.text))
            self.builder.add_texts([Text(example.text, middle + 0.5j * CAPITAL_HEIGHT * size, size, anchor="middle")])

    def _lines(self, words: str, indent: float, colour: Colour = BLACK, amount: str = "") -> None:
        right = self.top + self.size * complex(KEY_WIDTH - MARGIN, LINE)
        if amount:
            self.builder.add_texts([Text(amount, right, self.size, anchor="end", colour=colour)])
        letters = LETTERS_INDENTED - len(amount) if indent > MARGIN else LETTERS_ACROSS
        for line in _wrapped(words, letters):
            self._skip(LINE)
            self.builder.add_texts([Text(line, self.top + indent * self.size, self.size, colour=colour)])

    def _skip(self, distance: float) -> None:
        self.top += 1j * distance * self.size


def _wrapped(words: str, letters: int) -> list[str]:
    """Lines of about so many Latin letters. A Chinese, Japanese or Korean one is twice as wide."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in words)
    return textwrap.wrap(words, letters * len(words) // (len(words) + wide)) if words else [""]


def _amount(entries: list[Entry]) -> str:
    quantity = sum(entry.line.multiplier for entry in entries)
    return f"{len(entries)} ({quantity})" if quantity != len(entries) else str(quantity)


def _times(multiplier: int) -> str:
    return f" \N{MULTIPLICATION SIGN} {multiplier}" if multiplier > 1 else ""


def _colour(item: Item) -> Colour:
    red, green, blue = bytes.fromhex(item.colour[1:])
    return red, green, blue, 255


def _add(builder: Builder, shapes: Shapes, pen: Pen) -> None:
    builder.add(shapes, builder.pen(pen), builder.layer(""))
