"""Naming all that stands on a sheet."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from symspot.drawing import Drawing, Sheet
from symspot.errors import Error
from symspot.geometry.overlap import overlaps
from symspot.library.alike import namer_steps
from symspot.library.design import Design
from symspot.library.library import Library
from symspot.library.likeness import is_simple
from symspot.library.rivalry import Claims, strongest_first
from symspot.search.by_signature import laid_upright, regions_of, voted_steps
from symspot.search.exact import copies_steps
from symspot.search.find import Method, find_steps
from symspot.search.match import Match
from symspot.search.results import Matches
from symspot.signatures.voting import peaks
from symspot.steps import Progress, Steps, drain, retold

SAME_PLACE = 0.3  # intersection over union
COPY_DISTANCE = 2.0  # between signatures: a model's exact copy is nearly always within this
TURNED = 1.45  # turning a symbol changes the diagonal of its box by no more than this


def spot(
    drawing: Drawing, library: Library | None = None, sheets: Sequence[int] | None = None, method: Method = "verified"
) -> Matches:
    """Every symbol of the library, or of the standard one, that stands in the drawing. Each match has a `name`."""
    return Matches(drain(spot_steps(drawing, library, sheets, method)), drawing)


def spot_steps(
    drawing: Drawing, library: Library | None = None, sheets: Sequence[int] | None = None, method: Method = "verified"
) -> Steps[list[Match]]:
    return _steps(drawing, Library.standard() if library is None else library, None, sheets, method)


def named_steps(
    drawing: Drawing, library: Library, name: str, sheets: Sequence[int] | None = None, method: Method = "verified"
) -> Steps[list[Match]]:
    """Every design of one name. The other names still compete, so a NAND gate is no AND gate."""
    library.queries(name)  # refuses a name that it does not have
    return _steps(drawing, library, name, sheets, method)


def _steps(
    drawing: Drawing, library: Library, name: str | None, sheets: Sequence[int] | None, method: Method
) -> Steps[list[Match]]:
    if not library:
        raise Error("The library is empty.")
    found: list[Match] = []
    for number in range(len(drawing.labels)) if sheets is None else sheets:
        sheet = yield from drawing.open(number)
        if method == "signature":
            inks, names = zip(*((design.ink, design.name) for design in library.designs), strict=True)
            found += yield from voted_steps(sheet, number, inks, names, library.models)
        else:
            found += yield from _verified_steps(drawing, number, library, name)
    return sorted((match for match in found if name in (None, match.name)), key=lambda match: -match.score)


def _verified_steps(drawing: Drawing, number: int, library: Library, name: str | None) -> Steps[list[Match]]:
    """The surest evidence claims its ink first: copies of the user's symbols, then likenesses, then near misses."""
    claims, sheet = Claims(), (yield from drawing.open(number))
    own = yield from _own_steps(drawing, number, library, claims)
    claims.enter(strongest_first([match for match in own if match.status == "match"]))
    namer = yield from namer_steps(drawing, number, library, claims)
    if namer:
        yield from namer.count_steps(name)
    claims.enter(strongest_first((yield from _proposed_steps(sheet, number, library, claims, name))))
    claims.enter(strongest_first([match for match in own if match.status != "match"]))
    if namer:
        yield from namer.offer_steps(name)
    return claims.winners


def _own_steps(drawing: Drawing, number: int, library: Library, claims: Claims) -> Steps[list[Match]]:
    """Every literal design is searched for, however unlikely: signatures miss a symbol that is merged into a wall."""
    literal, found = [design for design in library.designs if design.literal], []
    for done, design in enumerate(literal):
        search = _told(find_steps(drawing, design.query, [number]), done / len(literal))
        found += _named((yield from search), design, claims)
    return found


def _told(search: Steps[list[Match]], done: float) -> Steps[list[Match]]:
    """Without its early matches, which have no name yet and may still lose their place."""
    return retold(search, lambda _: Progress("Looking for your symbols", done))


def _proposed_steps(
    sheet: Sheet, number: int, library: Library, claims: Claims, name: str | None
) -> Steps[list[Match]]:
    """Where ink is still without a name, signatures propose a design and its size, and the exact search decides."""
    probable = peaks((yield from regions_of(sheet)), library.models, np.arange(len(library)))
    probable = [peak for peak in probable if peak.distance < COPY_DISTANCE]
    named = overlaps([peak.box for peak in probable], [sheet.flip(match.box) for match in claims.winners], SAME_PLACE)
    boxes = {probable[n].model: probable[n].box for n in np.setdiff1d(np.arange(len(probable)), named[0])[::-1]}
    found = []
    for index, box in boxes.items():
        design = library.designs[index]
        if name in (None, design.name) and design.standard and not is_simple(design.ink):
            size = laid_upright(design.ink.box, box).scale
            copies = yield from copies_steps(sheet, number, design.ink, (size / TURNED, size * TURNED))
            found += _named([match for match in copies if match.status == "match"], design, claims)
    return found


def _named(copies: list[Match], design: Design, claims: Claims) -> list[Match]:
    return [replace(match, name=design.name, design=claims.number(design, match.design)) for match in copies]
