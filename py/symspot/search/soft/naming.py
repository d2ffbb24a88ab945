"""Which name some ink deserves, given examples of each."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from symspot.geometry.arrays import Ints
from symspot.ink.segments import Ink
from symspot.search.soft.compare import STRUCTURE, Likeness, compare
from symspot.search.soft.shapes import Shapes

FITS = 24  # examples that get the full comparison: those of the few nearest names
SOFTNESS = 0.02  # a name that is this much farther is e times less likely
SECOND = 0.3  # the say of a name's second nearest example, so that one odd example does not decide
FARTHEST_SECOND = 2.0  # times the nearest example's distance: a name's other designs may be quite unlike
FARTHEST_NAME = 1.5  # the same for the name as a whole, so that a true copy of one example is enough
STRAYING = 1.0  # the cost of reaching past a name's examples, as in ridge regression


def name_distances(ink: Ink, shapes: Shapes, names: Sequence[str], among: Ints | None = None) -> dict[str, float]:
    """The distance to each name that comes into question, best first. `names` has one name for each shape."""
    examples = defaultdict(list)
    for like in compare(ink, shapes, among, FITS):
        examples[names[like.index]].append(like)
    return dict(sorted(((name, _distance(alike)) for name, alike in examples.items()), key=lambda item: item[1]))


def _distance(alike: list[Likeness]) -> float:
    """In the network's space, a name's examples span a region, and the ink may lie between them."""
    offsets = np.array([like.offset for like in alike])
    middle = offsets.mean(axis=0)
    spans = offsets - middle
    reached = spans @ middle
    between = middle @ middle - reached @ np.linalg.solve(spans @ spans.T + STRAYING * np.eye(len(spans)), reached)
    rest = sorted(like.distance - STRUCTURE * like.offset @ like.offset for like in alike)
    second = min(rest[:2][-1], FARTHEST_SECOND * rest[0])
    return float(min((1 - SECOND) * rest[0] + SECOND * second + STRUCTURE * between, FARTHEST_NAME * alike[0].distance))
