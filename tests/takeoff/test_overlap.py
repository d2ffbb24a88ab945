import numpy as np
import shapely
from hypothesis import given
from hypothesis import strategies as st

from symspot.geometry import overlap

corner, side = st.integers(0, 30), st.integers(1, 20)
boxes = st.lists(st.builds(lambda x, y, w, h: (x, y, x + w, y + h), corner, corner, side, side), max_size=12)


@given(boxes, boxes, st.sampled_from([0.101, 0.301, 0.601]))
def test_overlaps_agree_with_shapely(one, other, least):
    def share(a, b):
        a, b = shapely.box(*a), shapely.box(*b)
        return (a & b).area / (a | b).area

    expected = {(i, j) for i, a in enumerate(one) for j, b in enumerate(other) if share(a, b) >= least}
    assert set(zip(*overlap.overlaps(one, other, least), strict=True)) == expected


@given(st.integers(0, 1000))
def test_inside_and_area_agree_with_shapely(seed):
    random = np.random.default_rng(seed)
    star = random.uniform(1, 5, 9) * np.exp(2j * np.pi * np.arange(9) / 9)
    points = random.uniform(-5, 5, 100).view(complex)
    polygon = shapely.Polygon(star.view(float).reshape(-1, 2))
    assert (overlap.inside(points, list(star)) == shapely.contains_xy(polygon, points.real, points.imag)).all()
    assert np.isclose(overlap.area(list(star)), polygon.area)
