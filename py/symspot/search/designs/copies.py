"""The exact copies of one of a sheet's designs."""

from collections.abc import Sequence
from dataclasses import replace

from symspot.drawing import Drawing
from symspot.geometry.arrays import Bools
from symspot.geometry.overlap import overlaps
from symspot.search.designs.catalogue import Designs
from symspot.search.designs.chance import is_chance, is_pattern
from symspot.search.designs.grouping import designs
from symspot.search.designs.richer import is_richer
from symspot.search.exact.search import OWN_SIZE, USUAL_SIZES, Sizes, copies_steps
from symspot.search.match import Match, counted
from symspot.steps import Steps

SIMPLE_BODY = 20  # in detail: only a body with no more is shared by several symbols
RICHER = "It has a bubble or a second curve."
CHANCE = "Its lines run on into others."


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
        if matches and found.detail[design] <= SIMPLE_BODY:
            matches = _sifted(found, design, (yield from designs(sheet)), matches)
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
    return bool(len(overlaps([match.box for match in taken if match.sheet == home], [box], least)[0]))


def _sifted(home: Designs, design: int, there: Designs, matches: list[Match]) -> list[Match]:
    """Doubt the matches of a simple design that are part of something else. `there` is the grouping of their sheet."""
    if home.is_plain[design] and home.examples.is_straight[design]:
        matches = _doubted(matches, is_chance(home, design, there, matches), CHANCE)
        if home.traits.parts[design] > 1 and is_pattern(counted(matches)):
            return []
    plainest = _doubted(matches, is_richer(there.places.pieces, matches), RICHER)
    return plainest if counted(plainest) or there is not home else matches


def _doubted(matches: list[Match], which: Bools, doubt: str) -> list[Match]:
    return [
        replace(match, status="review", score=match.score / 2, doubt=doubt) if doubted else match
        for match, doubted in zip(matches, which, strict=True)
    ]
