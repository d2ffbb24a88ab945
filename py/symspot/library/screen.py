"""A quick comparison of all the shapes on a sheet with all the designs of a library."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from symspot.geometry.arrays import Floats, Ints
from symspot.library.context import weigh
from symspot.library.library import Library
from symspot.library.likeness import CLOSE, GUESSED, Verdict, judge, plain_shapes
from symspot.search.designs import Designs
from symspot.search.soft.shapes import agreement
from symspot.steps import Progress, Steps

SCREENED = 20  # library designs for each drawn one, chosen by the magnitudes of their descriptors
PER_COSINE = 2.5  # the least soft distance to expect for each unit by which descriptors disagree
TELLING = 0.1  # the expected distance below which a shape is evidence of the sheet's trade and scale
FAMILIAR = 0.35  # the share of the distance that is forgiven a name that suits it well
COPY = 0.03  # the expected distance of a true copy
DOUBT_KEPT = 0.3  # of its strangeness: enough to tell a diode from a check valve
STRANGE = 0.15  # added to the distance of a name that does not suit the sheet


@dataclass(frozen=True, eq=False)
class Screen:
    """Rows are the sheet's designs, and columns the library's."""

    drawn: Designs
    library: Library
    expected: Floats  # a hopeful guess at the soft distance, so weighed
    factor: Floats  # on the soft distance, and
    penalty: Floats  # added to it, for what the whole sheet says
    plain: Floats  # the same guess for the nearest plain shape

    @cached_property
    def nearest(self) -> Ints:
        return np.argsort(self.expected, axis=1)[:, :CLOSE]

    def verdict(self, index: int) -> Verdict:
        designs, close = self.library.designs, self.nearest[index]
        penalty = self.penalty[index].copy()
        if (bare := [n for n in close if designs[n].wired]) and self.drawn.wired(index) is None:
            penalty[bare] = GUESSED
        return judge(self.drawn.ink(index), designs, self.library.shapes, close, penalty, self.factor[index])


def screen_steps(drawn: Designs, library: Library, asked: str | None) -> Steps[Screen]:
    """A name that is `asked` for is hardly strange: the user expects it here."""
    descriptors, models = drawn.shapes.descriptors, library.shapes.descriptors
    yield Progress("Comparing shapes")
    rough = _unturned(descriptors) @ _unturned(models).T
    listed = rough >= np.partition(rough, -min(SCREENED, len(models)), axis=1)[:, -min(SCREENED, len(models)), None]
    expected = np.ones(rough.shape)
    for column, model in enumerate(models):
        if column % SCREENED == 0:
            yield Progress("Comparing shapes", column / len(models))
        if len(rows := np.flatnonzero(listed[:, column])):
            expected[rows, column] = _expected(model, descriptors[rows])
    plain = np.min([_expected(shape, descriptors) for shape in plain_shapes().descriptors], axis=0)

    best = expected.min(axis=1)
    weight = np.maximum(np.minimum(plain, TELLING) - best, 0) * np.log1p(drawn.counts) * np.sqrt(drawn.detail)
    evidence = (expected == best[:, None]) * (weight * drawn.wholeness)[:, None]
    sizes = drawn.examples.moments.radius[:, None] / library.shapes.clouds(slice(None)).radius
    strange, familiar = weigh(library.designs, sizes, evidence)
    # A true copy speaks for itself, unless it is a mere body, or three lines as a dimension is.
    telling = [not design.wired and len(design.ink) > 3 for design in library.designs]
    strange[(expected < COPY) & telling] *= DOUBT_KEPT
    strange[:, [design.name == asked for design in library.designs]] *= DOUBT_KEPT
    penalty, factor = STRANGE * strange, 1 - FAMILIAR * familiar
    return Screen(drawn, library, expected * factor + penalty, factor, penalty, plain)


def _expected(one: NDArray[np.complex64], many: NDArray[np.complex64]) -> Floats:
    distance: Floats = PER_COSINE * (1 - agreement(one, many).max(axis=(1, 2)))
    return distance


def _unturned(descriptors: NDArray[np.complex64]) -> NDArray[np.float32]:
    """What is left of descriptors when their turn is not known."""
    return np.abs(descriptors).reshape(len(descriptors), -1)
