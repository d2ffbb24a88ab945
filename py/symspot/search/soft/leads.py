"""Leads are drawn at any length, or not at all. Both sides of a comparison are given short ones."""

import numpy as np

from symspot.geometry.arrays import Points
from symspot.geometry.lines import inside_box
from symspot.ink.segments import Ink

LEAD = 0.25  # of the body's size: the length that leads are brought to
ALONG = np.cos(np.radians(25))  # ink within this angle of an axis runs along it
STRAY = 0.04  # the share of the crosswise ink that may lie beyond the body: hooks and wobbles of the leads
LONG_LEADS = 0.08  # the share of the ink that must be cut off for the cut to matter


def trimmed(ink: Ink) -> Ink | None:
    """Ink with its leads cut short, or None if it has no long ones.

    The body ends, along an axis, with the last ink that runs across that axis. What goes on beyond is a lead.
    """
    heading = (ink.end - ink.start) / ink.lengths
    axis = np.exp(0.25j * np.angle((ink.lengths * heading**4).sum()))
    start, end = ink.start / axis, ink.end / axis
    extents = []
    for way in (1, 1j):
        across = np.abs((heading / axis / way).real) < ALONG
        if not across.any():
            return None
        at, weights = (np.append(start[across], end[across]) / way).real, np.tile(ink.lengths[across], 2)
        extents.append(np.quantile(at, [STRAY, 1 - STRAY], weights=weights, method="inverted_cdf"))
    low, high = extents[0] + 1j * extents[1]
    lead = LEAD * max((high - low).real, (high - low).imag) * (1 + 1j)
    enter, leave = inside_box(start, end, low - lead, high + lead)
    if not 0 < (np.maximum(leave - enter, 0) * ink.lengths).sum() < (1 - LONG_LEADS) * ink.lengths.sum():
        return None
    kept, along = enter < leave, ink.end - ink.start
    return Ink.plain((ink.start + enter * along)[kept], (ink.start + leave * along)[kept])


def with_stubs(body: Ink, tips: Points, tails: Points) -> Ink | None:
    """A drawn symbol with the first stretch of the lines that leave it, which run from `tips` to `tails`."""
    points = np.concatenate([body.start, body.end])
    heading = (tails - tips) / np.abs(tails - tips)
    local = (points - tips[:, None]) / heading[:, None]
    size = np.maximum(np.ptp(local.real, axis=1), np.ptp(local.imag, axis=1))
    length = np.minimum(local.real.max(axis=1) + LEAD * size, np.abs(tails - tips))
    leaves = length > local.real.max(axis=1) + LEAD * size / 2
    if not 0 < leaves.sum() <= 4:
        return None
    return Ink.plain(np.append(body.start, tips[leaves]), np.append(body.end, (tips + heading * length)[leaves]))
