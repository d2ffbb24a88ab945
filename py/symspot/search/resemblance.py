"""The designs of a sheet that resemble some ink, best first."""

from dataclasses import replace

import numpy as np

from symspot.ink.segments import Ink
from symspot.search.designs import Designs
from symspot.search.designs.nesting import whole_of
from symspot.search.soft.compare import Likeness, compare, shortlist
from symspot.search.soft.leads import trimmed
from symspot.search.soft.meaning import Meaning
from symspot.search.soft.shapes import Shapes

SHORTLIST = 50  # designs that the descriptor passes on, each then tried with and without leads
FITS = 30  # of those forms get the full comparison
KEPT = 12  # designs, as many as a gallery can show
# What is added to a distance for a design that is less likely to be the one meant:
BROKEN = 0.06  # for each factor of e by which it is less whole
RARE = 0.04  # met once, and less for more copies
PARTIAL = 0.1  # only a part of it is alike
SHORTENED = 0.1  # for all of its ink, or of the sketch's, that had to be cut off as leads
LEAST_WHOLE = 0.01  # keeps the log of the wholeness finite


def ranked(ink: Ink, found: Designs) -> list[Likeness]:
    """A part that resembles the ink stands for its whole symbol, since people leave out details."""
    if not len(found):
        return []
    alike = _compared(ink, found)
    if short := trimmed(ink):
        cut = SHORTENED * (1 - short.lengths.sum() / ink.lengths.sum())
        alike += [replace(like, distance=like.distance + cut) for like in _compared(short, found)]
    length = found.examples.moments.length
    doubt = -BROKEN * np.log(found.wholeness + LEAST_WHOLE) + RARE / found.counts
    wholes = []
    for like in _best_of_each(alike)[:KEPT]:
        whole = whole_of(found, like.index)
        distance = like.distance + doubt[whole] + PARTIAL * (1 - length[like.index] / length[whole])
        wholes.append(replace(like, index=whole, distance=float(distance)))
    return _best_of_each(wholes)


def _compared(ink: Ink, found: Designs) -> list[Likeness]:
    """Each listed design is compared as drawn, and with short leads."""
    may_be_meant = np.flatnonzero(~(found.is_wired | found.is_scrap | found.is_setting))
    listed = shortlist(ink, found.shapes, SHORTLIST, may_be_meant).tolist()
    forms = [(design, form) for design in listed for form in (found.ink(design), found.wired(design)) if form]
    meaning, alike = Meaning(ink), []
    for like in map(meaning.forgiven, compare(ink, Shapes.of([form for _, form in forms]), fits=FITS)):
        design, form = forms[like.index]
        cut = max(1 - form.lengths.sum() / found.examples.moments.length[design], 0)
        alike.append(replace(like, index=design, distance=like.distance + SHORTENED * cut))
    return alike


def _best_of_each(alike: list[Likeness]) -> list[Likeness]:
    best: dict[int, Likeness] = {}
    for like in sorted(alike, key=lambda like: like.distance):
        best.setdefault(like.index, like)
    return list(best.values())
