"""Copies of a few straight lines that are only there by chance: two wires for a capacitor, a loop of wire for a box."""

import numpy as np

from symspot.geometry.arrays import Bools, Ints
from symspot.geometry.discs import branches
from symspot.geometry.index import SegmentIndex
from symspot.geometry.overlap import overlaps
from symspot.geometry.pose import Pose, Poses
from symspot.ink.segments import Ink
from symspot.search.designs.catalogue import Designs
from symspot.search.match import Match

VERTEX = 0.04  # of a figure's size: lines that come this near to one of its ends or corners meet there
SPILL = 0.04  # of a box's size: grown by this, boxes that share an edge overlap
SAME_INK = 0.03  # relative: two figures whose lengths and centres agree this well are one


def is_chance(home: Designs, design: int, there: Designs, matches: list[Match]) -> Bools:
    """Which matches of a design have other lines at half of the ends and corners where its example has none.

    `there` is the grouping of the matches' sheet. A closed figure that it holds is real, though it abuts others.
    """
    model, poses = matches[0].model, Poses.of([match.pose for match in matches])
    (own,) = _clear_vertices(model, Poses.of([Pose()]), home.lines)
    spoilt: Bools = (_clear_vertices(model, poses, there.lines) <= own / 2) & (own > 1)
    example = home.examples[np.array([design])]
    if not example.loose_ends.any():
        figure, places = example.moments, there.places.moments
        alike = places.centre[np.abs(places.length / figure.length - 1) < SAME_INK]
        drawn, _, _ = SegmentIndex(alike, alike).near(poses(figure.centre)[:, 0], SAME_INK * float(figure.radius[0]))
        spoilt[drawn] = False
    return spoilt


def is_pattern(matches: list[Match]) -> bool:
    """Whether most copies of a few separate lines share some with the next, as in stairs or the pins of a chip."""
    boxes = np.array([match.box for match in matches]).reshape(-1, 4)
    boxes += SPILL * (boxes[:, 2:] - boxes[:, :2]).max(axis=1, keepdims=True) * np.array([-1, -1, 1, 1])
    one, other = overlaps(boxes.tolist(), boxes.tolist(), SPILL / 2)
    return len(set(one[one != other].tolist())) > len(matches) / 2


def _clear_vertices(model: Ink, poses: Poses, lines: SegmentIndex) -> Ints:
    """For each pose, how many of the model's vertices have no lines of the sheet but the model's own."""
    x0, y0, x1, y1 = model.box
    vertices, radius = np.unique(np.append(model.start, model.end)), VERTEX * max(x1 - x0, y1 - y0) + model.grain
    own = branches(SegmentIndex(model.start, model.end), vertices, np.full(len(vertices), radius))
    found = branches(lines, poses(vertices).ravel(), np.repeat(radius * poses.scale, len(vertices)))
    clear: Ints = (found.reshape(len(poses), -1) <= own).sum(axis=1)
    return clear
