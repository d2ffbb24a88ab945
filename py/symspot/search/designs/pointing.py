"""The symbol under a click."""

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.arrays import among
from symspot.geometry.hull import Hull
from symspot.ink.segments import Ink
from symspot.search.designs.choosing import usefulness
from symspot.search.designs.grouping import designs
from symspot.steps import Steps

TRIED = 60  # places around the click, at most
WHOLENESS_POWER = 4  # a place a tenth less whole must have half as much ink again to come first
WHOLE = 0.7  # see `Designs.wholeness`


def pointed_steps(sheet: Sheet, point: complex, reach: float) -> Steps[Ink | None]:
    """The ink of the smallest whole symbol whose outline holds a point, give or take `reach`."""
    found, useful = (yield from designs(sheet)), (yield from usefulness(sheet))
    places = found.places
    near = np.flatnonzero(np.abs(places.moments.centre - point) < places.reach + reach)
    near = near[~found.is_setting[places.design[near]]]
    design = places.design[near]
    is_chosen = np.isin(design, list(useful))
    may_do = is_chosen | ((found.wholeness > WHOLE) & ~found.is_scrap & ~found.is_wired)[design]
    enclosed = found.links.small[found.links.close & ~found.links.touch]
    is_detail = ~is_chosen & found.is_plain[design] & among(places.members[places.starts[near]], enclosed)
    # Chosen symbols come first, and a detail such as a basin's drain last.
    # Of the others, the fullest comes first among those of about one size.
    size = np.where(is_chosen, places.reach[near], np.floor(np.log2(places.reach[near])))
    fullness = places.moments.length[near] * found.wholeness[design] ** WHOLENESS_POWER
    order = np.lexsort((-fullness, size, ~is_chosen, is_detail))
    order = order[may_do[order]]
    for place in near[order[:TRIED]]:
        ink = places.ink(place)
        if Hull.of(np.append(ink.start, ink.end) - point).depth(np.zeros(1, complex))[0] >= -reach:
            return ink
    return None
