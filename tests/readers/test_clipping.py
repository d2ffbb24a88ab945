"""Clipping against shapely. Corners lie on a coarse lattice, so that edges often touch and coincide."""

import numpy as np
import pytest
import shapely
from hypothesis import assume, given
from hypothesis import strategies as st

from symspot.geometry.clip import Windows
from symspot.geometry.regions import Regions
from symspot.geometry.shapes import Shapes

rings = st.lists(st.builds(complex, st.integers(0, 6), st.integers(0, 6)), min_size=3, max_size=7, unique=True)
PROBES = np.random.default_rng(1).uniform(0, 6, (400, 2)).view(complex).ravel()
FIRST = np.zeros(len(PROBES), np.intp)


def shape(*rings):
    return Shapes.of_polylines([np.array(ring) for ring in rings])


def polygon(ring):
    result = shapely.Polygon([(z.real, z.imag) for z in ring])
    assume(result.is_valid)
    return result


@given(rings)
def test_regions_hold_what_shapely_holds(ring):
    inside = shapely.contains_xy(polygon(ring), PROBES.real, PROBES.imag)
    assert (Regions(shape(ring), np.array([False])).holds(PROBES, FIRST) == inside).all()


@given(st.lists(rings, min_size=1, max_size=2), st.lists(rings, min_size=1, max_size=2), st.booleans())
def test_a_clipped_fill_winds_as_before_inside_the_window_and_not_at_all_outside(subject, window, even_odd):
    rule, windows = np.array([even_odd]), shape(*window)
    clipped = Windows(windows, rule).clip_fills(shape(*subject), np.array([0]))
    expected = Regions(shape(*subject), rule).winding(PROBES, FIRST) * Regions(windows, rule).holds(PROBES, FIRST)
    assert (Regions(clipped, rule).winding(PROBES, FIRST) == expected).all()


@given(rings, rings)
def test_clipped_lines_are_as_long_as_shapelys(line, window):
    start, end, _ = (
        Windows(shape(window), np.array([False])).clip_lines(shape(line), np.array([0]), np.zeros(1)).segments()
    )
    segments = [shapely.LineString([(z.real, z.imag) for z in line[n : n + 2]]) for n in range(len(line) - 1)]
    expected = shapely.length(shapely.intersection(segments, polygon(window))).sum()
    assert np.abs(end - start).sum() == pytest.approx(expected, abs=1e-3)
