"""Learning a model, and comparing signatures with a database of models."""

import numpy as np

from symspot.geometry.arrays import Floats
from symspot.ink.segments import Ink
from symspot.signatures import distortion
from symspot.signatures.signature import LEVELS, nodes_of, signatures

COPIES = 30  # a model is the mean of "at least ten distorted representations"
LEARNING_SEED = 0

# By level, measures first. Counts of more nodes swing more under distortion, and the shares in the bins least.
WEIGHTS = np.array([12.0, 4.0, 1.0, 0.5, 0.5])[LEVELS]
# The hierarchy of section 5: few nodes first, because they are cheap and already tell most symbols apart.
HIERARCHY = [np.flatnonzero(np.isin(LEVELS, levels)) for levels in ((1, 2), (0,), (3, 4))]

SPREAD = 1.0  # the distance from a copy to its model that is usual
REACH = 3.5  # the distance at which a shape is as likely to be none of the models


def model_of(ink: Ink) -> Floats:
    levels = list(distortion.LEVELS.values())
    copies = distortion.distorted(nodes_of(ink), levels * (COPIES // len(levels)), LEARNING_SEED)
    model: Floats = signatures(copies).mean(axis=0)
    return model


def distances(models: Floats, found: Floats, within: float = np.inf) -> Floats:
    """The weighted Euclidean distance from each signature `found` (rows) to each model (columns).

    It is infinite beyond `within`. Each level of the hierarchy can only add to it, so a pair that is too far apart
    at one level is dropped before the next, and nothing is lost.
    """
    models, found = np.atleast_2d(models) * WEIGHTS, np.atleast_2d(found) * WEIGHTS
    one, other = found[:, HIERARCHY[0]], models[:, HIERARCHY[0]]
    squares = np.abs((one**2).sum(axis=1)[:, None] + (other**2).sum(axis=1) - 2 * one @ other.T)
    for level in HIERARCHY[1:]:
        row, column = np.nonzero(squares <= within**2)
        squares[row, column] += ((found[:, level][row] - models[:, level][column]) ** 2).sum(axis=1)
    return np.where(squares <= within**2, np.sqrt(squares), np.inf)


def nearest(model: Floats, found: Floats) -> float:
    """The distance from a model to the nearest of these signatures: infinite if none is within twice REACH."""
    return float(distances(model, found, 2 * REACH).min(initial=np.inf))


def probabilities(distance: Floats, unknown: float = REACH) -> Floats:
    """For each model along the last axis. What is left of 1 goes to a shape that is none of them, at `unknown`."""
    best = np.minimum(distance.min(axis=-1, keepdims=True), unknown)
    likelihood, other = (np.exp((best**2 - d**2) / (2 * SPREAD**2)) for d in (distance, unknown))
    shares: Floats = likelihood / (likelihood.sum(axis=-1, keepdims=True) + other)
    return shares
