"""Questions about many discs at once: which lie near which, and how many lines leave each."""

from collections.abc import Iterator

import numpy as np

from symspot.geometry.arrays import Floats, Ints, Points, batches, offsets_of, ranges, spread, sums
from symspot.geometry.index import SegmentIndex

BATCH = 200_000  # pairs looked at in one go


def branches(lines: SegmentIndex, centres: Points, radii: Floats) -> Floats:
    """How many times lines cross the rim of each disc: 1 around a free end, 2 on a line or a corner, 3 at a tee."""
    disc, line, _ = lines.near(centres, radii)
    start, end = (np.abs(tips[line] - centres[disc]) > radii[disc] for tips in (lines.start, lines.end))
    return sums(disc, start, len(centres)) + sums(disc, end, len(centres))


def around(
    centres: Points, radii: Floats, places: Points, reach: Floats, sizes: tuple[Floats, Floats], crowd: int
) -> tuple[Ints, Ints]:
    """Pairs (place, disc), of discs centred within a place's `reach` and with a radius between its two `sizes`.

    `radii` must ascend. About `crowd` discs at most are taken from each of a place's few rows of cells, the nearest
    first: in hatching every line is near every other, and to list those pairs would take quadratic time.
    That limit, and the choice by size, are what a `SegmentIndex` of the centres would lack.
    """
    none = np.zeros(0, np.intp)
    place, disc = zip((none, none), *batches_around(centres, radii, places, reach, sizes, crowd), strict=True)
    return np.concatenate(place), np.concatenate(disc)


def batches_around(
    centres: Points, radii: Floats, places: Points, reach: Floats, sizes: tuple[Floats, Floats], crowd: int
) -> Iterator[tuple[Ints, Ints]]:
    """The pairs of `around`, in batches of bounded memory."""
    least, most = sizes
    corner = centres[:1]
    octaves = np.floor(np.log2(reach))
    for octave in np.unique(octaves):
        asked, cell = np.flatnonzero(octaves == octave), 2.0 ** (octave - 1)
        first, last = np.searchsorted(radii, least[asked].min()), np.searchsorted(radii, most[asked].max(), "right")
        if first == last:
            continue
        points, middles = (centres[first:last] - corner) / cell, (places[asked] - corner) / cell
        for place, disc in _in_rows(points, middles, reach[asked] / cell, crowd):
            place, disc = asked[place], disc + first
            radius = radii[disc]
            fits = (np.abs(centres[disc] - places[place]) <= reach[place]) & (radius <= most[place])
            fits &= radius >= least[place]
            yield place[fits], disc[fits]


def _in_rows(points: Points, centres: Points, reach: Floats, crowd: int) -> Iterator[tuple[Ints, Ints]]:
    """(centre, point) pairs, for the points in the rows of unit height that a square about each centre covers."""
    width = np.ptp(np.append(points.real, centres.real)) + 2 * reach.max()
    keys = np.floor(points.imag) * width + points.real
    order = np.argsort(keys)
    keys = keys[order]
    top = np.floor(centres.imag - reach)
    rows = (np.floor(centres.imag + reach) - top + 1).astype(np.intp)
    centre, row = spread(rows)
    middle = (top[centre] + row) * width + centres.real[centre]
    first, last = np.searchsorted(keys, middle - reach[centre]), np.searchsorted(keys, middle + reach[centre])
    full = np.flatnonzero(last - first > crowd)
    first[full] = np.clip(np.searchsorted(keys, middle[full]) - crowd // 2, first[full], last[full] - crowd)
    counts, starts = np.minimum(last - first, crowd), offsets_of(rows)
    for batch in batches(np.add.reduceat(counts, starts[:-1]), BATCH):
        span = slice(starts[batch.start], starts[batch.stop])
        run, index = ranges(first[span], counts[span])
        yield centre[span][run], order[index]
