"""Names for the shapes that somebody else drew: a quick screen of all a sheet's designs, and a close look at one."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from symspot.geometry.arrays import Floats, Ints
from symspot.ink.primitives import primitives_of
from symspot.ink.segments import Ink
from symspot.library.context import strangeness
from symspot.library.design import Design
from symspot.library.library import Library
from symspot.search.designs import Designs
from symspot.search.soft.compare import compare
from symspot.search.soft.shapes import Shapes, agreement
from symspot.steps import Progress, Steps

NAMED = 0.16  # the soft distance below which a shape is counted under a name
GUESSED = 0.3  # and below which the name is offered
SCREENED = 20  # library designs for each drawn one, chosen by the magnitudes of their descriptors
CLOSE = 3  # of those, how many get the elastic fit
PER_COSINE = 2.5  # the least soft distance to expect for each unit by which descriptors disagree
TELLING = 0.1  # the expected distance below which a shape is evidence of the sheet's trade and scale
STRANGE = 0.12  # added to the distance of a name that does not suit the sheet
LACKING = 0.15  # added where a design's curves or solid areas are missing: the elastic fit sees neither
MARKED, TRACE = 0.35, 0.15  # shares of ink: from the first a trait marks a design, and below the second it is missing
FILLET = 0.1  # of a shape's size: a curve of a smaller radius only rounds a corner
PLAIN_LEAD = 0.01  # by which a name must beat the plain shapes


@dataclass(frozen=True)
class Verdict:
    design: Design | None  # None for a plain shape
    distance: float


@dataclass(frozen=True, eq=False)
class Screen:
    """Rows are the sheet's designs, and columns the library's."""

    drawn: Designs
    library: Library
    expected: Floats  # a hopeful guess at the soft distance, `penalty` included
    penalty: Floats
    plain: Floats  # the same guess for the nearest plain shape

    @cached_property
    def nearest(self) -> Ints:
        return np.argsort(self.expected, axis=1)[:, :CLOSE]

    def verdict(self, index: int) -> Verdict:
        ink, designs = self.drawn.ink(index), self.library.designs
        verdicts = []
        for like in compare(ink, self.library.shapes, self.nearest[index]):
            design = designs[like.index]
            marked = _traits(design.ink) > MARKED
            lacks = like.distance < GUESSED and marked.any() and (_traits(ink)[marked] < TRACE).any()
            verdicts.append(Verdict(design, like.distance + self.penalty[index, like.index] + LACKING * lacks))
        best = min(verdicts, key=lambda verdict: verdict.distance)
        if self.plain[index] < best.distance < GUESSED:
            plain = compare(ink, _plain_shapes(), fits=2)[0].distance
            if plain < best.distance + PLAIN_LEAD:
                return Verdict(None, plain)
        return best


def screen_steps(drawn: Designs, library: Library) -> Steps[Screen]:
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
    plain = np.min([_expected(shape, descriptors) for shape in _plain_shapes().descriptors], axis=0)

    best = expected.min(axis=1)
    weight = np.maximum(np.minimum(plain, TELLING) - best, 0) * np.log1p(drawn.counts) * np.sqrt(drawn.detail)
    evidence = (expected == best[:, None]) * (weight * drawn.wholeness)[:, None]
    sizes = drawn.examples.moments.radius[:, None] / library.shapes.clouds(slice(None)).radius
    penalty = STRANGE * strangeness(library.designs, sizes, evidence)
    return Screen(drawn, library, expected + penalty, penalty, plain)


def _expected(one: NDArray[np.complex64], many: NDArray[np.complex64]) -> Floats:
    distance: Floats = PER_COSINE * (1 - agreement(one, many).max(axis=(1, 2)))
    return distance


def _unturned(descriptors: NDArray[np.complex64]) -> NDArray[np.float32]:
    """What is left of descriptors when their turn is not known."""
    return np.abs(descriptors).reshape(len(descriptors), -1)


@lru_cache(maxsize=512)
def _traits(ink: Ink) -> Floats:
    """The shares of the ink that curve, and that bound solid areas."""
    parts, (x0, y0, x1, y1) = primitives_of(ink), ink.box
    curved = (parts.sweep != 0) & (parts.radius > FILLET * max(x1 - x0, y1 - y0))
    return np.array([parts.lengths[curved].sum(), ink.lengths[ink.solid].sum()]) / ink.lengths.sum()


@cache
def _plain_shapes() -> Shapes:
    """Outlines that are nearly any symbol with its detail left out, and so are none."""
    turn = np.exp(2j * np.pi * np.linspace(0, 1, 33))
    box = np.array([0, 1, 1 + 1j, 1j, 0])
    outlines = [box, box[:3], box[:4], box[[0, 1, 2, 0]], turn, turn[:17], turn[:9]]
    return Shapes.of([Ink.of_polylines([z.real + 1j * z.imag * aspect]) for z in outlines for aspect in (1, 2.5)])
