"""The designs of a sheet that resemble some ink, best first."""

from dataclasses import replace

import numpy as np

from symspot.geometry.lines import distance_to_segments
from symspot.ink.segments import Ink
from symspot.search.designs import Designs
from symspot.search.soft.compare import Likeness, compare, shortlist
from symspot.search.soft.elastic import P
from symspot.search.soft.leads import trimmed, with_stubs
from symspot.search.soft.shapes import Shapes

P.update(short=60, fits=40, tpen=.1, whole=0.02, rare=0.04, stub=1, part=0.1, trim=1)


def ranked(ink: Ink, found: Designs) -> list[Likeness]:
    best: dict[int, Likeness] = {}
    doubt = P["whole"] * (1 - found.wholeness) + P["rare"] / found.counts
    for asked in (ink, trimmed(ink) if P["trim"] else None):
        if asked is None:
            continue
        listed = shortlist(asked, found.shapes, P["short"], np.flatnonzero(~found.is_wired)).tolist()
        forms = [(design, form) for design in listed for form in (found.ink(design), _wired(found, design)) if form]
        for like in compare(asked, Shapes.of([form for _, form in forms]), fits=P["fits"]):
            design = forms[like.index][0]
            form = forms[like.index][1]
            cut = max(1 - form.lengths.sum() / found.examples.moments.length[design], 0) + 1 - asked.lengths.sum() / ink.lengths.sum()
            distance = like.distance + doubt[design] + P["tpen"] * cut
            if design not in best or distance < best[design].distance:
                best[design] = replace(like, index=design, distance=distance)
    wholes: dict[int, Likeness] = {}
    length = found.examples.moments.length
    for like in sorted(best.values(), key=lambda like: like.distance)[:15]:
        whole = found.whole(like.index)
        distance = like.distance + P["part"] * (1 - length[like.index] / length[whole])
        if whole not in wholes or distance < wholes[whole].distance:
            wholes[whole] = replace(like, index=whole, distance=distance)
    return sorted(wholes.values(), key=lambda like: like.distance)


def _wired(found: Designs, design: int) -> Ink | None:
    cache = found.__dict__.setdefault("wired", {})
    if not P["stub"]: return None
    if design not in cache:
        body, pieces = found.ink(design), found.places.pieces
        centre, reach = found.examples.moments.centre[design], found.examples.reach[design]
        ink, last = pieces.ink, pieces.first + pieces.counts - 1
        tips, tails = np.append(ink.start[pieces.first], ink.end[last]), np.append(ink.end[pieces.first], ink.start[last])
        near = np.flatnonzero((np.abs(tips - centre) < 1.3 * reach) & (np.abs(tips - tails) > 0.25 * reach))
        near = near[distance_to_segments(tips[near, None], body.start, body.end).min(axis=1) < 0.03 * reach]
        wired = with_stubs(body, tips[near], tails[near])
        cache[design] = trimmed(wired or body) or wired
    return cache[design]
