"""The symbol under a click."""

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.hull import Hull
from symspot.ink.segments import Ink
from symspot.search.designs.choosing import usefulness
from symspot.search.designs.grouping import designs
from symspot.steps import Steps

TRIED = 60  # places around the click


def pointed_steps(sheet: Sheet, point: complex, reach: float) -> Steps[Ink | None]:
    """The ink of the smallest whole symbol whose outline holds a point, give or take `reach`."""
    found, useful = (yield from designs(sheet)), (yield from usefulness(sheet))
    places = found.places
    near = np.flatnonzero(np.abs(places.moments.centre - point) < places.reach + reach)
    whole = np.isin(places.design[near], list(useful))
    order = np.lexsort((np.where(whole, places.reach[near], -found.wholeness[places.design[near]]), ~whole))
    for place in near[order[:TRIED]]:
        ink = places.pieces.ink_of(places[np.array([place])].members)
        if Hull.of(np.append(ink.start, ink.end) - point).depth(np.zeros(1, complex))[0] >= -reach:
            return ink
    return None
