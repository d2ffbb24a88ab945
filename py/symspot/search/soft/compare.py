"""One ink against many shapes, at any rotation and size, mirrored or not."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from symspot.geometry.arrays import Ints, Points
from symspot.geometry.pose import Pose, Poses
from symspot.ink.segments import Ink
from symspot.search.soft.elastic import misfit
from symspot.search.soft.network import FLIPS, embed
from symspot.search.soft.shapes import TURNS, Clouds, Shapes, Singles, Spectra, agreement, best_agreement, describe

UNLIKE = 0.6  # a distance past which people would not call two shapes the same symbol
KEPT_INKS = 4  # a search compares a sketch several times, with its leads and without
# What each measure adds to the elastic misfit:
STRUCTURE = 0.15  # times the squared distance in the network's space
PROPORTION = 0.04  # times the squared difference in the log of the aspect ratio
OUTLINE = 0.15  # times one less the cosine of the descriptors


@dataclass(frozen=True)
class Likeness:
    """How near the shape `index` is to some ink. `pose` lays that ink roughly on the shape."""

    index: int
    distance: float
    pose: Pose
    offset: Singles = field(repr=False, compare=False)  # from the ink to the shape, in the network's space

    @property
    def score(self) -> float:
        """1 for the same shape, and a half at `UNLIKE`."""
        return math.pow(0.5, self.distance / UNLIKE)


class Described(NamedTuple):
    """One ink, in the forms in which it is compared."""

    cloud: Clouds
    descriptor: Spectra
    place: Singles  # in the network's space


@lru_cache(maxsize=KEPT_INKS)
def described(ink: Ink) -> Described:
    cloud = Shapes.of([ink]).clouds(slice(None))
    return Described(cloud, describe(cloud)[0], embed(cloud)[0])


def shortlist(ink: Ink, shapes: Shapes, count: int, among: Ints) -> Ints:
    """The `count` of those `among` the shapes whose descriptors are nearest to that of `ink`."""
    cosines = best_agreement(described(ink).descriptor, shapes.descriptors[among])
    return among[np.argsort(-cosines)[:count]]


def compare(ink: Ink, shapes: Shapes, among: Ints | None = None, fits: int = 40) -> list[Likeness]:
    """The `fits` shapes most like `ink`, best first, of all or of those `among`."""
    among = np.arange(len(shapes)) if among is None else np.asarray(among)
    if not len(ink) or not len(among):
        return []
    own, descriptor, place = described(ink)
    cosines = agreement(descriptor, shapes.descriptors[among]).reshape(len(among), -1)
    best = np.argsort(-cosines.max(axis=1))[:fits]
    mirrored, turn = np.divmod(cosines[best].argmax(axis=1), TURNS)
    theirs, spin = shapes.clouds(among[best]), np.exp(2j * np.pi / TURNS * turn)

    def facing(points: Points) -> Points:
        return np.where(mirrored[:, None], points.conj(), points)

    distances = misfit(own, facing(theirs.points / spin[:, None]), facing(theirs.tangents / spin[:, None]))
    offsets = _places(shapes, among[best].tolist()) - place
    distances += STRUCTURE * (offsets**2).sum(axis=1)
    distances += PROPORTION * np.abs(facing((theirs.elongation / spin**2)[:, None])[:, 0] - own.elongation) ** 2
    distances += OUTLINE * (1 - cosines[best].max(axis=1))
    a = spin * theirs.radius / own.radius
    poses = Poses(a, theirs.centre - a * facing(own.centre[None])[:, 0], mirrored > 0).each()
    found = map(Likeness, among[best].tolist(), np.maximum(distances, 0).tolist(), poses, offsets)
    return sorted(found, key=lambda like: like.distance)


def _places(shapes: Shapes, which: list[int]) -> Singles:
    """In the network's space. Two flips are enough for drawn shapes, and a library's are worked out once."""
    if new := [shape for shape in which if shape not in shapes.places]:
        shapes.places.update(zip(new, embed(shapes.clouds(np.array(new)), (0, FLIPS - 1)), strict=True))
    return np.array([shapes.places[shape] for shape in which])
