"""Symbols that are another and one curve more, outside it: a NAND gate's bubble, an XOR gate's second back.

The exact search weighs the ink on and inside a symbol's outline. These curves lie beyond that.
"""

import numpy as np

from symspot.geometry.arrays import Bools
from symspot.geometry.discs import around
from symspot.geometry.lines import distance_to_segments
from symspot.geometry.pose import Poses
from symspot.ink.segments import Ink
from symspot.search.designs.fingerprints import OFF_ROUND, hashed
from symspot.search.designs.pieces import Pieces
from symspot.search.match import Match

# Lengths are in reaches of the plainer symbol, from its centre to its farthest point.
FARTHEST = 1.6  # the centre of such a curve
BUBBLE = (0.08, 0.4)  # the least and the most radius
TOUCH = 0.04  # a narrower gap is none
ECHO_GAP = 0.35  # the farthest that a second curve runs from the first
ECHO_REACH = 0.5  # and its least reach

BEYOND = 1.3  # the body may reach this many times as far as the curve's middle, on that side
CURVED = 2  # straight stretches for each unit of detail: a curve turns by small steps
CROWD = 40  # see `around`


def is_richer(pieces: Pieces, matches: list[Match]) -> Bools:
    """Which matches of one model have such a curve among the `pieces` of their sheet."""
    model = matches[0].model
    centre = _middle(model)
    own_reach = np.abs(np.append(model.start, model.end) - centre).max()
    poses = Poses.of([match.pose for match in matches])
    centres, reach = poses(np.array([centre]))[:, 0], own_reach * poses.scale
    sizes = BUBBLE[0] * reach, reach
    place, piece = around(pieces.moments.centre, pieces.reach, centres, FARTHEST * reach, sizes, CROWD)
    apart = np.abs(pieces.moments.centre[piece] - centres[place]) / reach[place]
    curves = np.flatnonzero(pieces.sides[piece] > CURVED * pieces.detail[piece])
    curves = curves[np.argsort(apart[curves])]
    nearest = curves[np.unique(piece[curves], return_index=True)[1]]  # the next copy's curves are its own
    place, piece = place[nearest], piece[nearest]
    layouts = hashed(pieces.kinds[piece], apart[nearest] / TOUCH + OFF_ROUND)
    _, examples, layout = np.unique(layouts, return_index=True, return_inverse=True)
    belongs = [
        _belongs(pieces.ink_of(piece[[one]]).moved(matches[place[one]].pose.inverse()), model, centre, own_reach)
        for one in examples.tolist()
    ]
    return np.bincount(place[np.array(belongs, bool)[layout]], minlength=len(matches)) > 0


def _middle(ink: Ink) -> complex:
    return complex(np.average((ink.start + ink.end) / 2, weights=ink.lengths))


def _belongs(curve: Ink, body: Ink, centre: complex, reach: float) -> bool:
    """Whether a curve is a bubble that touches the body from outside, or runs beside its outline."""
    middle = _middle(curve)
    if curve.solid.any() or abs(middle - centre) < TOUCH * reach:  # a junction's dot, or a ring
        return False
    if ((np.append(body.start, body.end) - centre) / (middle - centre)).real.max() > BEYOND:
        return False
    spokes = np.abs(curve.start - middle) / reach
    distances = distance_to_segments(np.append(curve.start, middle)[:, None], body.start, body.end).min(axis=1)
    *gaps, from_middle = distances / reach
    if np.ptp(spokes) < TOUCH:
        return bool(spokes[0] < BUBBLE[1] and abs(from_middle - spokes[0]) < TOUCH < max(gaps))
    return bool(spokes.max() > ECHO_REACH and min(gaps) > TOUCH and max(gaps) < ECHO_GAP)
