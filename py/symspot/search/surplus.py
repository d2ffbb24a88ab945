"""Ink at a place that the template does not explain: is it a richer symbol's, or only the surroundings?

Lines that come from outside are forgiven, with all that hangs on them. Of the rest, what is fixed to the symbol
or centred in it weighs most, what merely lies on it weighs less, and what lies beside it weighs nothing.
"""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, components, point_sums, sums
from symspot.geometry.lines import TINY
from symspot.search.example import CLEARANCE
from symspot.search.overlay import Overlay
from symspot.search.template import REACH, Template

# Weights. See also `fixed_weight`.
LOOSE = 0.5  # furniture in a door's swing
SILL = 0.7  # a straight line across an open side, such as a door's threshold

# Lengths, in diameters of the template.
MARGIN = 0.08  # how far ink may stick out of the hull and still lie on the symbol
SILL_DEPTH = 0.13  # how far inside the hull a sill may run
CENTRED = 0.15
BUBBLE = 0.3  # the widest ring that is fixed to the outside of a symbol, as on a NAND gate
LONGEST = 4.0  # a longer stroke cannot stay inside
PATCH = 1 / 12  # ink counts up to one line across each square of this side, so that a blot is not miles of ink
SPECK = 0.25  # a hatch line or a leaf
LETTER = 0.8  # a stroke of a word or a texture that may run across the place
TICK = 0.1  # the shortest
PRONG = 1.6  # a wire is longer
OVERRUN = 0.15  # how far a curve must run on to be another curve
BARE = 2.2  # of ink: two or three lines, which many richer symbols contain
PLAIN = 5.0  # of ink: a sign, whose every stroke has a meaning, and not a picture of a thing

DECISIVE = 0.4  # of the template's ink: a surplus that is enough alone
BLOT = 8  # specks
OTHER_TONE = 0.05
TEXTURE = 8.0  # a letter that crosses the outline excuses this many times its length inside
NEGLIGIBLE = 0.02  # of the template's ink


def fixed_weight(length: float) -> float:
    """Of ink that is fixed to a symbol with this much ink, or centred in it. One tick makes another sign."""
    return float(np.clip(2.5 * (0.85 * PLAIN / length) ** 2, 0.9, 2.5))


@dataclass(frozen=True, eq=False)
class Surplus:
    amounts: Floats  # for each pose, the weighted length
    segments: Ints  # of the sheet, that make it up


def surplus(overlay: Overlay, explained: Bools, wanted: Bools) -> Surplus:
    """The surplus under the `wanted` poses."""
    template, strokes, count = overlay.template, overlay.sheet.strokes, len(overlay.poses)
    stroke = strokes.stroke[overlay.segment]
    short = strokes.lengths[stroke] < (LONGEST * overlay.poses.scale)[overlay.pose]
    wanted = wanted & (sums(overlay.pose, overlay.weights * (short & ~explained), count) > NEGLIGIBLE * template.length)
    odd = np.flatnonzero(~explained & wanted[overlay.pose])
    if not len(odd):
        return Surplus(np.zeros(count), odd)
    key = stroke.astype(np.int64) * count + overlay.pose
    keys, visit = np.unique(key[odd], return_inverse=True)
    visits = _Visits(overlay, (keys // count).astype(np.intp), (keys % count).astype(np.intp))
    seen = sums(visit, overlay.weights[odd])
    weight = visits.weights(seen)
    amounts = np.zeros(len(keys))
    if template.length < PLAIN:
        on = np.flatnonzero(explained & short & wanted[overlay.pose])
        at = np.minimum(np.searchsorted(keys, key[on]), len(keys) - 1)
        shared = sums(at, overlay.weights[on] * (keys[at] == key[on]), len(keys))
        overrun = visits.overrun(shared) * (weight == 0) * fixed_weight(template.length)
        amounts = np.minimum(overrun, 2 * DECISIVE * template.length)  # so that it is still offered
        amounts[visits.ticks((weight > 0) & (shared < TICK / 2))] = DECISIVE * template.length

    counted = np.flatnonzero(weight[visit] > 0)
    odd, visit = odd[counted], visit[counted]
    cell = np.floor(overlay.points[odd].view(float) / PATCH).astype(np.intp).reshape(-1, 2) & 63
    patch = np.unique((overlay.pose[odd] * 64 + cell[:, 0]) * 64 + cell[:, 1], return_inverse=True)[1]
    thinned = overlay.weights[odd] * np.minimum(1.3 * PATCH / sums(patch, overlay.weights[odd]), 1)[patch]
    amounts += sums(visit, thinned, len(keys)) * weight
    return Surplus(sums(visits.pose, amounts, count), overlay.segment[odd])


class _Visits:
    """Strokes of the sheet that hold unexplained ink, each as seen under one pose."""

    def __init__(self, overlay: Overlay, stroke: Ints, pose: Ints) -> None:
        self.overlay, self.stroke, self.pose = overlay, stroke, pose
        self.template: Template = overlay.template
        self.strokes = strokes = overlay.sheet.strokes
        self.tolerance = overlay.tolerance[pose]
        self.lengths: Floats = strokes.lengths[stroke] / overlay.poses.scale[pose]
        marks = strokes.marks.take(stroke, axis=1)
        self.marks: Points = overlay.poses.undo(np.broadcast_to(pose, marks.shape), marks)
        self.middle: Points = self.marks.mean(axis=0)
        self.curved: Bools = self.lengths > 1.01 * np.abs(self.marks[1] - self.marks[0])
        self.nodes = strokes.stroke_nodes.take(stroke, axis=1)
        self.closed: Bools = self.nodes[0] == self.nodes[1]
        self.solid: Bools = strokes.ink.solid[strokes.starts[stroke]]
        self.at_corner: Bools = strokes.degree[self.nodes] == 2
        self.on: Bools = self.template.touches(self.marks[:2], self.tolerance) & ~self.closed

        self.crosses: Bools = ~self.curved & self.template.touches(
            self.middle, overlay.precision[pose]
        )  # as a tick does a stem
        self.radius, self.farthest = np.abs(self.template.hull.corners).max(), np.abs(self.marks).max(axis=0)
        depth = np.full(self.marks.shape, -np.inf)
        near = np.flatnonzero(self.farthest < self.radius + 2 * BUBBLE)
        depth[:2, near] = self.template.hull.depth(self.marks[:2, near])
        depth[2:] = depth[1]
        depth[3, near] = self.template.hull.depth(self.middle[near])
        bent = near[self.curved[near]]
        depth[2:, bent] = self.template.hull.depth(self.marks[2:, bent])
        self.free_outside: Bools = ((strokes.degree[self.nodes] == 1) | (depth[:2] > -MARGIN)).all(axis=0)
        self.deepest: Floats = depth.max(axis=0)
        self.leaves: Bools = (depth.min(axis=0) < -MARGIN) | (self.lengths > LONGEST)

    def weights(self, seen: Floats) -> Floats:
        """How much each stroke's unexplained ink counts, given how much of that was seen."""
        template, heavy = self.template, fixed_weight(self.template.length)
        foreign, tethered, fixed, alone = self._attachments()
        fixed |= self.crosses
        junction = self._junctions()
        foreign, tethered, speck = foreign | junction, tethered & ~junction, self.lengths < SPECK
        blot = self._total(speck & ~foreign) > BLOT
        stays = seen * ~foreign
        centred = np.abs(point_sums(self.pose, self.middle * stays)[self.pose]) < CENTRED * self._total(stays)
        weight = np.where(
            (fixed & ~(speck & blot)) | (centred & ~blot & template.surrounds(0)) | template.is_frame,
            heavy,
            min(LOOSE, heavy / 3),
        )

        sill = alone & fixed & ~self.curved & ~speck & ~(self.at_corner & self.on).any(axis=0)
        sill[sill] = template.hull.depth(self.middle[sill]) < SILL_DEPTH
        if template.length < BARE:  # there, a line close beside another is a door's leaf
            sill &= ~template.touches(self.middle, REACH * template.cell)
        weight[sill] = SILL
        # A line that stays inside but hangs on the surroundings may be the symbol's, above all a bare one's.
        weight[foreign] = tethered[foreign] * min(BARE / template.length, 1) * (template.length < PLAIN)
        if template.is_frame:  # prongs that cross a ring and end just outside it are no wires
            weight[(self.lengths < PRONG) & (self.deepest > MARGIN) & self.leaves & self.free_outside] = heavy
        weight[self._envelopes() | (self._bubbles() & ~blot)] = heavy

        letter = (self.lengths < LETTER) & ~fixed
        crossing = self._total(seen * (letter & (self.deepest > 0) & self.leaves))
        unexcused = np.maximum(1 - TEXTURE * crossing / (self._total(stays * letter) + TINY), 0)
        # Letters in another pen are a label's, if there are more of them outside.
        tone = self.strokes.ink.tone[self.strokes.starts[self.stroke]]
        label = (self.lengths < 2 * LETTER) & (np.abs(tone - self.overlay.tones[self.pose]) > OTHER_TONE)
        weight[label & (self._total(label & self.leaves) > 0)] = 0
        return np.where(letter & ~foreign, weight * unexcused, weight)

    def overrun(self, shared: Floats) -> Floats:
        """How far the template's curves run on. A straight run is no fault: walls and wires do that."""
        straight = self.strokes.longest[self.stroke] / self.overlay.poses.scale[self.pose]
        runs_on = shared > 2.5 * OVERRUN  # more than a tangent shares
        if self.template.length < BARE:  # through a cusp too: half of a double door is no door
            runs_on |= (self.at_corner & self.on).any(axis=0) & (self.lengths < BARE)
        over = (self.lengths - shared) * (runs_on & self.curved & (straight < 0.25 * self.lengths))
        return np.where(over > OVERRUN, over, 0)

    def ticks(self, counted: Bools) -> Ints:
        """Straight strokes that stand on the symbol and end in the open. One more makes a double switch of a single."""
        sheet, scale = self.overlay.sheet, self.overlay.poses.scale[self.pose]
        fitting = counted & ~self.curved & ~self.leaves & (self.lengths > TICK + 6 * sheet.ink.grain / scale)
        tick: Ints = np.flatnonzero(fitting & ((self.on[0] ^ self.on[1]) | (self.crosses & ~self.on[0])))
        if not len(tick):
            return tick
        end, each = np.nonzero(~self.on[:, tick])
        stroke = self.stroke[tick[each]]
        asker, near, _ = sheet.index.near(self.strokes.marks[end, stroke], CLEARANCE * scale[tick[each]])
        return np.delete(tick, each[asker[self.strokes.stroke[near] != stroke[asker]]])

    def _total(self, values: Floats | Bools) -> Floats:
        """For each stroke, the sum over all those under its pose."""
        return sums(self.pose, values)[self.pose]

    def _attachments(self) -> tuple[Bools, Bools, Bools, Bools]:
        """Whether each stroke hangs on the surroundings, yet stays inside; is fixed to the symbol; stands alone."""
        count, poses = len(self.pose), len(self.overlay.poses)
        node = np.unique((self.nodes.astype(np.int64) * poses + self.pose).ravel(), return_inverse=True)[1]
        owner = np.tile(np.arange(count), 2)
        # Strokes hang together by the ends that meet away from the template, or that only cross it.
        on = self.on.ravel() & ~(self.at_corner.ravel() & (np.bincount(node)[node] == 2))
        clump = components(3 * count, owner[~on], node[~on] + count)[:count]
        alone, holds = np.bincount(clump)[clump] == 1, sums(clump[owner], on, count)[clump]
        leaves = sums(clump, self.leaves, count)[clump] > 0
        # An end on the template may be there for a wall's corner. A loop from the template and back is not.
        tied = sums(clump[owner], on & (sums(node, leaves[owner]) > 0)[node], count)[clump] > 0
        between = (sums(node, self.leaves[owner]) > 0)[node].reshape(2, -1).all(axis=0)
        tethered = ~self.leaves & ~between & ~self.curved & (self.lengths > 2 * SPECK)
        return leaves | (tied & (alone | (holds < 2))), tethered, holds > 0, alone

    def _junctions(self) -> Bools:
        """Filled dots on the outline, where a lead meets wires."""
        dot: Bools = self.solid & (self.lengths < np.pi * BUBBLE)
        dot[dot] = self.template.hull.depth(self.middle[dot]) < MARGIN
        return dot

    def _envelopes(self) -> Bools:
        snug: Bools = np.abs(self.farthest - self.radius) < MARGIN
        return snug & self.closed & np.less(np.abs(self.middle), CENTRED)

    def _bubbles(self) -> Bools:
        ring: Bools = self.closed & (self.lengths < np.pi * BUBBLE) & ~self.solid
        ring &= (np.abs(self.deepest) < 2 * self.tolerance) & (self.template.length < PLAIN)
        ring[ring] = self.template.touches(self.marks[:, ring], 3 * self.tolerance[ring]).any(axis=0)
        return ring
