"""Voting over regions (section 3): where a symbol is probable."""

from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Box, Floats, Ints
from symspot.geometry.overlap import overlaps
from symspot.signatures.models import REACH, distances, probabilities
from symspot.signatures.regions import Regions

PLAUSIBLE = 1.5 * REACH  # beyond this distance a region's vote is as good as nothing
RIVALS = 0.25  # intersection over union from which two regions vote for one place
MAP_CELLS = 256  # along the longer side of the probability map


@dataclass(frozen=True)
class Peak:
    """A place where the votes for `model` reach a maximum."""

    box: Box
    model: int
    probability: float


def votes(regions: Regions, models: Floats) -> tuple[Floats, Floats]:
    """Each region's distance to each model, and its vote: the probability that it holds that symbol."""
    distance = distances(models, regions.signatures, PLAUSIBLE)
    return distance, probabilities(distance)


def peaks(regions: Regions, models: Floats, name: Ints) -> list[Peak]:
    """The regions whose vote no rival beats, best first. Models with the same number in `name` pool their votes."""
    distance, vote = votes(regions, models)
    nearest = distance.min(axis=1)
    order = np.argsort(nearest)[: np.count_nonzero(np.isfinite(nearest))]
    boxes = [(x0, y0, x1, y1) for x0, y0, x1, y1 in regions.boxes[order].tolist()]
    one, other = overlaps(boxes, boxes, RIVALS)
    kept = np.setdiff1d(np.arange(len(order)), other[one < other])
    best = distance.argmin(axis=1)
    return [
        Peak(boxes[rank], int(best[region]), float(vote[region, name == name[best[region]]].sum()))
        for rank, region in zip(kept, order[kept], strict=True)
    ]


def probability_map(regions: Regions, model: Floats, window: Box) -> Floats:
    """An image of `window` (figure 5), in which each cell has the highest vote of the regions that cover it."""
    x0, y0, x1, y1 = window
    cell = max(x1 - x0, y1 - y0) / MAP_CELLS
    image = np.zeros((max(round((y1 - y0) / cell), 1), max(round((x1 - x0) / cell), 1)))
    vote = votes(regions, model)[1][:, 0]
    cells = np.clip((regions.boxes - [x0, y0, x0, y0]) / cell, 0, MAP_CELLS).astype(np.intp)
    for (left, top, right, bottom), value in zip(cells[vote > 0].tolist(), vote[vote > 0], strict=True):
        covered = image[top : bottom + 1, left : right + 1]
        np.maximum(covered, value, out=covered)
    return image
