"""Leads are drawn at any length, or not at all. Both sides of a comparison are given short ones."""

import numpy as np

from symspot.geometry.arrays import Points
from symspot.geometry.lines import distance_to_segments, inside_box, within
from symspot.ink.segments import Ink

LEAD = 0.25  # of the body's size: the length that leads are brought to
ALONG = np.cos(np.radians(25))  # ink within this angle of an axis runs along it
STRAY = 0.04  # the share of the crosswise ink that may lie beyond the body: hooks and wobbles of the leads
THINNEST = 0.2  # of its size: crosswise ink that is thinner is itself a line of leads, not a body
TOUCH = 0.08  # of the body's size: a lead may end at the edge of a thick line
MOST_LEADS = 4  # more lines than this that leave a body are no leads
LONG_LEADS = 0.08  # the share of the ink that must be cut off for the cut to matter


def trimmed(ink: Ink, lead: float = LEAD) -> Ink | None:
    """Ink with its leads cut short, or None if it has no long ones.

    The body ends, along an axis, with the last ink that runs across that axis. What goes on beyond is a lead.
    """
    heading = (ink.end - ink.start) / ink.lengths
    axis = np.exp(0.25j * np.angle((ink.lengths * heading**4).sum()))
    start, end = ink.start / axis, ink.end / axis
    (left, right), (top, bottom) = (_limits(start / way, end / way, lead) for way in (1, 1j))
    enter, leave = inside_box(start, end, complex(left, top), complex(right, bottom))
    if not 0 < (np.maximum(leave - enter, 0) * ink.lengths).sum() < (1 - LONG_LEADS) * ink.lengths.sum():
        return None
    kept, along = enter < leave, ink.end - ink.start
    return Ink.plain((ink.start + enter * along)[kept], (ink.start + leave * along)[kept])


def _limits(start: Points, end: Points, lead: float) -> tuple[float, float]:
    """Where leads along the x axis should end."""
    lengths = np.abs(end - start)
    across = np.abs((end - start).real) < ALONG * lengths
    if across.any():
        body, weights = np.append(start[across], end[across]), np.tile(lengths[across], 2)
        low, high = np.quantile(body.real, [STRAY, 1 - STRAY], weights=weights, method="inverted_cdf")
        size = max(high - low, np.ptp(body.imag))
        if high - low > THINNEST * size:
            return low - lead * size, high + lead * size
    return min(start.real.min(), end.real.min()) - lengths.max(), max(start.real.max(), end.real.max()) + lengths.max()


def with_stubs(body: Ink, tips: Points, tails: Points) -> Ink | None:
    """A drawn symbol with short leads, from the lines that leave it. Lines run from `tips` to `tails`."""
    points = np.append(body.start, body.end)
    x0, y0, x1, y1 = body.box
    size = max(x1 - x0, y1 - y0)
    near = np.flatnonzero(
        within(tips, complex(x0, y0) - TOUCH * size * (1 + 1j), complex(x1, y1) + TOUCH * size * (1 + 1j))
    )
    tips, along = tips[near], tails[near] - tips[near]
    length = np.abs(along)
    heading = along / length
    inside = ((points - tips[:, None]) / heading[:, None]).real.max(axis=1)
    leaves = np.flatnonzero(length > inside + LEAD * size / 2)
    leaves = leaves[distance_to_segments(tips[leaves, None], body.start, body.end).min(axis=1) < TOUCH * size]
    if not 0 < len(leaves) <= MOST_LEADS:
        return None
    ends = tips + heading * np.minimum(length, inside + LEAD * size)
    return Ink.plain(np.append(body.start, tips[leaves]), np.append(body.end, ends[leaves]))
