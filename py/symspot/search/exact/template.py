"""A query's ink made ready for comparing: centred, of diameter 1, sampled, and drawn into a look-up table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, bounds, runs_of, spread
from symspot.geometry.hull import Hull
from symspot.geometry.lines import within
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink
from symspot.search.exact.example import Example

# Lengths here are in diameters.
TOLERANCE = 0.012  # how far off a redrawn line may lie
SPACING = 0.016  # between samples
MOST_SAMPLES = 3000  # an intricate symbol is sampled more thinly
REACH = 3  # cells around the ink that the table covers: the most that a refit can pull in
MARGIN = 0.09  # around the ink, within which the sheet is looked at
BORDER = REACH + 1  # cells of the table around the window
MOST_BLUR = 0.036  # a coarser table could not tell symbols apart
HEADINGS = 8  # layers of the table; ink is looked up in its own, and the query is drawn into the neighbours too
ANY_HEADING = HEADINGS  # one more layer, for ink too short to have a direction
SECTORS = 12  # that must all hold ink, around a point that the symbol surrounds
SPECK = 2.5  # grains: the length of such ink
TRACED_SPECK = 7.0  # the same in a trace, where such pieces are what thinning makes of blots
FEWEST_FREE_ENDS, FREE_ENDS_A_PART = 3, 1.2  # for them to be what the symbol is known by, as two plates are
FRAME_INK = 1.5  # of its outline's length, at most
FRAME_LOPSIDED = 0.1  # by which its centre may be nearer to one side than to the opposite one
TWIN_ALONG, TWIN_ACROSS = 1.5, 0.7  # spacings and cells

_SQUARE = np.arange(-REACH, REACH + 1)
_AROUND = (_SQUARE + 1j * _SQUARE[:, None]).ravel()
_AROUND = _AROUND[np.argsort(-np.abs(_AROUND), kind="stable")]
_AROUND = _AROUND[np.abs(_AROUND) < REACH + 0.5]  # farthest first, so that the nearest sample is written last


def speck_of(ink: Ink) -> float:
    return ink.grain * (TRACED_SPECK if ink.traced else SPECK)


def layers_of(along: Points, lengths: Floats, ink: Ink) -> Ints:
    """The layer of the table for each segment."""
    layer = np.floor(np.arctan2(along.imag, along.real) * (HEADINGS / np.pi) + 0.5).astype(np.intp) % HEADINGS
    return np.where(lengths < speck_of(ink), ANY_HEADING, layer)


@dataclass(frozen=True, eq=False)
class Template:
    """Its parts are the example's. Those not kept have no weight, and no samples outside the window."""

    ink: Ink  # all that the example offers, centred and scaled
    frame: Pose  # takes the example's own ink there
    hull: Hull  # of the kept ink
    window: tuple[complex, complex]  # the low and high corners of what `nearest` may be asked about
    length: float  # of the kept ink
    spacing: float
    cell: float  # of the table
    free_ends: Points  # if they are most of its corners, and otherwise none
    complete: bool  # as the example
    points: Points  # the samples, part by part
    headings: Points
    weights: Floats  # each sample's share of the kept ink
    segment: Ints  # that each sample lies on
    part: Ints

    @classmethod
    def of(cls, example: Example, blur: float) -> "Template":
        """`blur` is the grain to expect in copies, in the example's own units."""
        kept = example.ink
        centre = complex(((kept.start + kept.end) * kept.lengths).sum() / (2 * kept.lengths.sum()))
        corners = Hull.of(np.append(kept.start, kept.end) - centre).corners
        diameter = float(Hull(corners).widths.max())
        frame, hull = Pose(1 / diameter, -centre / diameter), Hull(corners / diameter)
        cell = max(TOLERANCE, min(blur / diameter, MOST_BLUR))
        x0, y0, x1, y1 = bounds(hull.corners)
        margin = max(REACH * cell, MARGIN) * (1 + 1j)
        window = complex(x0, y0) - margin, complex(x1, y1) + margin

        ink, length = example.offered.moved(frame), float(kept.lengths.sum()) / diameter
        spacing = max(SPACING, ink.lengths.sum() / MOST_SAMPLES)
        points, headings, step, segment, part = _sampled(ink, example.part, spacing)
        seen = within(points, *window)
        weights = step * example.kept[part] / length
        free_ends = frame(example.free_ends)
        free_ends = free_ends[
            within(free_ends, *window)
            & (len(free_ends) >= max(FREE_ENDS_A_PART * example.kept.sum(), FEWEST_FREE_ENDS))
        ]
        return cls(
            ink,
            frame,
            hull,
            window,
            length,
            spacing,
            cell,
            free_ends,
            example.complete,
            points[seen],
            headings[seen],
            weights[seen],
            segment[seen],
            part[seen],
        )

    @cached_property
    def is_frame(self) -> bool:
        """Whether this is little more than a ring or a box, whose meaning lies in what it holds."""
        outline = self.hull.corners
        following = np.roll(outline, 1)
        lopsided = np.ptp(self.hull.reach.reshape(2, -1), axis=0).max()
        if self.length > FRAME_INK * np.abs(outline - following).sum() or lopsided > FRAME_LOPSIDED:
            return False
        return bool(self.touches((outline + following) / 2, 2 * self.cell).all())

    def nearest(self, points: Points, layers: Ints) -> Ints:
        """A sample close to each point that runs the same way, or -1."""
        return self._table[self._slots(points, layers)]

    def parts_present(self, there: Bools, count: int, least: float) -> Bools:
        """(poses, parts): which have at `least` this share of their samples `there`. One with no samples has."""
        starts, present = runs_of(self.part), np.ones((len(there), count), bool)
        found = np.add.reduceat(there, starts[:-1], axis=1, dtype=np.intp)
        present[:, self.part[starts[:-1]]] = found >= least * np.diff(starts)
        return present

    def surrounds(self, point: complex) -> bool:
        """Whether there is ink all around a point."""
        sectors = np.floor(np.angle(self.points[self.weights > 0] - point) * (SECTORS / 2 / np.pi)) % SECTORS
        return bool(np.bincount(sectors.astype(np.intp), minlength=SECTORS).all())

    def clamped(self, points: Points) -> Points:
        """The points, moved into the window."""
        low, high = self.window
        x, y = np.maximum(points.real, low.real), np.maximum(points.imag, low.imag)
        return np.minimum(x, high.real) + 1j * np.minimum(y, high.imag)

    def touches(self, points: Points, tolerance: float | Floats) -> Bools:
        """Whether each point lies on the ink."""
        sample = self.nearest(self.clamped(points), np.full(points.shape, ANY_HEADING))
        off = (points - self.points[sample]) * self.headings[sample].conj()
        return (sample >= 0) & (np.abs(off.imag) <= tolerance) & (np.abs(off.real) <= tolerance + self.spacing)

    @cached_property
    def twins(self) -> Ints:
        """(k, samples): samples so close to each one, along or beside it, that ink on them is ink on it."""
        steps = np.outer([self.spacing, 1j * TWIN_ACROSS * self.cell], [1, -1]).ravel()
        steps = np.append(0, steps)[:, None]
        twin = self.nearest(self.points + steps * self.headings, self._layers)
        off = (self.points[twin] - self.points) * self.headings.conj()
        close = (twin >= 0) & (np.abs(off.imag) <= self.cell) & (np.abs(off.real) <= TWIN_ALONG * self.spacing)
        return np.where(close, twin, np.arange(len(self.points)))

    @cached_property
    def _layers(self) -> Ints:
        return layers_of(self.headings, self.ink.lengths[self.segment], self.ink)

    @cached_property
    def _shape(self) -> tuple[int, int]:
        low, high = self.window
        return int((high - low).imag / self.cell) + 2 * BORDER + 1, int((high - low).real / self.cell) + 2 * BORDER + 1

    def _slots(self, points: Points, layers: Ints) -> Ints:
        rows, columns = self._shape
        cells = (points - (self.window[0] - BORDER * self.cell * (1 + 1j))) * (1 / self.cell)
        return (layers * rows + cells.imag.astype(np.intp)) * columns + cells.real.astype(np.intp)

    @cached_property
    def _table(self) -> Ints:
        rows, columns = self._shape
        own, sample = self._layers, np.arange(len(self.points))
        aimed, specks = sample[own != ANY_HEADING], sample[own == ANY_HEADING]
        sample = np.concatenate([np.tile(specks, HEADINGS), aimed, aimed, aimed, sample])
        layers = np.concatenate(
            [
                np.repeat(np.arange(HEADINGS), len(specks)),
                *((own[aimed] + turn) % HEADINGS for turn in (-1, 1, 0)),
                np.full(len(own), ANY_HEADING),
            ]
        )
        table = np.full((HEADINGS + 1) * rows * columns, -1, np.int32)
        slots, named = self._slots(self.points[sample], layers), sample.astype(np.int32)
        for offset in (_AROUND.imag * columns + _AROUND.real).astype(np.intp):
            table[slots + offset] = named
        return table


def _sampled(ink: Ink, part_of_segment: Ints, spacing: float) -> tuple[Points, Points, Floats, Ints, Ints]:
    """Points at even steps along each part, with their headings, steps, segments and parts."""
    walked = np.append(0, np.cumsum(ink.lengths))
    begins = walked[runs_of(part_of_segment)]
    counts = (np.diff(begins) / spacing).astype(np.intp) + 1
    part, rank = spread(counts)
    step = (np.diff(begins) / counts)[part]
    at = begins[part] + (rank + 0.5) * step
    segment = np.searchsorted(walked, at, "right") - 1
    headings = ((ink.end - ink.start) / ink.lengths)[segment]
    return ink.start[segment] + headings * (at - walked[segment]), headings, step, segment, part
