"""Bend one cloud of points onto others, and measure what still differs and how much bending it took.

The bending is coherent point drift (Myronenko and Song, 2010). Points pair up by place, by direction and by what
lies around them, so that an end looks for an end and a corner for a corner. Lengths are in radii of gyration.
"""

import numpy as np

from symspot.geometry.arrays import Points
from symspot.search.soft.shapes import Clouds, Singles

SAME_LINE = 0.12  # points this near, and parallel, share one weight: a line drawn twice is one line
SURROUNDINGS = 0.36  # the radius of what a point knows of the ink around it
DIRECTION, LOPSIDED, ALIGNED, CROWDED = 0.3, 2.5, 0.3, 0.3  # the length that a unit of each feature counts as
REACH = 0.6  # points this near bend together
STIFFNESS = 3.0  # the weight of a smooth bend against a close fit: lambda in the paper
ROUNDS = 3  # of pairing the points and bending
BLUR = 0.05  # a squared distance within which a point hesitates between partners
BENDING = 0.15  # the cost of a unit of the bend's energy


def misfit(own: Clouds, others: Points, tangents: Points) -> Singles:
    """For each row of `others`, which are already turned to face the one cloud `own`. 0 for the same shape."""
    points = own.points[0]
    weights, features = _features(own.points, own.tangents)
    other_weights, targets = _features(others, tangents)
    offsets = points[:, None] - points
    bell = np.exp(-(np.abs(offsets) ** 2) / (2 * REACH**2))
    kernel = bell + 1 + (points[:, None] * points.conj()).real  # the last terms allow any affine map
    inverse = np.linalg.inv(kernel + np.diag(STIFFNESS / len(points) / weights[0]))
    smoother = (kernel @ inverse).astype(np.float32)
    features = np.repeat(features, len(others), axis=0)
    home = features[..., :2].copy()
    for _ in range(ROUNDS):
        affinity = np.square(np.square(1 / (BLUR + _squares(features, targets))))
        affinity *= (weights / affinity.sum(axis=2))[:, :, None] + (other_weights / affinity.sum(axis=1))[:, None]
        pull = affinity @ targets[..., :2] - affinity.sum(axis=2, keepdims=True) * features[..., :2]
        wanted = features[..., :2] + pull / (2 * weights[..., None]) - home
        features[..., :2] = home + smoother @ wanted
    energy = ((inverse.astype(np.float32) @ wanted) * (features[..., :2] - home)).sum(axis=(1, 2))
    slope = ((points - offsets * bell / REACH**2) * own.tangents[0].conj()[:, None]).real @ inverse
    bent = own.tangents + _complex(slope.astype(np.float32) @ wanted)
    squares = _squares(_features(_complex(features[..., :2]), bent / np.abs(bent))[1], targets)
    apart = _capped(squares.min(axis=2), weights) + _capped(squares.min(axis=1), other_weights)
    total: Singles = apart + BENDING * energy
    return total


def _features(points: Points, tangents: Points) -> tuple[Singles, Singles]:
    """Each point's share of its shape, and its (shape, point, feature) description."""
    direction = tangents**2  # a line is the same both ways
    place, heading = _real(points), _real(points, SAME_LINE * direction)
    weights = 1 / np.exp(_squares(heading, heading) / (-2 * SAME_LINE**2)).sum(axis=2)
    near = np.exp(_squares(place, place) / (-2 * SURROUNDINGS**2))
    sums = (near @ (_real(points, direction, np.ones_like(points))[..., :5] * weights[..., None])).astype(np.float32)
    amount = sums[..., 4]
    lopsided, aligned = _complex(sums[..., :2]) / amount - points, _complex(sums[..., 2:4]) / amount
    features = _real(points, DIRECTION * direction, LOPSIDED * lopsided, ALIGNED * aligned, CROWDED * np.log(amount))
    return weights / weights.sum(axis=1, keepdims=True), features[..., :-1]


def _capped(squares: Singles, weights: Singles) -> Singles:
    """A weighted mean in which no point counts for more than 1, however far it is from any partner."""
    mean: Singles = (weights * squares / (1 + squares)).sum(axis=1)
    return mean


def _squares(one: Singles, other: Singles) -> Singles:
    """Squared distances between the points of (shape, point, feature) arrays."""
    squares: Singles = one @ np.ascontiguousarray(-2 * other.transpose(0, 2, 1))
    squares += (one**2).sum(axis=2)[:, :, None]
    squares += (other**2).sum(axis=2)[:, None, :]
    return squares


def _real(*features: Points) -> Singles:
    return np.stack(features, axis=2).astype(np.complex64).view(np.float32)


def _complex(pairs: Singles) -> Points:
    points: Points = pairs[..., 0] + 1j * pairs[..., 1]
    return points
