"""The exact copies of a library's designs on a sheet."""

from dataclasses import replace

import numpy as np

from symspot.drawing import Drawing, Sheet
from symspot.geometry.overlap import overlaps
from symspot.library.claims import Claims
from symspot.library.design import Design
from symspot.library.library import Library
from symspot.search.by_signature import laid_upright, regions_of
from symspot.search.exact.search import Sizes, copies_steps
from symspot.search.find import find_steps
from symspot.search.match import Match, counted
from symspot.search.query import Query
from symspot.signatures.signature import nodes_of
from symspot.signatures.voting import peaks
from symspot.steps import Progress, Steps, retold

SAME_PLACE = 0.3  # intersection over union: a region that overlaps a named symbol so much is that symbol
COPY_DISTANCE = 2.0  # between signatures: a model's exact copy is nearly always within this
LEAST_NODES = 3  # lines and arcs: with fewer, a design may be a letter
TURNED = 1.45  # turning a symbol changes the diagonal of its box by no more than this


def own_steps(drawing: Drawing, number: int, library: Library, claims: Claims) -> Steps[list[Match]]:
    """Every literal design is searched for, however unlikely: signatures miss a symbol that is merged into a wall."""
    literal, found = [design for design in library.designs if design.literal], []
    for done, design in enumerate(literal):
        progress = Progress("Looking for your symbols", done / len(literal))
        copies = yield from _found_steps(drawing, number, design.query, progress)
        if design.query.kind == "box" and not counted(copies):  # it may come from a drawing in other units
            copies = yield from _found_steps(drawing, number, replace(design.query, kind="symbol"), progress)
        found += _named(copies, design, claims)
    return found


def standard_steps(sheet: Sheet, number: int, library: Library, claims: Claims, name: str | None) -> Steps[list[Match]]:
    """The designs of one name at any size, or else those that signatures propose. Simple ones would be everywhere."""
    if name is None:
        wanted = yield from _proposed_steps(sheet, library, claims)
    else:
        wanted = {design: None for design in library.designs if design.name == name}
    found = []
    for design, sizes in wanted.items():
        if design.standard and not design.simple:
            found += _named(counted((yield from copies_steps(sheet, number, design.ink, sizes))), design, claims)
    return found


def _proposed_steps(sheet: Sheet, library: Library, claims: Claims) -> Steps[dict[Design, Sizes]]:
    """The designs, with their sizes, that are probable where ink is still without a name."""
    probable = peaks((yield from regions_of(sheet)), library.models, np.arange(len(library)), COPY_DISTANCE)
    named = overlaps([peak.box for peak in probable], [sheet.flip(match.box) for match in claims.winners], SAME_PLACE)
    proposed: dict[Design, Sizes] = {}
    for peak in (probable[n] for n in np.setdiff1d(np.arange(len(probable)), named[0])):
        design = library.designs[peak.model]
        if peak.distance < COPY_DISTANCE and len(nodes_of(design.ink)) >= LEAST_NODES:
            size = laid_upright(design.ink.box, peak.box).scale
            proposed.setdefault(design, (size / TURNED, size * TURNED))
    return proposed


def _found_steps(drawing: Drawing, number: int, query: Query, progress: Progress) -> Steps[list[Match]]:
    """A search without its early matches, which have no name yet and may still lose their place."""
    return retold(find_steps(drawing, query, [number]), lambda _: progress)


def _named(copies: list[Match], design: Design, claims: Claims) -> list[Match]:
    return [replace(match, name=design.name, design=claims.number(design, match.design)) for match in copies]
