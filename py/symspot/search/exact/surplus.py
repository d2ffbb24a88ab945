"""Ink at a place that the template does not explain: is it a richer symbol's, or only the surroundings?

Lines that come from outside are forgiven, with all that hangs on them. Of the rest, what is fixed to the symbol
or centred in it weighs most, what merely lies on it weighs less, and what lies beside it weighs nothing.
"""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, point_sums, ranges, sums
from symspot.geometry.lines import TINY
from symspot.search.exact.additions import arrow_pairs, limbs
from symspot.search.exact.overlay import Overlay
from symspot.search.exact.template import REACH
from symspot.search.exact.visits import CENTRED, LONGEST, SPECK, TICK, Attachments, Visits

# Weights.
ON_A_SIGN, ON_A_PICTURE = 2.5, 0.9  # ink that is fixed or centred: see `fixed_weight`
LOOSE = 0.5  # furniture in a door's swing
SILL = 0.7  # a straight line across an open side, such as a door's threshold

# Amounts of the template's ink, in its diameters.
BARE = 2.2  # two or three lines, which many richer symbols contain
SIGN = 4.25  # a socket or a gate
PLAIN = 5.0  # with more it is a picture of a thing, and not every stroke has a meaning

# Lengths, in diameters.
SILL_DEPTH = 0.13  # how far inside the hull a sill may run
PATCH = 1 / 12  # ink counts up to PATCH_INK in each square of this side, so that a blot is not miles of ink
PATCH_INK = 1.3 * PATCH  # a line across it, at a slant
PATCHES_ACROSS = 32  # more than a window has
LETTER = 0.8  # a stroke of a word or a texture that may run across the place
PRONG = 1.6  # a wire is longer
OVERRUN = 0.15  # how far a curve must run on to be another curve
TANGENT = 0.375  # a curve that only touches the template shares less with it

DECISIVE = 0.4  # of the template's ink: a surplus that is enough alone
NEGLIGIBLE = 0.02  # the same: one that is not worth weighing
FACET = 0.25  # of a curve's length: a longer segment is a straight run
BLOT = 8  # specks: more are hatching
OTHER_TONE = 0.05  # between two pens
TEXTURE = 8.0  # a letter that crosses the outline excuses this many times its length inside


def fixed_weight(length: float) -> float:
    """Of ink that is fixed to a symbol with this much ink, or centred in it."""
    return float(np.clip(ON_A_SIGN * (SIGN / length) ** 2, ON_A_PICTURE, ON_A_SIGN))


@dataclass(frozen=True, eq=False)
class Surplus:
    amounts: Floats  # for each pose, the weighted length
    segments: Ints  # of the sheet, that make it up


def surplus(overlay: Overlay, explained: Bools, wanted: Bools) -> Surplus:
    """The surplus under the `wanted` poses."""
    visits, found = _on_the_symbol(overlay, explained, wanted)
    if overlay.template.length >= PLAIN or overlay.sheet.ink.traced:
        return found
    added = [
        arrow_pairs(overlay, np.flatnonzero(wanted)),
        *([limbs(visits)] if visits and overlay.template.complete else []),
    ]
    (pose, stroke), starts = np.concatenate(added, axis=1), overlay.sheet.strokes.starts
    amounts = found.amounts + DECISIVE * overlay.template.length * (np.bincount(pose, minlength=len(wanted)) > 0)
    return Surplus(amounts, np.append(found.segments, ranges(starts[stroke], starts[stroke + 1] - starts[stroke])[1]))


def _on_the_symbol(overlay: Overlay, explained: Bools, wanted: Bools) -> tuple[Visits | None, Surplus]:
    template, strokes, count = overlay.template, overlay.sheet.strokes, len(overlay.poses)
    stroke = strokes.stroke[overlay.segment]
    short = strokes.lengths[stroke] < (LONGEST * overlay.poses.scale)[overlay.pose]
    wanted = wanted & (sums(overlay.pose, overlay.weights * (short & ~explained), count) > NEGLIGIBLE * template.length)
    odd = np.flatnonzero(~explained & wanted[overlay.pose])
    if not len(odd):
        return None, Surplus(np.zeros(count), odd)
    visits, visit = Visits.of(overlay, stroke[odd], overlay.pose[odd])
    weight = _weights(visits, sums(visit, overlay.weights[odd]))
    amounts = np.zeros(len(weight))
    if template.length < PLAIN:
        on = np.flatnonzero(explained & short & wanted[overlay.pose])
        at, found = visits.find(stroke[on], overlay.pose[on])
        shared = sums(at, overlay.weights[on] * found, len(weight))
        overrun = _overrun(visits, shared) * (weight == 0) * fixed_weight(template.length)
        amounts = np.minimum(overrun, 2 * DECISIVE * template.length)  # so that it is still offered
        amounts[visits.ticks((weight > 0) & (shared < TICK / 2))] = DECISIVE * template.length
        amounts[visits.breaking_rings()] = DECISIVE * template.length
    counted = np.flatnonzero(weight[visit] > 0)
    amounts += sums(visit[counted], _thinned(overlay, odd[counted]), len(weight)) * weight
    return visits, Surplus(sums(visits.pose, amounts, count), overlay.segment[odd[counted]])


def _thinned(overlay: Overlay, samples: Ints) -> Floats:
    """The length that each sample counts for."""
    x, y = np.floor(overlay.points[samples].view(float) / PATCH).astype(np.intp).reshape(-1, 2).T % PATCHES_ACROSS
    patch = np.unique((overlay.pose[samples] * PATCHES_ACROSS + x) * PATCHES_ACROSS + y, return_inverse=True)[1]
    lengths: Floats = overlay.weights[samples]
    return lengths * np.minimum(PATCH_INK / sums(patch, lengths), 1)[patch]


def _weights(visits: Visits, seen: Floats) -> Floats:
    """How much each stroke's unexplained ink counts, given how much of that was seen."""
    template, attached = visits.template, visits.attachments()
    heavy, foreign, speck = fixed_weight(template.length), attached.foreign, visits.lengths < SPECK
    blot, stays = visits.total(speck & ~foreign) > BLOT, seen * ~foreign
    centred = np.abs(point_sums(visits.pose, visits.middle * stays)[visits.pose]) < CENTRED * visits.total(stays)
    meant = (attached.fixed & ~(speck & blot)) | (centred & ~blot & template.surrounds(0)) | template.is_frame
    weight = np.where(meant, heavy, min(LOOSE, heavy / 3))
    weight[_sills(visits, attached)] = SILL
    # A line that stays inside but hangs on the surroundings may be the symbol's, above all a bare one's.
    weight[foreign] = attached.tethered[foreign] * min(BARE / template.length, 1) * (template.length < PLAIN)
    if template.is_frame:
        weight[visits.ends_just_outside() & (visits.lengths < PRONG)] = heavy
    if template.length < PLAIN:  # beside a desk, such a ring is a bin
        weight[visits.bubbles() & ~blot] = heavy
    weight[visits.envelopes()] = heavy
    return weight * _unexcused(visits, attached, seen)


def _sills(visits: Visits, attached: Attachments) -> Bools:
    template = visits.template
    sill: Bools = attached.alone & attached.fixed & ~visits.curved & ~visits.continues_outline()
    sill &= visits.lengths >= SPECK
    sill[sill] = template.hull.depth(visits.middle[sill]) < SILL_DEPTH
    if template.length < BARE:  # there, a line close beside another is a door's leaf
        sill &= ~template.touches(visits.middle, REACH * template.cell)
    return sill


def _unexcused(visits: Visits, attached: Attachments, seen: Floats) -> Floats:
    """From 1 down to 0 for letters and texture that go on outside the symbol: across its outline, or in another pen."""
    letter = (visits.lengths < LETTER) & ~attached.fixed
    crossing = visits.total(seen * (letter & (visits.deepest > 0) & visits.leaves))
    letter &= ~attached.foreign
    left = np.where(letter, np.maximum(1 - TEXTURE * crossing / (visits.total(seen * letter) + TINY), 0), 1)
    tone = visits.strokes.ink.tone[visits.strokes.starts[visits.stroke]]
    label = (visits.lengths < 2 * LETTER) & (np.abs(tone - visits.overlay.tones[visits.pose]) > OTHER_TONE)
    return np.where(label & (visits.total(label & visits.leaves) > 0), 0, left)


def _overrun(visits: Visits, shared: Floats) -> Floats:
    """How far the template's curves run on. A straight run is no fault: walls and wires do that."""
    is_curve = visits.curved & (visits.strokes.longest[visits.stroke] / visits.scale < FACET * visits.lengths)
    runs_on = shared > TANGENT
    if visits.template.length < BARE:  # through a cusp too: half of a double door is no door
        runs_on |= visits.continues_outline() & (visits.lengths < BARE)
    over = (visits.lengths - shared) * (runs_on & is_curve)
    return np.where(over > OVERRUN, over, 0)
