"""Sub-shapes of two, three and four nodes, by the row descriptors of definition 4 and the synonyms of table 1."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Floats
from symspot.signatures.graph import LABELS, Graphs


@dataclass(frozen=True)
class Subshape:
    """An equivalence class of descriptors. "PL" stands for every order of those labels: [s P L] and [s L P]."""

    name: str
    synonyms: tuple[str, ...]

    @property
    def level(self) -> int:
        """How many nodes it has."""
        return len(self.synonyms[0]) + 1


TABLE_1 = (
    Subshape("four parallels", ("PPP",)),
    Subshape("comb", ("PPL", "LLL")),
    Subshape("rectangle", ("PLL",)),
    Subshape("three parallels", ("PP",)),
    Subshape("three sides of a rectangle", ("PL", "LL")),
    Subshape("triangle", ("11",)),
    Subshape("parallels", ("P",)),
    Subshape("right-angled corner", ("L",)),
    Subshape("corner", ("1",)),
)
# Table 1 lists only "some possible rows". These add the label T, mixed corners, and arcs.
FURTHER = (
    Subshape("trapezium", ("P11",)),
    Subshape("fan", ("111",)),
    Subshape("rounded rectangle", ("PJJ",)),
    Subshape("right triangle", ("L1",)),
    Subshape("zigzag", ("P1",)),
    Subshape("parallels and a perpendicular", ("PT", "TT")),
    Subshape("arc between two others", ("JJ",)),
    Subshape("sector", ("JC", "CC")),
    Subshape("perpendiculars", ("T",)),
    Subshape("joined arc", ("J",)),
    Subshape("centred arc", ("C",)),
)
SUBSHAPES = tuple(sorted(TABLE_1 + FURTHER, key=lambda shape: shape.level))


def occurrences(graphs: Graphs) -> Floats:
    """The votes for each of SUBSHAPES in each graph. Every row of every subgraph's matrix votes.

    Equation 1 counts the subgraphs, and they grow as n^4. None is listed here: a row of the whole matrix that has
    p labels P and l labels L lies in C(p, 1) * C(l, 2) subgraphs where it reads [s P L L].
    """
    cells = len(graphs.nodes) * len(LABELS)
    tally = sum(np.bincount(node * len(LABELS) + graphs.labels, minlength=cells) for node in graphs.edges)
    in_row = dict(zip(LABELS, np.reshape(tally, (-1, len(LABELS))).T.astype(float), strict=True))
    votes = np.zeros((len(SUBSHAPES), len(graphs.nodes)))
    for row, shape in zip(votes, SUBSHAPES, strict=True):
        for descriptor in shape.synonyms:
            row += math.prod(_choose(in_row[label], k) for label, k in Counter(descriptor).items())
    return np.add.reduceat(votes, graphs.starts[:-1], axis=1).T


def _choose(n: Floats, k: int) -> Floats:
    return n if k == 1 else _choose(n, k - 1) * (n - k + 1) / k
