"""A quick comparison of all the shapes on a sheet with all the designs of a library, by their descriptors alone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from symspot.geometry.arrays import Floats, Ints
from symspot.library.context import weigh
from symspot.library.design import Design
from symspot.library.judging import CLOSE, GUESSED, Judgement, judge, plain_shapes
from symspot.library.library import Library
from symspot.search.designs import Designs
from symspot.search.soft.shapes import Spectra, best_agreement
from symspot.steps import Progress, Steps

SCREENED = 20  # library designs for each drawn one, chosen by the magnitudes of their descriptors
PER_COSINE = 2.5  # the least soft distance to expect for each unit by which descriptors disagree
DESIGNS_A_STEP = 20
# Soft distances.
TELLING = 0.1  # below this a shape is evidence of the sheet's trade and scale
COPY, SIMPLE_COPY = 0.05, 0.03  # below this it is a true copy of a design, or of a simple one
STRANGE = 0.15  # added for a name that does not suit the sheet

FAMILIAR = 0.35  # the share of the distance that is forgiven a name that suits the sheet well
DOUBT_KEPT = 0.3  # of its strangeness, by a true copy or a name asked for: enough to tell a diode from a check valve
DIMENSION = 3  # lines: a design with no more looks like any dimension line


@dataclass(frozen=True, eq=False)
class Screen:
    """Rows are the sheet's shapes, and columns the library's designs."""

    drawn: Designs
    library: Library
    factor: Floats  # on the soft distance, for what the whole sheet says
    penalty: Floats  # added to it, for the same reason
    expected: Floats  # a hopeful guess at the soft distance, so weighed
    plain: Floats  # for each shape, the same guess for the nearest plain outline

    @cached_property
    def nearest(self) -> Ints:
        """For each shape, the few designs that are worth a close look."""
        return np.argsort(self.expected, axis=1)[:, :CLOSE]

    def guess(self, shape: int) -> Design:
        return self.library.designs[int(self.nearest[shape, 0])]

    def judge(self, shape: int) -> Judgement:
        designs, close = self.library.designs, self.nearest[shape]
        penalty = self.penalty[shape].copy()
        if (bare := [n for n in close if designs[n].wired]) and self.drawn.wired(shape) is None:
            penalty[bare] = GUESSED
        return judge(self.drawn.ink(shape), designs, self.library.shapes, close, penalty, self.factor[shape])


def screen_steps(drawn: Designs, library: Library, asked: str | None) -> Steps[Screen]:
    """A name that is `asked` for is hardly strange: the user expects it here."""
    descriptors = drawn.shapes.descriptors
    expected = yield from _expected_steps(descriptors, library.shapes.descriptors)
    plain = np.min([_distances(outline, descriptors) for outline in plain_shapes().descriptors], axis=0)

    best = expected.min(axis=1)
    weight = np.maximum(np.minimum(plain, TELLING) - best, 0) * np.log1p(drawn.counts) * np.sqrt(drawn.detail)
    evidence = (expected == best[:, None]) * (weight * drawn.wholeness)[:, None]
    sizes = drawn.examples.moments.radius[:, None] / library.shapes.clouds(slice(None)).radius
    strange, familiar = weigh(library.designs, sizes, evidence)
    strange[expected < [_copy_distance(design) for design in library.designs]] *= DOUBT_KEPT
    strange[:, [design.name == asked for design in library.designs]] *= DOUBT_KEPT
    factor, penalty = 1 - FAMILIAR * familiar, STRANGE * strange
    return Screen(drawn, library, factor, penalty, expected * factor + penalty, plain)


def _copy_distance(design: Design) -> float:
    """Within this, a shape is that symbol on any sheet. No shape is so sure to be a mere body, or a few lines."""
    if design.wired or len(design.ink) <= DIMENSION:
        return -np.inf
    return SIMPLE_COPY if design.simple else COPY


def _expected_steps(shapes: Spectra, designs: Spectra) -> Steps[Floats]:
    """As (shape, design). Magnitudes, which no turn changes, choose the pairs to work out; the rest are 1."""
    yield Progress("Comparing shapes")
    rough = np.abs(shapes).reshape(len(shapes), -1) @ np.abs(designs).reshape(len(designs), -1).T
    last = -min(SCREENED, len(designs))
    listed = rough >= np.partition(rough, last, axis=1)[:, last, None]
    expected = np.ones(rough.shape)
    for column, design in enumerate(designs):
        if column % DESIGNS_A_STEP == 0:
            yield Progress("Comparing shapes", column / len(designs))
        if len(rows := np.flatnonzero(listed[:, column])):
            expected[rows, column] = _distances(design, shapes[rows])
    return expected


def _distances(one: Spectra, many: Spectra) -> Floats:
    distance: Floats = PER_COSINE * (1 - best_agreement(one, many).astype(float))
    return distance
