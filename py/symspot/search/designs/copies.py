"""The exact copies of a design, told from richer symbols that have it as their body."""

from symspot.drawing import Drawing
from symspot.geometry.overlap import overlaps
from symspot.search.designs.grouping import designs
from symspot.search.designs.richer import is_richer
from symspot.search.exact import USUAL_SIZES, Sizes, copies_steps
from symspot.search.match import Match
from symspot.steps import Steps

SAME_PLACE = 0.5  # intersection over union
PLAIN = 20  # see `Pieces.detail`: only a plain body is shared by several symbols


def design_copies_steps(drawing: Drawing, home: int, design: int, number: int, sizes: Sizes = USUAL_SIZES) -> Steps[list[Match]]:
    """On sheet `number`, the copies of a design of the sheet `home`. Near misses come too, for review."""
    found = yield from designs((yield from drawing.open(home)))
    sheet = yield from drawing.open(number)
    kept = sheet.derived.setdefault("design_copies", {})  # each stroke of a sketch asks for much the same again
    if (found, design, number, sizes) not in kept:
        matches = yield from copies_steps(sheet, number, found.ink(design), sizes)
        if matches and found.detail[design] <= PLAIN:
            richer = is_richer((yield from designs(sheet)).places.pieces, matches)
            plain = [match for match, more in zip(matches, richer, strict=True) if not more]
            matches = plain if any(match.status == "match" for match in plain) else matches
        kept[found, design, number, sizes] = matches
    return list(kept[found, design, number, sizes])


def elsewhere(matches: list[Match], taken: list[Match]) -> list[Match]:
    """Those of `matches` that do not stand where one of the counted among `taken` does."""
    boxes = [match.box for match in taken if match.status == "match"]
    clashes = set(overlaps([match.box for match in matches], boxes, SAME_PLACE)[0].tolist())
    return [match for index, match in enumerate(matches) if index not in clashes]
