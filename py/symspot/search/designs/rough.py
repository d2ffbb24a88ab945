"""Repeats in rough ink. No two traces of a symbol have the same pieces, so they are matched by their looks."""

from dataclasses import replace

import numpy as np

from symspot.geometry.arrays import Bools, Floats, Ints
from symspot.search.designs.catalogue import Designs
from symspot.search.designs.groups import Groups
from symspot.search.soft.shapes import best_agreement
from symspot.steps import Progress, Steps

# How far two traces of one symbol differ:
RADIUS, LENGTH = 0.05, 0.2  # relative
ELONGATION = 0.08
ALIKE = 0.92  # the least cosine between their descriptors

OPEN = 6.0  # in radii of gyration: a figure with less ink encloses nothing, for a circle has 2 pi
# A door's swing is a piece of:
SWING_SIDES = 4  # at least this many straight stretches
SWING_DETAIL = (1.6, 2.4)  # about a quarter turn
SWING_REACH = 12  # at least this many grains
DESIGNS_A_STEP = 300


def merged_steps(found: Designs) -> Steps[tuple[Designs, Ints]]:
    """The designs with those that look alike made one, and the number that each one's example has in `found`."""
    leader, likeness = yield from _leaders_steps(found)
    order = np.argsort(-likeness[found.places.design], kind="stable")  # so that a leader's own place is the example
    kept = order[_is_first_on_its_ink(found.places[order], leader[found.places.design[order]])]
    labels = leader[found.places.design[kept]]
    places = replace(found.places[kept], labels=labels)
    return Designs(places, found.lives[kept], found.links, found.aside, found.lines), labels[places.examples]


def is_fragment(found: Designs) -> Bools:
    """Which designs are only bent lines between junctions, which all look alike. A door's swing is spared."""
    pieces, figures = found.examples.pieces, found.examples.moments
    is_swing = (pieces.detail > SWING_DETAIL[0]) & (pieces.detail < SWING_DETAIL[1])
    is_swing &= (pieces.sides >= SWING_SIDES) & (pieces.reach > SWING_REACH * pieces.ink.grain)
    return found.runs_on((figures.length < OPEN * figures.radius) & (found.examples.total(is_swing) == 0))


def _leaders_steps(found: Designs) -> Steps[tuple[Ints, Floats]]:
    """For each design, the one that it joins and the cosine to that. The commonest lead, and take all their like."""
    figures, descriptors = found.examples.moments, found.shapes.descriptors
    by_radius = np.argsort(figures.radius)
    first, last = np.searchsorted(figures.radius[by_radius], figures.radius * np.array([[1 - RADIUS], [1 + RADIUS]]))
    leader, likeness = np.full(len(found), -1), np.zeros(len(found))
    for done, design in enumerate(np.argsort(-found.counts, kind="stable").tolist()):
        if done % DESIGNS_A_STEP == 0:
            yield Progress("Comparing shapes", done / len(found))
        if leader[design] < 0:
            near = by_radius[first[design] : last[design]]
            fits = (leader[near] < 0) & (np.abs(figures.length[near] / figures.length[design] - 1) < LENGTH)
            near = near[fits & (np.abs(figures.elongation[near] - figures.elongation[design]) < ELONGATION)]
            likeness[near] = best_agreement(descriptors[design], descriptors[near])
            leader[near[likeness[near] > ALIKE]] = design
    return leader, likeness


def _is_first_on_its_ink(places: Groups, labels: Ints) -> Bools:
    """Which places share no piece with an earlier one of their label: one symbol must not count as two."""
    claims = labels[places.owners].astype(np.int64) * len(places.pieces) + places.members
    _, earliest, claim = np.unique(claims, return_index=True, return_inverse=True)
    return np.logical_and.reduceat(earliest[claim] == np.arange(len(claim)), places.starts)
