"""The exact copies of a design, told from richer symbols that have it as their body."""

from dataclasses import replace

import numpy as np

from symspot.drawing import Drawing
from symspot.geometry.overlap import overlaps
from symspot.search.designs.catalogue import Designs
from symspot.search.designs.grouping import designs
from symspot.search.exact import copies_steps
from symspot.search.match import Match
from symspot.steps import Steps

SAME_PLACE = 0.5  # intersection over union


def design_copies_steps(drawing: Drawing, home: int, design: int, number: int) -> Steps[list[Match]]:
    """On sheet `number`, the copies of a design of the sheet `home`. Near misses come too, for review."""
    found = yield from designs((yield from drawing.open(home)))
    matches = yield from _exact_steps(drawing, found, design, number)
    for richer in found.richer(design):
        rivals = yield from _exact_steps(drawing, found, richer, number)
        fewer = elsewhere(matches, rivals)
        if any(match.status == "match" for match in fewer):
            matches = fewer
    return matches


def elsewhere(matches: list[Match], taken: list[Match]) -> list[Match]:
    """Those of `matches` that do not stand where one of the counted among `taken` does."""
    boxes = [match.box for match in taken if match.status == "match"]
    clashes = set(overlaps([match.box for match in matches], boxes, SAME_PLACE)[0].tolist())
    return [match for index, match in enumerate(matches) if index not in clashes]


def _exact_steps(drawing: Drawing, found: Designs, design: int, number: int) -> Steps[list[Match]]:
    """Kept, because each stroke of a sketch asks for much the same designs again."""
    sheet = yield from drawing.open(number)
    kept: dict[tuple[Designs, int, int], list[Match]] = sheet.derived.setdefault("design_copies", {})
    if (found, design, number) not in kept:
        kept[found, design, number] = yield from copies_steps(sheet, number, found.ink(design))
    return kept[found, design, number]
