"""Least-squares similarities that move points across the lines that they lie on.

Each answer is the `a` and `b` of `a * z + b`. The points should be centred, and about 1 across.
"""

import numpy as np

from symspot.geometry.arrays import Floats, Ints, Points, runs_of

DAMPING = 0.002  # of the total weight: a circle does not fix its angle
LEAST_WEIGHT = 1e-9  # so that a fit to no points stays where it is


def small_moves(points: Points, normals: Points, moves: Floats, weights: Floats) -> tuple[Points, Points]:
    """One fit for each row of `moves` and `weights`: how far each point should go along its normal, and how surely."""
    rows = _rows(points, normals)
    products = (rows[:, None] * rows).reshape(16, -1)
    return _solved((weights @ products.T).reshape(-1, 4, 4), (weights * moves) @ rows.T)


def grouped_moves(
    group: Ints, points: Points, normals: Points, moves: Floats, weights: Floats, count: int
) -> tuple[Points, Points]:
    """One fit for each of `count` groups, which each have points of their own. `group` must not fall."""
    rows, first = _rows(points, normals), runs_of(group)[:-1]
    totals = np.zeros((count, 4, 5))
    products = (rows * weights)[:, None] * np.vstack([rows, moves])
    totals[group[first]] = np.add.reduceat(products, first, axis=2).transpose(2, 0, 1)
    return _solved(totals[:, :, :4], totals[:, :, 4])


def _rows(points: Points, normals: Points) -> Floats:
    """(4, points): how far each goes along its normal for a unit of the real and imaginary parts of `a` and `b`."""
    lever = normals * points.conj()
    return np.array([lever.real, lever.imag, normals.real, normals.imag])


def _solved(squares: Floats, pulls: Floats) -> tuple[Points, Points]:
    damping = DAMPING * (squares[:, 2:3, 2:3] + squares[:, 3:4, 3:4] + LEAST_WEIGHT) * np.eye(4)
    turn, shift = np.linalg.solve(squares + damping, pulls[:, :, None])[:, :, 0].copy().view(complex).T
    return 1 + turn, shift
