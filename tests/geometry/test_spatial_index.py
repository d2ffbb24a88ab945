"""The spatial index and its helpers, against shapely."""

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from symspot.geometry.arrays import among, components
from symspot.geometry.hull import Hull
from symspot.geometry.index import SegmentIndex
from symspot.geometry.lines import inside_box, simplified
from symspot.geometry.pose import Pose, Poses

seeds = st.integers(0, 10_000)


def points(rng, count, size=100):
    return (rng.random(count) + 1j * rng.random(count)) * size


def segments(rng, count):
    """From specks to lines across the sheet."""
    start = points(rng, count)
    return start, start + 10 ** rng.uniform(-2, 2, count) * np.exp(2j * np.pi * rng.random(count))


def as_lines(*ends):
    return shapely.linestrings(np.stack(ends, axis=1)[..., None].view(float))


@given(seeds, st.integers(0, 900))
def test_near_finds_exactly_the_segments_within_the_radius(seed, count):
    rng = np.random.default_rng(seed)
    (start, end), asked, radius = segments(rng, count), points(rng, 20), rng.uniform(0, 15, 20)
    point, segment, distance = SegmentIndex(start, end).near(asked, radius)
    truth = shapely.distance(shapely.points(asked.real, asked.imag)[:, None], as_lines(start, end))
    assert sorted(zip(point, segment, strict=True)) == sorted(zip(*np.nonzero(truth <= radius[:, None]), strict=True))
    assert distance == pytest.approx(truth[point, segment])


@given(seeds)
def test_boxes_get_each_segment_that_touches_them_once(seed):
    rng = np.random.default_rng(seed)
    (start, end), low = segments(rng, 300), points(rng, 10)
    high = low + points(rng, 10, 40)
    pairs = list(zip(*SegmentIndex(start, end).in_boxes(low, high), strict=True))
    truth = shapely.intersects(shapely.box(low.real, low.imag, high.real, high.imag)[:, None], as_lines(start, end))
    assert len(pairs) == len(set(pairs))
    assert set(zip(*np.nonzero(truth), strict=True)) <= set(pairs)


@given(seeds)
def test_the_length_inside_a_box(seed):
    start, end = segments(np.random.default_rng(seed), 100)
    enter, leave = inside_box(start, end, 20 + 30j, 70 + 60j)
    truth = shapely.length(shapely.intersection(as_lines(start, end), shapely.box(20, 30, 70, 60)))
    assert np.maximum(leave - enter, 0) * np.abs(end - start) == pytest.approx(truth, abs=1e-9)


@given(seeds)
def test_a_simplified_line_stays_within_the_tolerance(seed):
    rng = np.random.default_rng(seed)
    walk = np.cumsum(1 + 0.05j * rng.standard_normal(200))
    kept = simplified(walk, np.isin(np.arange(200), [0, 199]), 0.3)
    whole, plain = (shapely.LineString(z[:, None].view(float)) for z in (walk, walk[kept]))
    assert kept.sum() < 30
    assert whole.hausdorff_distance(plain) <= 0.3


@given(seeds)
def test_depth_in_a_hull_is_about_the_distance_to_its_edge(seed):
    rng = np.random.default_rng(seed)
    cloud, asked = points(rng, 30), 40 + 40j + points(rng, 5, 20)
    edge = shapely.MultiPoint(cloud[:, None].view(float)).convex_hull.boundary
    assert Hull.of(cloud).depth(asked) == pytest.approx(edge.distance(shapely.points(asked.real, asked.imag)), abs=4)


def test_components_are_named_by_their_lowest_node():
    assert components(7, np.array([5, 1, 6, 3]), np.array([6, 2, 2, 4])).tolist() == [0, 1, 1, 3, 3, 1, 1]


@given(st.lists(st.integers(-9, 9)), st.lists(st.integers(-9, 9)))
def test_among_is_isin(keys, known):
    assert among(np.array(keys, int), np.array(known, int)).tolist() == [key in known for key in keys]


@pytest.mark.parametrize("mirrored", [False, True])
def test_poses_undo_and_compose(mirrored):
    pose, z = Pose(2 - 1j, 5 + 3j, mirrored), np.array([1 + 2j, -4j])
    assert pose.inverse()(pose(z)) == pytest.approx(z)
    assert Poses.of([pose]).undo(np.zeros(2, int), pose(z)) == pytest.approx(z)
    assert Poses.of([pose]).after(1j, 7 + 1j)(z)[0] == pytest.approx(pose(1j * z + 7 + 1j))
