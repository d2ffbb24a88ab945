"""How much it says for a design that it comes again: two like armchairs are no accident, two like boxes may be."""

import numpy as np

from symspot.geometry.arrays import Bools, Floats
from symspot.search.designs.catalogue import Designs
from symspot.search.designs.rough import is_fragment
from symspot.search.designs.traits import OWN_RIGHT

SLIVER = 0.985  # in elongation: a thinner design is a line
STRIP = 0.8  # and a thinner one is a stretch of wall if it sprawls, is a mere bend, or is cut out of more
CUT_OUT = 0.4  # see `Designs.wholeness`
# In detail:
ARC = 2.4  # less is a curve alone
CORNER = 3.9  # less, in one run of straight lines, is a corner of something
AMPLE = 40  # more adds little, or a room would beat what stands in it
SPRAWLING = 70  # a design with more must be flawlessly whole

WHOLENESS_POWER = 1.5  # above 1, so that a symbol beats itself with a stray line added
ENOUGH = 5  # a worth from which any design is as surely a symbol as any other
FEW_PARTS = 4  # up to here, as in a ground, each separate part counts as half a line more; beyond is hatching
STRAIGHT, CIRCLE = 0.6, 0.4  # straight lines repeat by chance more than curves do, and a bare circle says little


def worth_of(found: Designs) -> Floats:
    """About the number of lines in each design, less whatever speaks against it. 0 for what is surely no symbol."""
    detail, parts = found.detail, found.traits.parts
    lines = detail - 1 + (parts <= FEW_PARTS) * (parts - 1) / 2
    worth = lines / (1 + detail / AMPLE) * found.wholeness**WHOLENESS_POWER
    worth /= 1 + (detail / SPRAWLING * (1 - found.wholeness)) ** 2
    return np.where(_is_no_symbol(found), 0, worth * np.where(found.examples.is_straight, STRAIGHT, 1))


def use_of(found: Designs, worth: Floats) -> Floats:
    """The order in which a user would want to see the designs, largest first."""
    sureness = np.sqrt(np.minimum(worth, ENOUGH) * found.wholeness) * np.where(found.examples.is_circle, CIRCLE, 1)
    use: Floats = np.log(found.counts) * sureness
    return use


def may_stand_inside(found: Designs) -> Bools:
    """Which designs could be symbols even where they are part of another, like a door in a toilet cubicle."""
    examples = found.examples
    return (found.detail >= OWN_RIGHT) | ~(examples.is_straight | examples.is_circle | (found.detail < ARC))


def _is_no_symbol(found: Designs) -> Bools:
    examples = found.examples
    is_corner = examples.is_straight & (found.detail < CORNER) & (found.traits.parts == 1)
    parallel = np.abs(np.add.reduceat(examples.pieces.moments.axis[examples.members], examples.starts))
    is_hatching = (examples.sizes > FEW_PARTS) & (parallel > SLIVER * examples.sizes)
    is_doubtful = (found.detail > SPRAWLING) | (found.detail < CORNER) | (found.wholeness < CUT_OUT)
    is_sliver = examples.moments.elongation > np.where(is_doubtful, STRIP, SLIVER)
    barred: Bools = is_sliver | is_corner | is_hatching | found.traits.is_row | found.is_wired | found.is_scrap
    return barred | is_fragment(found) if examples.pieces.is_rough else barred
