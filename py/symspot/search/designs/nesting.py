"""Which designs hold which: a ground holds its three short bars, and a ball valve its bow tie."""

import numpy as np

from symspot.geometry.arrays import Floats, Ints
from symspot.search.designs.catalogue import Designs

SNUG = 1.3  # a design this many times as wide as another is its setting, not its whole
SNUG_BY_ONE = 2.0  # the same, where it has just one piece more
FEW = (2, 3)  # and the other has this many, like two of the bars of a ground
FAITHFUL = 0.95  # the share of a part's copies that its whole must hold
SAMPLED = 40  # copies that are enough to tell
AS_WHOLE = 0.75  # a whole has at least this share of its part's wholeness


def whole_of(found: Designs, design: int) -> int:
    """The fullest design of about the same extent that holds nearly every copy of this one. Often itself."""
    holders, held = _holders(found, design)
    holders = holders[(held >= FAITHFUL) & (found.counts[holders] > 1)]
    fullness = found.examples.moments.length[holders] * found.wholeness[holders]
    return int(holders[fullness.argmax()]) if len(holders) and found.counts[design] > 1 else design


def fuller_than(found: Designs, design: int) -> list[int]:
    """The designs of about the same extent that hold some copies of this one, the likeliest first."""
    holders, held = _holders(found, design)
    return [holder for holder in holders[np.argsort(-held * found.wholeness[holders])].tolist() if holder != design]


def _holders(found: Designs, design: int) -> tuple[Ints, Floats]:
    """The designs that may be this one's whole, and the share of its copies that each holds."""
    own, examples, traits = found.copies(design), found.examples, found.traits
    own = own[:: len(own) // SAMPLED + 1]
    inner, outer = found.places.holders(own)
    holders, held = np.unique(np.unique(found.places.design[outer] * SAMPLED + inner) // SAMPLED, return_counts=True)
    by_one = (examples.sizes[holders] == examples.sizes[design] + 1) & (examples.sizes[design] in FEW)
    fits = examples.reach[holders] < np.where(by_one, SNUG_BY_ONE, SNUG) * examples.reach[design]
    fits &= ~traits.is_row[holders] & ~found.is_wired[holders]
    fits &= traits.is_scattered[design] | ~traits.is_scattered[holders]
    fits &= found.wholeness[holders] >= AS_WHOLE * found.wholeness[design]
    return holders[fits], held[fits] / len(own)
