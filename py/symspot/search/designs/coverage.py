"""Which ink the symbols chosen so far cover."""

import numpy as np

from symspot.geometry.arrays import Bools, Floats
from symspot.search.designs.fingerprints import frequencies
from symspot.search.designs.groups import Groups

VARIANT = 1.6  # designs whose ink differs by less than this ratio are variants of each other
FILLING = 1.1  # unless one has this much more ink, not yet covered and inside the other
AS_WIDE = 1.02  # in radii: ink inside does not widen a design
MOSTLY = 0.7  # of a design's ink: with this share in others, it is made of them


class Coverage:
    """For each piece, the ink of the smallest and of the largest chosen design that holds it.

    The `copies` that the methods take are the places of one `design`.
    """

    def __init__(self, examples: Groups) -> None:
        pieces, self.figures = examples.pieces, examples.moments
        self.least, self.most = np.full(len(pieces), np.inf), np.zeros(len(pieces))
        self.radius, self.owner = np.zeros(len(pieces)), np.zeros(len(pieces), np.intp)  # of the largest
        self.copies = np.zeros(len(pieces), np.intp)  # of the largest, too
        self.owned = np.zeros(1, np.intp)  # how many pieces each owner took. Owner 0 is nobody

    def add(self, copies: Groups, design: int) -> None:
        pieces, length = copies.members, self.figures.length[design]
        taken = np.unique(pieces[self.most[pieces] < length])
        self.most[taken], self.radius[taken], self.owner[taken] = length, self.figures.radius[design], len(self.owned)
        self.copies[taken] = len(copies)
        self.least[pieces] = np.minimum(self.least[pieces], length)
        self.owned = np.append(self.owned, len(taken))

    def unexplained(self, copies: Groups, design: int, may_stand_inside: bool) -> tuple[float, float]:
        """How many copies are no variant or part of a chosen design, and the share of their ink that is new."""
        pieces, length, radius = copies.members, self.figures.length[design], self.figures.radius[design]
        most = self.most[pieces]
        filled = (most * FILLING < length) & (radius < self.radius[pieces] * AS_WIDE)
        new = (most == 0) | (filled & (np.minimum.reduceat(most, copies.starts) == 0)[copies.owners])
        if may_stand_inside:
            new |= self.least[pieces] > VARIANT * length
        own = shares(copies, (new | (most < length / VARIANT)) * exclusive(copies))
        counted = own > 1 / VARIANT
        if not counted.any():
            return 0, 0
        return float((own[counted] ** 2).sum()), float(shares(copies, new)[counted].mean())

    def gathers(self, copies: Groups) -> bool:
        """Whether the chosen designs that the copies are made of stand hardly anywhere else."""
        held = np.bincount(self.owner[copies.members], minlength=len(self.owned))[1:]
        return bool((held**2 / np.maximum(self.owned[1:], 1)).sum() > MOSTLY * held.sum())


def shares(copies: Groups, weights: Bools | Floats) -> Floats:
    """For each copy, the mean over its ink of a weight of its pieces."""
    lengths = copies.pieces.moments.length[copies.members]
    held: Floats = np.add.reduceat(lengths * weights, copies.starts) / np.add.reduceat(lengths, copies.starts)
    return held


def exclusive(copies: Groups) -> Floats:
    """How much each member belongs to its own copy alone. Copies that overlap each other are not all real."""
    return 1 / frequencies(copies.members.astype(np.int64))
