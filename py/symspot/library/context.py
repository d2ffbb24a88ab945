"""What a whole sheet says about each name: a floor plan has no diodes, and its chairs are smaller than its doors."""

from collections.abc import Sequence

import numpy as np

from symspot.geometry.arrays import Floats, sums
from symspot.library.design import Design

TRADES = {
    "doors and windows": "building",
    "furniture": "building",
    "sanitary and kitchen": "building",
    "electrical": "wiring",
    "circuits": "electronics",
    "logic": "electronics",
    "piping": "piping",
}
PRESENT = 0.5  # of the names of the best attested trade: from here on a trade is surely on the sheet
CLEAR = 0.15  # about the evidence that one clear symbol gives
SIZE_RANGE = np.log(1.5)  # things of one name are up to this much larger or smaller than ours
ODD_SIZE = 0.7  # less strange than an absent trade, because a sheet may hold details at another scale
BY_CHANCE = 0.5  # of a name: the most that simple shapes can attest
SCALE_STEPS = np.linspace(0, 1, 200)  # the scales that are tried, from the least that a witness gives to the most


def weigh(designs: Sequence[Design], sizes: Floats, evidence: Floats) -> tuple[Floats, Floats]:
    """For each drawn shape (rows) and design (columns), how strange and how familiar the name would be, from 0 to 1.

    `sizes` is the ratio of the shape's size to the design's, and `evidence` how far the pair is to be believed.
    A name is familiar if it is already attested on the sheet, and the shape has the very size of such a thing.
    """
    off, by_design = _off_scale(designs, sizes, evidence), evidence.sum(axis=0)
    to_scale, simple = np.array([(design.millimetres > 0, design.simple) for design in designs]).T
    _, first, name = np.unique([design.name for design in designs], return_index=True, return_inverse=True)
    # One simple shape proves nothing, however often it occurs: arrows look like earths, and dimensions like tubes.
    by_chance = np.minimum(sums(name, by_design * simple) / CLEAR, BY_CHANCE)
    attested = np.minimum(sums(name, by_design * ~simple) / CLEAR + by_chance, 1)
    strange = _absent([designs[n] for n in first], attested)[name] + np.minimum(_ramp(off - 1), ODD_SIZE) * to_scale
    return np.minimum(strange, 1), _ramp(1 - off) * (to_scale & ~simple) * attested[name] * (strange == 0)


def _ramp(excess: Floats) -> Floats:
    """From 0 at a limit to 1 at half a unit past it, so that no judgement jumps."""
    return np.clip(2 * excess, 0, 1)


def _absent(designs: Sequence[Design], attested: Floats) -> Floats:
    """Given a design of each name, how far its trade is absent. A trade shows by how many of its names are attested."""
    trades, trade = np.unique([TRADES.get(design.category, "") for design in designs], return_inverse=True)
    names = sums(trade, attested)
    absent = _ramp(1 - names / max(PRESENT * names.max(), 1))
    return np.where(trades == "", 0, absent)[trade]


def _off_scale(designs: Sequence[Design], sizes: Floats, evidence: Floats) -> Floats:
    """In SIZE_RANGEs. The sheet's scale is the one that most of the evidence agrees on."""
    millimetres = np.array([design.millimetres for design in designs])
    to_scale = millimetres > 0
    scales = np.log(sizes / np.where(to_scale, millimetres, 1))
    witness = (evidence > 0) & to_scale
    if not witness.any():
        return np.zeros_like(sizes)
    seen = scales[witness]
    tried = seen.min() + np.ptp(seen) * SCALE_STEPS
    support = np.maximum(1 - np.abs(tried[:, None] - seen) / SIZE_RANGE, 0) @ evidence[witness]
    off: Floats = np.abs(scales - tried[support.argmax()]) / SIZE_RANGE
    return off
