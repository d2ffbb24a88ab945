"""A sheet's ink as pieces that are drawn in one go.

They keep the file's own paths, which say much about what belongs together. The exact search forgets those.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, ranges, spread
from symspot.geometry.joining import nodes_of
from symspot.geometry.moments import Moments
from symspot.ink.segments import Ink
from symspot.search.designs.fingerprints import OFF_ROUND, SIZE_STEP, Keys, congruence_keys, frequencies, hashed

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
    is_rough: bool  # the ink is traced, or cut up and rounded, so that copies of a symbol are not quite congruent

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


def paths_of(ink: Ink) -> tuple[Ink, Ints]:
    """Ink, and where each of the paths that it was drawn in starts."""
    ink = _without_retraces(ink)
    breaks = (ink.start[1:] != ink.end[:-1]) | (ink.tone[1:] != ink.tone[:-1])
    return ink, np.flatnonzero(np.append(True, breaks)[: len(ink)])


def pieces_of(ink: Ink, first: Ints, is_rough: bool) -> Pieces:
    """The runs of `ink` that begin at the segments `first`."""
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
    return Pieces(ink, first[kept], counts[kept], moments[kept], reach[kept], blur, kinds[kept], is_rough)


def _usual(sizes: Floats) -> float:
    return float(np.median(sizes)) if len(sizes) else 1.0


def _without_retraces(ink: Ink) -> Ink:
    """Where a path turns straight back on itself, the shorter way is hidden under the longer."""
    along = ink.end - ink.start
    turn = along[1:] / along[:-1]
    back = (ink.start[1:] == ink.end[:-1]) & (np.abs(turn.imag) < -IN_LINE * turn.real)
    longer = turn.real < -1
    return ink[~(np.append(back & longer, False) | np.append(False, back & ~longer))[: len(ink)]]
