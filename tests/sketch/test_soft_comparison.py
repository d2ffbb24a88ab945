import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symspot.geometry.lines import distance_to_segments
from symspot.geometry.pose import Pose
from symspot.search.soft.compare import UNLIKE, compare
from symspot.search.soft.leads import trimmed
from symspot.search.soft.naming import name_distances
from symspot.search.soft.shapes import Shapes
from symspot.search.soft.strokes import clean
from symspot.search.soft.tidy import tidy
from tests.search.planting import arc, line, rectangle
from tests.sketch.figures import BASIN, CHAIR, DOOR, WIRED, ink, sketched, with_leads

MODELS = {"door": DOOR, "chair": CHAIR, "basin": BASIN, **{name: with_leads(name, 6) for name in WIRED}}
SHAPES = Shapes.of([ink(paths) for paths in MODELS.values()])


@settings(max_examples=30)
@given(st.sampled_from(list(MODELS)), st.floats(0, 6.3), st.floats(0.01, 100), st.booleans())
def test_a_shape_is_nearest_to_itself_in_any_pose(name, angle, scale, mirrored):
    model = ink(MODELS[name])
    moved = model.moved(Pose(scale * np.exp(1j * angle), 500 - 70j, mirrored))
    best = compare(moved, SHAPES)[0]
    assert list(MODELS)[best.index] == name
    assert best.distance < 0.05
    laid = best.pose(moved.start)
    assert distance_to_segments(laid[:, None], model.start, model.end).min(axis=1).max() < 4


@pytest.mark.parametrize("name", MODELS)
def test_a_sketch_gets_the_name_of_its_symbol(name):
    for seed in range(3):
        assert next(iter(name_distances(clean(sketched(MODELS[name], seed)), SHAPES, list(MODELS)))) == name


def test_unrelated_shapes_are_unlike():
    assert compare(ink(BASIN), Shapes.of([ink(with_leads("capacitor", 6))]))[0].distance > UNLIKE


def test_a_line_drawn_twice_changes_little():
    twice = compare(clean(sketched([*DOOR, DOOR[1] + 0.3])), SHAPES)[0]
    assert list(MODELS)[twice.index] == "door"
    assert twice.distance < 0.2


def test_only_the_shapes_asked_for_are_compared():
    assert {like.index for like in compare(ink(DOOR), SHAPES, np.array([2, 4]))} == {2, 4}
    assert compare(ink(DOOR), Shapes.of([])) == []


def test_long_leads_are_cut_and_plates_are_not():
    x0, y0, x1, y1 = trimmed(ink(with_leads("capacitor", 50))).box
    assert (x1 - x0, y1 - y0) == pytest.approx((6 + 2 * 18 / 4, 18))
    assert trimmed(ink(CHAIR)) is None


def test_cleaning_drops_hooks_and_taps():
    cleaned = clean([line(4 + 2j, 0, 100), line(50 + 40j), line(9j, 9j)])
    assert cleaned.lengths.sum() == pytest.approx(100, abs=2)
    assert len(clean([line(3 + 3j)])) == 0


def test_a_shaky_square_is_tidied_into_four_lines_that_meet():
    parts = tidy(sketched([rectangle(-10 - 10j, 10 + 10j)]))
    assert [len(part) for part in parts] == [2] * 4
    assert len({np.round(end, 6) for part in parts for end in part}) == 4


def test_a_circle_left_open_is_tidied_into_a_closed_one():
    (circle,) = tidy([arc(0, 50, 0, 340)])
    assert np.abs(circle) == pytest.approx(50, abs=1)
    assert circle[0] == pytest.approx(circle[-1])


def test_a_line_gone_over_again_is_tidied_into_one():
    assert len(tidy([line(0, 100), line(97 + 1j, 5 + 1j)])) == 1


points = st.builds(complex, st.integers(0, 30), st.integers(0, 30))


@settings(max_examples=60)
@given(st.lists(st.lists(points, min_size=1, max_size=6), min_size=1, max_size=4))
def test_any_scribble_gives_finite_answers(strokes):
    strokes = [line(*stroke) for stroke in strokes]
    assert all(np.isfinite(part).all() for part in tidy(strokes))
    assert all(0 <= like.distance < np.inf for like in compare(clean(strokes), SHAPES))
