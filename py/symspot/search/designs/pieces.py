"""A sheet's ink as pieces that are drawn in one go, and which pieces are neighbours."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, offsets_of, ranges, spread
from symspot.geometry.discs import batches_around
from symspot.geometry.joining import nodes_of
from symspot.geometry.moments import Moments
from symspot.ink.segments import Ink
from symspot.search.designs.fingerprints import (
    OFF_ROUND,
    SIZE_STEP,
    Keys,
    congruence_keys,
    frequencies,
    hashed,
    layout_keys,
)
from symspot.steps import Progress, Steps

CHORDS = 8  # a piece is outlined by at most this many, to measure gaps
SIZE_RATIO = 16  # a piece this much larger than another is no part of the same symbol, unless others link them
HALO = 1.15  # pieces are neighbours if their enclosing circles overlap when grown by this factor
CROWD = 40  # see `around`
IN_LINE = 0.002  # radians: segments at a smaller angle lie on one line
SAME_SPOT, SAME_AXIS = 0.02, 0.1  # in reaches and in elongation: congruent pieces this alike are one, drawn twice
TOUCH = 0.05  # of the smaller piece's size: a narrower gap is none


@dataclass(frozen=True)
class Pieces:
    """Unbroken runs of `ink`, smallest first, none drawn twice. Piece `i` is `counts[i]` segments from `first[i]`."""

    ink: Ink
    first: Ints
    counts: Ints
    moments: Moments
    reach: Floats  # from the centre to the farthest point
    blur: float  # see `congruence_keys`
    kinds: Keys  # equal for congruent pieces

    def __len__(self) -> int:
        return len(self.first)

    @cached_property
    def run_on(self) -> Bools:
        """Which of `ends` meet another."""
        meets: Bools = np.bincount(self.nodes.ravel())[self.nodes] > 1
        return meets

    def ink_of(self, which: Ints) -> Ink:
        return self.ink[self.segments_of(which)]

    def segments_of(self, which: Ints) -> Ints:
        return ranges(self.first[which], self.counts[which])[1]

    @cached_property
    def ends(self) -> Points:
        """As (2, piece)."""
        return np.array([self.ink.start[self.first], self.ink.end[self.first + self.counts - 1]])

    @cached_property
    def is_open(self) -> Bools:
        is_open: Bools = self.ends[0] != self.ends[1]
        return is_open

    @cached_property
    def outsets(self) -> tuple[Points, Points]:
        """The segment at each end of each open piece, from that end on."""
        is_open = np.tile(self.is_open, 2)
        onward = np.append(self.ink.end[self.first], self.ink.start[self.first + self.counts - 1])
        return self.ends.ravel()[is_open], onward[is_open]

    @cached_property
    def nodes(self) -> Ints:
        """A number for each of `ends`, which ends that meet share."""
        return nodes_of(self.ends.ravel(), max(self.ink.grain, TOUCH * _usual(self.reach) / 2)).reshape(2, -1)

    @cached_property
    def copies(self) -> Ints:
        """How many pieces are congruent with each, itself included."""
        return frequencies(self.kinds)

    @cached_property
    def detail(self) -> Floats:
        """About how many lines and quarter circles it takes to draw each."""
        return 1 + self._over_joints(np.minimum(self._turns / (np.pi / 2), 1))

    @cached_property
    def sides(self) -> Floats:
        """How many straight stretches each has, however the file cut them."""
        return 1 + self._over_joints(self._turns > IN_LINE)

    @cached_property
    def _turns(self) -> Floats:
        """In radians, from each segment of `ink` to the next."""
        along = self.ink.end - self.ink.start
        return np.abs(np.angle(along[1:] * along[:-1].conj()))

    def _over_joints(self, values: Floats | Bools) -> Floats:
        total = np.append(0.0, np.cumsum(values))
        within: Floats = total[self.first + self.counts - 1] - total[self.first]
        return within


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


def paths_of(ink: Ink) -> tuple[Ink, Ints]:
    """Ink, and where each of the paths that it was drawn in starts."""
    ink = _without_retraces(ink)
    breaks = (ink.start[1:] != ink.end[:-1]) | (ink.tone[1:] != ink.tone[:-1])
    return ink, np.flatnonzero(np.append(True, breaks)[: len(ink)])


def pieces_of(ink: Ink, first: Ints) -> Pieces:
    counts = np.diff(first, append=len(ink))
    moments = Moments.of_segments(ink.start, ink.end).merged(spread(counts)[0])
    centre = moments.centre
    reach = np.maximum.reduceat(np.abs(ink.end - np.repeat(centre, counts)), first)
    reach = np.maximum(reach, np.abs(ink.start[first] - centre))
    blur = max(_usual(reach) / 2, ink.grain / SIZE_STEP)
    kinds = congruence_keys(moments, blur)
    spot = centre / 2 ** np.floor(np.log2(reach * SAME_SPOT))
    axis = moments.axis / SAME_AXIS + OFF_ROUND * (1 + 1j)
    _, kept = np.unique(hashed(kinds, spot.real, spot.imag, axis.real, axis.imag), return_index=True)
    kept = kept[np.argsort(reach[kept])]
    return Pieces(ink, first[kept], counts[kept], moments[kept], reach[kept], blur, kinds[kept])


def _usual(sizes: Floats) -> float:
    return float(np.median(sizes)) if len(sizes) else 1.0


def _without_retraces(ink: Ink) -> Ink:
    """Where a path turns straight back on itself, the shorter way is hidden under the longer."""
    along = ink.end - ink.start
    turn = along[1:] / along[:-1]
    back = (ink.start[1:] == ink.end[:-1]) & (np.abs(turn.imag) < -IN_LINE * turn.real)
    longer = turn.real < -1
    return ink[~(np.append(back & longer, False) | np.append(False, back & ~longer))[: len(ink)]]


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
    # Pieces of a like size are asked for apart, or a crowd of small ones would hide them.
    for least, most in ((reach / 3, reach), (reach / SIZE_RATIO, reach / 3)):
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
