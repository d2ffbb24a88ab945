"""Which name some ink deserves, given examples of each."""

from collections import defaultdict
from collections.abc import Sequence

from symspot.geometry.arrays import Ints
from symspot.ink.segments import Ink
from symspot.search.soft.compare import compare
from symspot.search.soft.elastic import P
from symspot.search.soft.shapes import Shapes

SOFTNESS = 0.02  # a name that is this much farther is e times less likely


def name_distances(ink: Ink, shapes: Shapes, names: Sequence[str], among: Ints | None = None) -> dict[str, float]:
    """The distance to each name that comes into question, best first. `names` has one name for each shape."""
    examples = defaultdict(list)
    for like in compare(ink, shapes, among):
        examples[names[like.index]].append(like.distance)
    distances = {name: near[0] + P["vote"] * (min(near[:2][-1], 2 * near[0]) - near[0]) for name, near in examples.items()}
    return dict(sorted(distances.items(), key=lambda item: item[1]))
