"""Voting over regions (section 3): where a symbol is probable."""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Box, Floats, Ints
from symspot.signatures.models import REACH, WEIGHTS, distances, probabilities
from symspot.signatures.regions import Regions
from symspot.signatures.signature import LEVELS

PLAUSIBLE = 1.5  # times the reach: beyond this distance a region's vote is as good as nothing
RIVALS = 0.5  # of the smaller region: two that share this much vote for one place
RICHER = 0.5  # the distance that a model makes up for with each unit of its counts: a whole outvotes its parts
MAP_CELLS = 256  # along the longer side of the probability map


@dataclass(frozen=True)
class Peak:
    """A place where the votes for `model` reach a maximum."""

    box: Box
    model: int
    probability: float
    distance: float


def votes(regions: Regions, models: Floats, reach: float = REACH) -> tuple[Ints, Floats, Floats]:
    """Each region's row, and for each row the distance to each model and the vote: the probability of that symbol.

    Drawings repeat themselves, so regions of one signature share a row.
    """
    _, first, row = np.unique(regions.signatures @ WEIGHTS, return_index=True, return_inverse=True)
    distance = distances(models, regions.signatures[first], PLAUSIBLE * reach)
    return row, distance, probabilities(distance, reach)


def peaks(regions: Regions, models: Floats, name: Ints, reach: float = REACH) -> list[Peak]:
    """The regions whose vote no rival beats, best first. Models with the same number in `name` pool their votes."""
    row, distance, vote = votes(regions, models, reach)
    nearest, best = distance.min(axis=1)[row], distance.argmin(axis=1)[row]
    richness = np.linalg.norm((np.atleast_2d(models) * WEIGHTS)[:, LEVELS > 0], axis=1)
    strength = np.where(nearest < reach, richness[best], 0) * RICHER - nearest
    order = np.argsort(-strength)[: np.count_nonzero(np.isfinite(nearest))]
    boxes, found = regions.boxes[order], []
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    while len(order):
        region, (x0, y0, x1, y1) = order[0], boxes[0].tolist()
        probability = float(vote[row[region], name == name[best[region]]].sum())
        found.append(Peak((x0, y0, x1, y1), int(best[region]), probability, float(nearest[region])))
        sides = np.minimum(boxes[:, 2:], boxes[0, 2:]) - np.maximum(boxes[:, :2], boxes[0, :2])
        apart = np.maximum(sides, 0).prod(axis=1) < RIVALS * np.minimum(areas, areas[0])
        order, boxes, areas = order[apart], boxes[apart], areas[apart]
    return found


def probability_map(regions: Regions, model: Floats, window: Box, reach: float = REACH) -> Floats:
    """An image of `window` (figure 5), in which each cell has the highest vote of the regions that cover it."""
    x0, y0, x1, y1 = window
    cell = max(x1 - x0, y1 - y0) / MAP_CELLS
    image = np.zeros((max(round((y1 - y0) / cell), 1), max(round((x1 - x0) / cell), 1)))
    row, _, shared = votes(regions, model, reach)
    vote = shared[row, 0]
    cells = np.clip((regions.boxes - [x0, y0, x0, y0]) / cell, 0, MAP_CELLS).astype(np.intp)
    for (left, top, right, bottom), value in zip(cells[vote > 0].tolist(), vote[vote > 0], strict=True):
        covered = image[top : bottom + 1, left : right + 1]
        np.maximum(covered, value, out=covered)
    return image
