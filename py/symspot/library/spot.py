"""Naming all that stands on a sheet."""

from collections.abc import Sequence
from dataclasses import replace

from symspot.drawing import Drawing
from symspot.errors import Error
from symspot.library.claims import Claims, strongest_first
from symspot.library.copies import own_steps, standard_steps
from symspot.library.library import Library
from symspot.library.namer import Namer
from symspot.library.screen import screen_steps
from symspot.search.by_signature import voted_steps
from symspot.search.designs import designs
from symspot.search.find import Method, check_method, find_steps
from symspot.search.match import Match, counted
from symspot.search.results import Matches
from symspot.steps import Steps, drain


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
    sketches = [query for query in library.queries(name) if query.kind == "sketch"]
    found = yield from _steps(drawing, library, name, sheets, method)
    if sketches and not counted(found):  # a rough sketch names nothing unasked, but asked for, it is a sketch search
        return [replace(match, name=name) for match in (yield from find_steps(drawing, sketches[0], sheets, method))]
    return found


def _steps(
    drawing: Drawing, library: Library, name: str | None, sheets: Sequence[int] | None, method: Method
) -> Steps[list[Match]]:
    if not library:
        raise Error("The library is empty.")
    check_method(method)
    found: list[Match] = []
    for number in drawing.distinct() if sheets is None else sheets:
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
    own = yield from own_steps(drawing, number, library, claims)
    settled = len(claims.enter(strongest_first(counted(own))))
    namer = None
    if drawn := (yield from designs(sheet)):
        namer = Namer(drawing, number, (yield from screen_steps(drawn, library.forms, name)), claims, name)
        yield from namer.count_steps()
    if copies := (yield from standard_steps(sheet, number, library, claims, name)):
        claims.enter(strongest_first(claims.reopened(settled) + copies))
    claims.enter(strongest_first([match for match in own if match.status != "match"]))
    if namer:
        yield from namer.offer_steps()
    return claims.winners
