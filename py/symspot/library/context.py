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
PRESENT = 0.3  # of the evidence for the best attested trade: from here on a trade is surely on the sheet
LEAST_EVIDENCE = 0.15  # about what one clear symbol gives
SIZE_RANGE = np.log(1.5)  # things of one name are up to this much larger or smaller than ours
SCALE_STEPS = np.linspace(0, 1, 200)


def strangeness(designs: Sequence[Design], sizes: Floats, evidence: Floats) -> Floats:
    """For each drawn shape (rows) and design (columns), from 0 for what is to be expected to 1 for the unlikely.

    `sizes` is the ratio of the shape's size to the design's, and `evidence` how far the pair is to be believed.
    """
    return np.minimum(_other_trade(designs, evidence.sum(axis=0)) + _other_size(designs, sizes, evidence), 1)


def _other_trade(designs: Sequence[Design], evidence: Floats) -> Floats:
    trades, trade = np.unique([TRADES.get(design.category, "") for design in designs], return_inverse=True)
    attested = sums(trade, evidence)
    absent = 1 - np.minimum(attested / max(PRESENT * attested.max(), LEAST_EVIDENCE), 1)
    return np.where(trades == "", 0, absent)[trade]


def _other_size(designs: Sequence[Design], sizes: Floats, evidence: Floats) -> Floats:
    """The sheet's scale is the one that most of the evidence agrees on."""
    millimetres = np.array([design.millimetres for design in designs])
    to_scale = millimetres > 0
    scales = np.log(sizes / np.where(to_scale, millimetres, 1))
    witness = (evidence > 0) & to_scale
    if not witness.any():
        return np.zeros_like(sizes)
    seen = scales[witness]
    tried = seen.min() + np.ptp(seen) * SCALE_STEPS
    support = np.maximum(1 - np.abs(tried[:, None] - seen) / SIZE_RANGE, 0) @ evidence[witness]
    off: Floats = np.clip(2 * (np.abs(scales - tried[support.argmax()]) / SIZE_RANGE - 1), 0, 1) * to_scale
    return off
