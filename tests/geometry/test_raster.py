import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from symspot.geometry.fitting import grouped_moves, small_moves
from symspot.geometry.raster import Raster


@given(st.integers(0, 999))
def test_a_raster_holds_what_is_near_its_segments_and_nothing_far(seed):
    rng = np.random.default_rng(seed)
    start, end = rng.uniform(0, 100, (2, 5, 2)).view(complex)[..., 0] - 40j
    raster = Raster.blank((0, -40, 100, 60), 0.5)
    raster.paint_segments(start, end)
    points = rng.uniform(-100, 200, (4000, 2)).view(complex)[:, 0]
    lines = shapely.multilinestrings(np.stack([start, end], axis=1).view(float).reshape(-1, 2, 2))
    distance, held = shapely.distance(shapely.points(points.real, points.imag), lines), raster.grown(2).holds(points)
    assert held[distance < 0.4].all()
    assert not held[distance > 2].any()


def test_points_far_off_a_full_raster_are_not_held():
    raster = Raster.blank((0, 0, 10, 10), 1)
    raster.paint((np.arange(10) + 1j * np.arange(10)[:, None]).ravel())
    assert raster.holds(np.array([5 + 5j, 1e12, -1e12j, 5 - 300j, 69 + 5j])).tolist() == [True, *[False] * 4]


def test_both_fits_recover_a_small_move():
    rng = np.random.default_rng(0)
    points, normals = rng.normal(size=(50, 2)).view(complex)[:, 0], np.exp(1j * rng.uniform(0, 7, 50))
    a, b = 1.01 + 0.02j, 0.03 - 0.01j
    moves, weights = ((a * points + b - points) * normals.conj()).real, np.ones(50)
    assert np.ravel(small_moves(points, normals, moves[None], weights[None])) == pytest.approx([a, b], abs=1e-3)
    found = grouped_moves(np.ones(50, int), points, normals, moves, weights, 2)
    assert np.ravel(found) == pytest.approx([1, a, 0, b], abs=1e-3)
