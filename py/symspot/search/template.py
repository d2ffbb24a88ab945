"""A query's ink made ready for comparing: centred, of diameter 1, sampled, and drawn into a look-up table."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Floats, Ints, Points, bounds, offsets_of, runs_of, spread
from symspot.geometry.hull import Hull
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink

# Lengths here are in diameters.
TOLERANCE = 0.012  # how far off a redrawn line may lie
SPACING = 0.016  # between samples
MOST_SAMPLES = 3000  # an intricate symbol is sampled more thinly
REACH = 3  # cells around the ink that the table covers: the most that a refit can pull in
HEADINGS = 8  # layers of the table; ink is looked up in its own, and the query is drawn into the neighbours too
ANY_HEADING = HEADINGS  # one more layer, for ink too short to have a direction
SPECK = 2.5  # grains: the length of such ink

_SQUARE = np.arange(-REACH, REACH + 1)
_AROUND = (_SQUARE + 1j * _SQUARE[:, None]).ravel()
_AROUND = _AROUND[np.argsort(-np.abs(_AROUND), kind="stable")]
_AROUND = _AROUND[np.abs(_AROUND) < REACH + 0.5]  # farthest first, so that the nearest sample is written last


def layers_of(along: Points, lengths: Floats, grain: float | Floats) -> Ints:
    """The layer of the table for each segment."""
    layer = np.floor(np.arctan2(along.imag, along.real) * (HEADINGS / np.pi) + 0.5).astype(np.intp) % HEADINGS
    return np.where(lengths < SPECK * grain, ANY_HEADING, layer)


@dataclass(frozen=True, eq=False)
class Template:
    ink: Ink  # centred and scaled
    frame: Pose  # takes the query's own ink there
    hull: Hull
    part_starts: Ints  # of each part among the samples; a part is missing or present as a whole
    points: Points  # the samples
    headings: Points
    weights: Floats  # each sample's share of the ink
    segment: Ints  # that each sample lies on
    length: float  # of all the ink
    spacing: float
    cell: float  # of the table

    @classmethod
    def of(cls, ink: Ink, parts: Ints, blur: float) -> "Template":
        """`parts` numbers the segments in runs. `blur` is the grain to expect in copies, in the ink's own units."""
        centre = complex(np.average((ink.start + ink.end) / 2, weights=ink.lengths))
        hull = Hull.of(np.append(ink.start, ink.end) - centre)
        diameter = float(hull.widths.max())
        frame = Pose(1 / diameter, -centre / diameter)
        ink = ink.moved(frame)
        walked = np.append(0, np.cumsum(ink.lengths))
        spacing = max(SPACING, walked[-1] / MOST_SAMPLES)
        begins = walked[runs_of(parts)]
        lengths = np.diff(begins)
        counts = np.maximum(np.ceil(lengths / spacing), 1).astype(np.intp)
        part, rank = spread(counts)
        step = (lengths / counts)[part]
        at = begins[part] + (rank + 0.5) * step
        segment = np.minimum(np.searchsorted(walked, at, "right") - 1, len(ink) - 1)
        headings = ((ink.end - ink.start) / ink.lengths)[segment]
        points = ink.start[segment] + headings * (at - walked[segment])
        cell = max(TOLERANCE, min(blur / diameter, 3 * TOLERANCE))
        hull = Hull(hull.corners / diameter)
        starts, weights = offsets_of(counts), step / walked[-1]
        return cls(ink, frame, hull, starts, points, headings, weights, segment, walked[-1], spacing, cell)

    @cached_property
    def part_weights(self) -> Floats:
        return np.add.reduceat(self.weights, self.part_starts[:-1])

    @cached_property
    def window(self) -> tuple[complex, complex]:
        """The low and high corners of what `nearest` may be asked about."""
        x0, y0, x1, y1 = bounds(self.hull.corners)
        margin = REACH * self.cell * (1 + 1j)
        return complex(x0, y0) - margin, complex(x1, y1) + margin

    def nearest(self, points: Points, layers: Ints) -> Ints:
        """A sample close to each point that runs the same way, or -1."""
        return self._table.take(self._slots(points, layers))

    @cached_property
    def twins(self) -> Ints:
        """(k, samples): samples so close to each one, along or beside it, that ink on them is ink on it."""
        steps = np.array([0, self.spacing, -self.spacing, 0.7j * self.cell, -0.7j * self.cell])[:, None]
        twin = self.nearest(self.points + steps * self.headings, self._layers)
        off = (self.points[twin] - self.points) * self.headings.conj()
        close = (twin >= 0) & (np.abs(off.imag) <= self.cell) & (np.abs(off.real) <= 1.5 * self.spacing)
        return np.where(close, twin, np.arange(len(self.points)))

    @cached_property
    def _layers(self) -> Ints:
        return layers_of(self.headings, self.ink.lengths[self.segment], self.ink.grain)

    @cached_property
    def _shape(self) -> tuple[int, int]:
        low, high = self.window
        return int((high - low).imag / self.cell) + 4, int((high - low).real / self.cell) + 4

    def _slots(self, points: Points, layers: Ints) -> Ints:
        rows, columns = self._shape
        cells = (points - (self.window[0] - 1.5 * self.cell * (1 + 1j))) * (1 / self.cell)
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
        table = np.full((HEADINGS + 1) * rows * columns, -1, np.int16)
        slots, named = self._slots(self.points[sample], layers), sample.astype(np.int16)
        for offset in (_AROUND.imag * columns + _AROUND.real).astype(np.intp):
            table[slots + offset] = named
        return table
