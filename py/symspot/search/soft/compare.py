"""One ink against many shapes, at any rotation and size, mirrored or not."""

import math
from dataclasses import dataclass

import numpy as np

from symspot.geometry.arrays import Ints
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink
from symspot.search.soft.elastic import P, misfit
from symspot.search.soft.network import embed
from symspot.search.soft.shapes import TURNS, Shapes, agreement, describe

UNLIKE = 0.6  # a distance past which people would not call two shapes the same symbol


@dataclass(frozen=True)
class Likeness:
    """How near the shape `index` is to some ink. `pose` lays that ink roughly on the shape."""

    index: int
    distance: float
    pose: Pose

    @property
    def score(self) -> float:
        """1 for the same shape, and a half at `UNLIKE`."""
        return math.pow(0.5, self.distance / UNLIKE)


def shortlist(ink: Ink, shapes: Shapes, count: int, among: Ints) -> Ints:
    """The `count` of those `among` the shapes whose descriptors are nearest to that of `ink`."""
    cosines = agreement(Shapes.of([ink]).descriptors[0], shapes.descriptors[among]).max(axis=(1, 2))
    return among[np.argsort(-cosines)[:count]]


def compare(ink: Ink, shapes: Shapes, among: Ints | None = None, fits: int = 40) -> list[Likeness]:
    """The `fits` shapes most like `ink`, best first, of all or of those `among`."""
    among = np.arange(len(shapes)) if among is None else np.asarray(among)
    if not len(ink) or not len(among):
        return []
    own = Shapes.of([ink]).clouds(slice(None))
    cosines = agreement(describe(own)[0], shapes.descriptors[among])
    best = np.argsort(-cosines.max(axis=(1, 2)))[:fits]
    cosines = cosines[best]
    peaks = (cosines >= np.roll(cosines, 1, axis=2)) & (cosines >= np.roll(cosines, -1, axis=2))
    peaks = np.where(peaks, cosines, -1).reshape(len(best), -1)
    tried = np.argsort(-peaks, axis=1)[:, : P["poses"]]
    row = np.repeat(np.arange(len(best)), tried.shape[1])
    mirrored, turn = np.divmod(tried.ravel(), TURNS)
    spin = np.exp(2j * np.pi / TURNS * turn)
    theirs = shapes.clouds(among[best][row])

    def back(z, power=1):
        z = z / spin[:, None] ** power
        return np.where(mirrored[:, None], z.conj(), z)

    ones = np.ones((len(row), 1))
    distance = misfit(own.points * ones, own.tangents * ones, back(theirs.points), back(theirs.tangents))
    distance += P["el"] * np.abs(back(theirs.elongation[:, None], 2)[:, 0] - own.elongation) ** 2
    distance += P["desc"] * (1 - cosines[row, mirrored, turn])
    if P["net"]:
        distance = distance * P["ela"] + P["net"] * (1 - embed(shapes.clouds(among[best]), P["flips"]) @ embed(own)[0])[row]
    found: dict[int, Likeness] = {}
    for n in np.argsort(distance).tolist():
        index = int(among[best[row[n]]])
        if index not in found:
            a = complex(spin[n] * theirs.radius[n] / own.radius[0])
            b = complex(theirs.centre[n] - Pose(a, 0, bool(mirrored[n]))(own.centre)[0])
            found[index] = Likeness(index, max(float(distance[n]), 0), Pose(a, b, bool(mirrored[n])))
    return list(found.values())
