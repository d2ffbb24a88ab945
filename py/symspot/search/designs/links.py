"""Which pieces are neighbours, how near they come, and how often such a pair recurs."""

from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, offsets_of, ranges, spread
from symspot.geometry.discs import batches_around
from symspot.search.designs.fingerprints import frequencies, hashed, layout_keys
from symspot.search.designs.pieces import TOUCH, Pieces
from symspot.steps import Progress, Steps

CHORDS = 8  # a piece is outlined by at most this many, to measure gaps
SIZE_RATIO = 16  # a piece this much larger than another is no part of the same symbol, unless others link them
LIKE_SIZE = 3  # pieces within this ratio are asked for apart, or a crowd of small ones would hide them
HALO = 1.15  # pieces are neighbours if their enclosing circles overlap when grown by this factor
CROWD = 40  # see `around`


@dataclass(frozen=True)
class Links:
    """Pairs of neighbouring pieces."""

    small: Ints
    large: Ints
    gap: Floats
    touch: Bools
    close: Bools  # they touch, or the large one encloses the small one
    repeats: Ints  # how many pairs on the sheet are congruent with this one

    def __getitem__(self, which: Bools) -> "Links":
        return Links(*(getattr(self, field.name)[which] for field in fields(self)))


def links_steps(pieces: Pieces) -> Steps[Links]:
    outlines = _Outlines(pieces)
    none = np.zeros(0, np.intp)
    parts = [(none, none, np.zeros(0), np.zeros(0, np.int64))]
    for small, large in _neighbours(pieces):
        if len(small):
            gap = np.minimum(outlines.gap(small, large), outlines.gap(large, small))
            both = layout_keys(pieces.moments, small, pieces.moments, large, pieces.blur)
            parts.append((small, large, gap, hashed(pieces.kinds[small] + pieces.kinds[large], both)))
            yield Progress("Grouping the ink")
    small, large, gap, keys = (np.concatenate(column) for column in zip(*parts, strict=True))
    apart = np.abs(pieces.moments.centre[small] - pieces.moments.centre[large])
    enclosed = apart + pieces.reach[small] < (pieces.reach * (1 + TOUCH - pieces.moments.elongation**2))[large]
    touch = gap <= 2 * TOUCH * pieces.reach[small] + pieces.ink.grain
    return Links(small, large, gap, touch, touch | enclosed, frequencies(keys))


def _neighbours(pieces: Pieces) -> Iterator[tuple[Ints, Ints]]:
    centre, reach = pieces.moments.centre, pieces.reach
    for least, most in ((reach / LIKE_SIZE, reach), (reach / SIZE_RATIO, reach / LIKE_SIZE)):
        for large, small in batches_around(centre, reach, centre, HALO * (reach + most), (least, most), CROWD):
            meet = (small < large) & (np.abs(centre[small] - centre[large]) < HALO * (reach[small] + reach[large]))
            yield small[meet], large[meet]


class _Outlines:
    """Each piece as a few chords and three points, about its own centre so that single precision will do."""

    def __init__(self, pieces: Pieces) -> None:
        ink, first, counts = pieces.ink, pieces.first, pieces.counts
        self.centre = pieces.moments.centre
        self.chords = np.minimum(counts, CHORDS)
        self.offsets = offsets_of(self.chords)[:-1]
        piece, rank = spread(self.chords)
        start = ink.start[first[piece] + rank * counts[piece] // self.chords[piece]]
        end = ink.end[first[piece] + (rank + 1) * counts[piece] // self.chords[piece] - 1]
        self.start = (start - self.centre[piece]).astype(np.complex64)
        self.length = np.abs(end - start).astype(np.float32)
        self.back = np.exp(-1j * np.angle(end - start)).astype(np.complex64)
        head, tail = ink.start[first], ink.end[first + counts - 1]
        middle = np.where(counts == 1, self.centre, ink.start[first + counts // 2])
        tail = np.where(head == tail, ink.start[first + counts // 4], tail)
        self.marks: Points = (np.stack([head, middle, tail]) - self.centre).astype(np.complex64)

    def gap(self, one: Ints, other: Ints) -> Floats:
        """From the nearest of the points of `one` to the chords of `other`."""
        counts = self.chords[other]
        pair, chord = ranges(self.offsets[other], counts)
        shift = (self.centre[one] - self.centre[other]).astype(np.complex64)[pair] - self.start[chord]
        local = (self.marks.take(one[pair], axis=1) + shift) * self.back[chord]
        beyond = np.maximum(np.maximum(-local.real, local.real - self.length[chord]), 0)
        squares = (beyond**2 + local.imag**2).min(axis=0)
        gaps: Floats = np.sqrt(np.minimum.reduceat(squares, offsets_of(counts)[:-1]), dtype=np.float64)
        return gaps
