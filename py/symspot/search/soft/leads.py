"""Leads are drawn at any length, or not at all. Both sides of a comparison are given short ones."""

import numpy as np

from symspot.geometry.arrays import Points
from symspot.geometry.lines import inside_box
from symspot.ink.segments import Ink

LEAD = 0.25  # of the body's size: the length that leads are brought to
ALONG = np.cos(np.radians(25))  # ink within this angle of an axis runs along it
STRAY = 0.04  # the share of the crosswise ink that may lie beyond the body: hooks and wobbles of the leads
THINNEST = 0.2  # of its size: crosswise ink that is thinner is itself a line of leads, not a body
LONG_LEADS = 0.08  # the share of the ink that must be cut off for the cut to matter


def trimmed(ink: Ink) -> Ink | None:
    """Ink with its leads cut short, or None if it has no long ones.

    The body ends, along an axis, with the last ink that runs across that axis. What goes on beyond is a lead.
    """
    heading = (ink.end - ink.start) / ink.lengths
    axis = np.exp(0.25j * np.angle((ink.lengths * heading**4).sum()))
    start, end = ink.start / axis, ink.end / axis
    (left, right), (top, bottom) = (_limits(start / way, end / way) for way in (1, 1j))
    enter, leave = inside_box(start, end, complex(left, top), complex(right, bottom))
    if not 0 < (np.maximum(leave - enter, 0) * ink.lengths).sum() < (1 - LONG_LEADS) * ink.lengths.sum():
        return None
    kept, along = enter < leave, ink.end - ink.start
    return Ink.plain((ink.start + enter * along)[kept], (ink.start + leave * along)[kept])


def _limits(start: Points, end: Points) -> tuple[float, float]:
    """Where leads along the x axis should end."""
    lengths = np.abs(end - start)
    across = np.abs((end - start).real) < ALONG * lengths
    if across.any():
        body, weights = np.append(start[across], end[across]), np.tile(lengths[across], 2)
        low, high = np.quantile(body.real, [STRAY, 1 - STRAY], weights=weights, method="inverted_cdf")
        size = max(high - low, np.ptp(body.imag))
        if high - low > THINNEST * size:
            return low - LEAD * size, high + LEAD * size
    return min(start.real.min(), end.real.min()) - lengths.max(), max(start.real.max(), end.real.max()) + lengths.max()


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
