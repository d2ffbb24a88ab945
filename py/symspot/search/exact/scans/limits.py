"""How much a copy in a scan may differ from the example.

A plain symbol fits many places by chance, and an intricate one hardly any, so the limits grow with its ink.
"""

import numpy as np

from symspot.geometry.arrays import ordered
from symspot.search.exact.template import Template
from symspot.search.exact.verdict import DRAWN, Limits
from symspot.search.exact.verify import Evidence

TYPICAL_INK = 4.0  # diameters: a socket or a chair, for which the figures below hold
MOST_MISSING = 0.1  # of the ink
MISSING_GROWTH = 1.5  # the power of the ink by which that limit grows
MOST_EVER_MISSING = 0.2  # of the ink: where it stops growing
NOISE = 0.015  # of the ink: what a clean copy of a clean example may lack
LIKE_THE_BEST = 3.0  # times what the better copies lack, beside that
BETTER_COPIES = 0.4  # their rank among all, as a share
MOST_INKED = 0.45  # of the paper inside the symbol
INKED_GROWTH = 0.8  # the power of the ink by which that limit grows
INKED_RANGE = (0.5, 2.0)  # times the typical ink: beyond, the limit stays
TRACED_LEEWAY = 3.2  # a trace has that many more flaws than the drawing that was scanned
# For an example from a scan, on a vector drawing.
TRACED = Limits(*(TRACED_LEEWAY * limit for limit in DRAWN))._replace(redrawn=DRAWN.redrawn)


def most_missing(template: Template) -> float:
    """The share of its ink that a copy may lack."""
    return float(min(MOST_MISSING * (template.length / TYPICAL_INK) ** MISSING_GROWTH, MOST_EVER_MISSING))


def most_inked(template: Template) -> float:
    """The share of the paper inside it that may be inked in a copy."""
    return float(MOST_INKED * np.clip(template.length / TYPICAL_INK, *INKED_RANGE) ** INKED_GROWTH)


def scan_limits(template: Template, evidence: Evidence) -> Limits:
    """For a search on a scan, given the evidence at the sizes where copies are expected.

    An example may hold some of its surroundings, or be drawn by hand. Then even its best copies lack some of it, and
    the others may too. If its best copies lack nothing, a place that lacks a little is another symbol.
    """
    widest = Limits(most_missing(template), TRACED_LEEWAY * DRAWN.extra, DRAWN.other_pen, most_inked(template))
    lacking = ordered(evidence.missing[widest.flaws(evidence).max(axis=0) < 1])[1:]  # the first may be the example
    if not len(lacking):
        return widest
    usual = NOISE * max(template.length / TYPICAL_INK, 1) + LIKE_THE_BEST * lacking[int(BETTER_COPIES * len(lacking))]
    return widest._replace(missing=min(widest.missing, usual))
