"""The exact copies of a design."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from symspot.drawing import Drawing
from symspot.geometry.overlap import overlaps
from symspot.search.designs.grouping import designs
from symspot.search.designs.richer import is_richer
from symspot.search.exact import OWN_SIZE, USUAL_SIZES, Sizes, copies_steps
from symspot.search.match import Match, counted
from symspot.steps import Steps

SPILL = 0.04  # of a box's size: grown by this, boxes that share an edge overlap
BODY = 20  # in detail: only a simple body is shared by several symbols
RICHER = "It has a bubble or a second curve."


def design_copies_steps(
    drawing: Drawing, home: int, design: int, number: int, sizes: Sizes = USUAL_SIZES
) -> Steps[list[Match]]:
    """On sheet `number`, the copies of a design of the sheet `home`. Near misses come too, for review."""
    found = yield from designs((yield from drawing.open(home)))
    sheet = yield from drawing.open(number)
    sizes = OWN_SIZE if found.is_plain[design] else sizes
    kept = sheet.derived.setdefault("design_copies", {})  # each stroke of a sketch asks for much the same again
    asked = (found, design, number, sizes)
    if asked not in kept:
        matches = yield from copies_steps(sheet, number, found.ink(design), sizes)
        if found.is_plain[design] and found.traits.parts[design] > 1 and _is_pattern(matches):
            matches = []
        if matches and found.detail[design] <= BODY:
            richer = is_richer((yield from designs(sheet)).places.pieces, matches)
            plain = [_doubted(match) if more else match for match, more in zip(matches, richer, strict=True)]
            matches = plain if counted(plain) or number != home else matches
        kept[asked] = matches
    return list(kept[asked])


def everywhere_steps(
    drawing: Drawing, home: int, design: int, numbers: Sequence[int], sizes: Sizes = USUAL_SIZES
) -> Steps[list[Match]]:
    """The same on several sheets. All the matches share one model."""
    matches: list[Match] = []
    for number in numbers:
        more = yield from design_copies_steps(drawing, home, design, number, sizes)
        matches += [replace(match, model=matches[0].model) for match in more] if matches else more
    return matches


def is_among(drawing: Drawing, home: int, design: int, taken: list[Match], least: float) -> Steps[bool]:
    """Whether the example of a design stands where one of `taken` does, so that it is not worth a search."""
    sheet = yield from drawing.open(home)
    box = sheet.flip((yield from designs(sheet)).ink(design).box)
    return bool(len(overlaps([box], [match.box for match in taken if match.sheet == home], least)[0]))


def _doubted(match: Match) -> Match:
    return replace(match, status="review", score=match.score / 2, doubt=RICHER)


def _is_pattern(matches: list[Match]) -> bool:
    """Whether most copies of a few separate lines share some with the next, as in stairs or the pins of a chip."""
    boxes = np.array([match.box for match in matches]).reshape(-1, 4)
    boxes += SPILL * (boxes[:, 2:] - boxes[:, :2]).max(axis=1, keepdims=True) * np.array([-1, -1, 1, 1])
    one, other = overlaps(boxes.tolist(), boxes.tolist(), SPILL / 2)
    return len(np.unique(one[one != other])) > len(matches) / 2
