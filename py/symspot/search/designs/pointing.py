"""The symbol under a click."""

import numpy as np

from symspot.drawing import Sheet
from symspot.geometry.arrays import Bools, Ints, among
from symspot.geometry.hull import Hull
from symspot.ink.segments import Ink
from symspot.search.designs.catalogue import Designs
from symspot.search.designs.choosing import usefulness
from symspot.search.designs.grouping import designs
from symspot.steps import Steps

ASSEMBLED = 0.5  # a place with this share of its ink in useful symbols is a group of them, like a table with chairs
TRIED = 60  # places around the click, at most
WHOLENESS_POWER = 4  # a place a tenth less whole must have half as much ink again to come first
WHOLE = 0.7  # see `Designs.wholeness`


def pointed_steps(sheet: Sheet, point: complex, reach: float) -> Steps[Ink | None]:
    """The ink of the smallest whole symbol whose outline holds a point, give or take `reach`."""
    found, useful = (yield from designs(sheet)), (yield from usefulness(sheet))
    places = found.places
    is_useful = np.isin(np.arange(len(found)), list(useful))
    may_do = (is_useful | ((found.wholeness > WHOLE) & ~found.is_scrap & ~found.is_wired)) & ~found.is_setting
    near = np.flatnonzero((np.abs(places.moments.centre - point) < places.reach + reach) & may_do[places.design])
    for place in _likeliest_first(found, near, is_useful)[:TRIED]:
        ink = places.ink(place)
        if Hull.of(np.append(ink.start, ink.end) - point).depth(np.zeros(1, complex))[0] >= -reach:
            return ink
    return None


def _likeliest_first(found: Designs, near: Ints, is_useful: Bools) -> Ints:
    """Useful symbols come first, then other shapes, then groups of symbols, and last a detail such as a drain.

    Each kind goes by size. Of other shapes within a factor of two, the fullest comes first.
    """
    places, design = found.places, found.places.design[near]
    is_other, length = ~is_useful[design], places.moments.length[near]
    in_symbols = np.bincount(places.members[is_useful[places.design][places.owners]], minlength=len(places.pieces)) > 0
    is_group = is_other & (places[near].total(in_symbols * places.pieces.moments.length) > ASSEMBLED * length)
    enclosed = found.links.small[found.links.close & ~found.links.touch]
    is_detail = is_other & found.is_plain[design] & among(places.members[places.starts[near]], enclosed)
    size = np.where(is_other, np.floor(np.log2(places.reach[near])), places.reach[near])
    fullness = length * found.wholeness[design] ** WHOLENESS_POWER
    return near[np.lexsort((-fullness, size, is_group, is_other, is_detail))]
