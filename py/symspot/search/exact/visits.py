"""The strokes of a sheet that a template does not explain, and how each stands to it."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints, Points, components, sums
from symspot.search.exact.example import CLEARANCE
from symspot.search.exact.overlay import Overlay

# Lengths, in diameters of the template.
MARGIN = 0.08  # how far ink may stick out of the hull and still lie on the symbol
CENTRED = 0.15  # how far from the middle
LONGEST = 4.0  # a longer stroke cannot stay inside
BUBBLE = 0.3  # the widest ring or dot on the outline, as on a NAND gate
SPECK = 0.25  # a hatch line or a leaf
TICK = 0.1  # the shortest stroke that stands on a symbol and changes its meaning
ENVELOPE = 0.9  # the usual width of a transistor's ring

SPUR = 6  # grains by which a tick must be longer still: in a coarse file, a shorter one is noise
ENVELOPED = 0.6  # of the template's ink, inside an envelope
ROUNDNESS = 0.1  # of its radius, by which an envelope may differ from a circle
CURVED = 1.01  # length over chord, from which a stroke is not straight


class Attachments(NamedTuple):
    foreign: Bools  # it leaves the place, or hangs on a stroke that does
    tethered: Bools  # yet it is a straight line that stays inside
    fixed: Bools  # to the symbol
    alone: Bools  # it hangs on no other unexplained stroke


class Visits:
    """One entry for each stroke under each pose, in the template's frame.

    `marks` (5, visits) are a stroke's two ends and three points between. `nodes` (2, visits) are equal where ends meet.
    """

    def __init__(self, overlay: Overlay, stroke: Ints, pose: Ints) -> None:
        self.overlay, self.template, self.strokes = overlay, overlay.template, overlay.sheet.strokes
        self.stroke, self.pose = stroke, pose
        self.scale, self.tolerance = overlay.poses.scale[pose], overlay.tolerance[pose]
        self.lengths: Floats = self.strokes.lengths[stroke] / self.scale
        marks = self.strokes.marks.take(stroke, axis=1)
        self.marks: Points = overlay.poses.undo(np.broadcast_to(pose, marks.shape), marks)
        self.nodes = self.strokes.stroke_nodes.take(stroke, axis=1)
        self.closed: Bools = self.nodes[0] == self.nodes[1]
        self.curved: Bools = self.lengths > CURVED * np.abs(self.marks[1] - self.marks[0])
        self.middle: Points = np.where(self.closed, self.marks[1:].mean(axis=0), self.marks.mean(axis=0))

    @classmethod
    def of(cls, overlay: Overlay, stroke: Ints, pose: Ints) -> tuple["Visits", Ints]:
        """The distinct ones among some pairs, and which of those each pair is."""
        _, first, visit = np.unique(pair_keys(stroke, pose), return_index=True, return_inverse=True)
        return cls(overlay, stroke[first], pose[first]), visit

    def find(self, stroke: Ints, pose: Ints) -> tuple[Ints, Bools]:
        """For each of some pairs, its index here, and whether it is here at all."""
        own, wanted = pair_keys(self.stroke, self.pose), pair_keys(stroke, pose)
        at = np.searchsorted(own[:-1], wanted)
        return at, own[at] == wanted

    @cached_property
    def farthest(self) -> Floats:
        """How far each stroke gets from the template's centre."""
        farthest: Floats = np.abs(self.marks).max(axis=0)
        return farthest

    @cached_property
    def on(self) -> Bools:
        """(2, visits): whether each end lies on the template."""
        return self.template.touches(self.marks[:2], self.tolerance) & ~self.closed

    @cached_property
    def crosses(self) -> Bools:
        """Whether a stroke is straight, with its middle on the template."""
        return ~self.curved & self.template.touches(self.middle, self.overlay.precision[self.pose])

    @cached_property
    def deepest(self) -> Floats:
        """How far each stroke gets into the template's hull."""
        deepest: Floats = self._depths.max(axis=0)
        return deepest

    @cached_property
    def leaves(self) -> Bools:
        """Whether a stroke goes outside the hull."""
        leaves: Bools = (self._depths.min(axis=0) < -MARGIN) | (self.lengths > LONGEST)
        return leaves

    @cached_property
    def _at_corner(self) -> Bools:
        """(2, visits): whether each end meets just one other end."""
        at_corner: Bools = self.strokes.degree[self.nodes] == 2
        return at_corner

    @cached_property
    def _solid(self) -> Bools:
        return self.strokes.ink.solid[self.strokes.starts[self.stroke]]

    @cached_property
    def _radius(self) -> float:
        """Of the template, about its centre."""
        return float(np.abs(self.template.hull.corners).max())

    @cached_property
    def _depths(self) -> Floats:
        """Of each mark in the hull, measured only where it can matter."""
        hull, depth = self.template.hull, np.full(self.marks.shape, -np.inf)
        near = np.flatnonzero(self.farthest < self._radius + 2 * BUBBLE)
        depth[:2, near] = hull.depth(self.marks[:2, near])
        depth[2:] = depth[1]
        depth[3, near] = hull.depth(self.middle[near])
        bent = near[self.curved[near]]
        depth[2:, bent] = hull.depth(self.marks[2:, bent])
        return depth

    def total(self, values: Floats | Bools) -> Floats:
        """For each stroke, the sum over all those under its pose."""
        return sums(self.pose, values)[self.pose]

    def attachments(self) -> Attachments:
        """What each stroke hangs on, by itself or through other unexplained strokes."""
        count = len(self.pose)
        node = np.unique(pair_keys(self.nodes, self.pose).ravel(), return_inverse=True)[1]
        owner = np.tile(np.arange(count), 2)
        # Strokes hang together by the ends that meet away from the template, or that only cross it.
        on = self.on.ravel() & ~(self._at_corner.ravel() & (np.bincount(node)[node] == 2))
        clump = components(3 * count, owner[~on], node[~on] + count)[:count]
        alone, holds = np.bincount(clump)[clump] == 1, sums(clump[owner], on, count)[clump]
        leaves = sums(clump, self.leaves, count)[clump] > 0

        # An end on the template may be there for a wall's corner. A loop from the template and back is not.
        tied = sums(clump[owner], on & (sums(node, leaves[owner]) > 0)[node], count)[clump] > 0
        between = (sums(node, self.leaves[owner]) > 0)[node].reshape(2, -1).all(axis=0)
        tethered = ~self.leaves & ~between & ~self.curved & (self.lengths > 2 * SPECK)
        foreign = leaves | (tied & (alone | (holds < 2))) | self._junctions()
        return Attachments(foreign, tethered, (holds > 0) | self.crosses, alone)

    def continues_outline(self) -> Bools:
        """Whether a stroke shares a plain corner with the symbol."""
        shares: Bools = (self._at_corner[0] & self.on[0]) | (self._at_corner[1] & self.on[1])
        return shares

    def ends_just_outside(self) -> Bools:
        """Whether a stroke crosses the symbol and stops, with nothing joined to it out there."""
        loose = (self.strokes.degree[self.nodes] == 1) | (self._depths[:2] > -MARGIN)
        stops: Bools = self.leaves & (self.deepest > MARGIN) & loose[0] & loose[1]
        return stops

    def envelopes(self) -> Bools:
        """Closed strokes that fit around the symbol, and rings around all but its leads."""
        snug: Bools = (np.abs(self.farthest - self._radius) < MARGIN) & self.closed & (np.abs(self.middle) < CENTRED)
        ring = np.flatnonzero(self.closed & (np.abs(self.lengths / np.pi - ENVELOPE) < ENVELOPE / 3))
        if len(ring):
            middle, radius = self.middle[ring], self.lengths[ring] / (2 * np.pi)
            is_round = np.abs(np.abs(self.marks[:, ring] - middle) / radius - 1).max(axis=0) < ROUNDNESS
            held = (np.abs(self.template.points - middle[:, None]) < radius[:, None]) @ self.template.weights
            snug[ring] |= is_round & (held > ENVELOPED)
        return snug

    def bubbles(self) -> Bools:
        """Small rings that touch the symbol from outside, as on a NAND gate."""
        ring: Bools = self.closed & (self.lengths < np.pi * BUBBLE) & ~self._solid
        ring &= np.abs(self.deepest) < 2 * self.tolerance
        ring[ring] = self.template.touches(self.marks[:, ring], 3 * self.tolerance[ring]).any(axis=0)
        return ring

    def breaking_rings(self) -> Ints:
        """Bubbles that stand in place of a piece of the template's line. A ring around a junction leaves it whole."""
        ring = np.flatnonzero(self.closed & (self.lengths < np.pi * BUBBLE) & ~self._solid)
        ring = ring[self.template.touches(self.middle[ring], self.tolerance[ring])]
        ring = ring[self.template.hull.depth(self.middle[ring]) > 0]
        if not len(ring):
            return ring
        stroke = self.stroke[ring]
        middle, radius = self.strokes.marks[1:, stroke].mean(axis=0), self.strokes.lengths[stroke] / (2 * np.pi)
        return np.delete(ring, self.overlay.sheet.index.near(middle, radius / 2)[0])

    def ticks(self, some: Bools) -> Ints:
        """Straight strokes that stand on the symbol and end in the open. One more makes a double switch of a single."""
        sheet = self.overlay.sheet
        some = some & ~self.curved & ~self.leaves & (self.lengths > TICK + SPUR * sheet.ink.grain / self.scale)
        tick: Ints = np.flatnonzero(some & ((self.on[0] ^ self.on[1]) | (self.crosses & ~self.on[0])))
        if not len(tick):
            return tick
        end, each = np.nonzero(~self.on[:, tick])
        stroke = self.stroke[tick[each]]
        asker, near, _ = sheet.index.near(self.strokes.marks[end, stroke], CLEARANCE * self.scale[tick[each]])
        return np.delete(tick, each[asker[self.strokes.stroke[near] != stroke[asker]]])

    def _junctions(self) -> Bools:
        """Filled dots on the outline, where a lead meets wires."""
        dot: Bools = self._solid & (self.lengths < np.pi * BUBBLE) & self.curved
        dot[dot] = self.template.hull.depth(self.middle[dot]) < MARGIN
        return dot


def pair_keys(index: Ints, pose: Ints) -> Ints:
    """One number for each pair of a stroke, a segment or a node, and a pose. They sort by the first."""
    return (index.astype(np.int64) << 32) + pose
