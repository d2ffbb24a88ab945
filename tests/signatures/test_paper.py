"""The paper's definitions, equations and table, against its own example and against brute force."""

import cmath
import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symspot.geometry.pose import Pose
from symspot.ink.primitives import Primitives
from symspot.ink.segments import Ink
from symspot.signatures.graph import Graphs
from symspot.signatures.signature import FEATURES, LEVELS, signature_of, signatures
from symspot.signatures.subshapes import SUBSHAPES, occurrences

# Figure 1: a square under a right-angled roof, as s1 to s6.
HOUSE = [(2j, 0), (0, 1 - 1j), (1 - 1j, 2), (0, 2), (2, 2 + 2j), (2j, 2 + 2j)]


def lines(pairs):
    start, end = np.array(pairs, complex).T
    return Primitives(start, end, np.zeros(len(start)), (start + end) / 2)


def graph(pairs):
    return Graphs.of([lines(pairs)])


def arc(centre, radius, first, last):
    return centre + radius * np.exp(1j * np.radians(np.linspace(first, last, 25)))


def counts(*polylines):
    signature = signature_of(Ink.of_polylines([np.array(line, complex) for line in polylines]))
    return dict(zip(FEATURES, np.expm1(signature).round(2), strict=True))


def test_equation_2():
    assert graph(HOUSE).matrix() == ["s10LPL", "1sL100", "0Ls110", "L11sLP", "P01LsL", "L00PLs"]


def test_equation_3():
    assert graph([HOUSE[i - 1] for i in (2, 3, 4)]).matrix() == ["sL1", "Ls1", "11s"]
    assert graph([HOUSE[i - 1] for i in (1, 4, 5, 6)]).matrix() == ["sLPL", "LsLP", "PLsL", "LPLs"]


def test_nodes_have_polar_attributes():
    theta, rho = graph(HOUSE).polar
    assert np.degrees(theta) == pytest.approx([90, 135, 45, 0, 90, 0])
    assert rho == pytest.approx([2, 2**0.5, 2**0.5, 2, 2, 2])


@pytest.mark.parametrize(
    ("start", "degrees", "label"),
    [
        (0, 90, "L"),
        (0.01j, 80, "L"),
        (0.5, 90, "L"),
        (0.3j, 90, "T"),
        (0.3j, 10, "P"),
        (0.3j, 170, "P"),
        (0, 75, "1"),
        (0.3j, 45, "0"),
    ],
)
def test_each_relation_has_its_tolerance(start, degrees, label):
    assert graph([(0, 1), (start, start + cmath.rect(1, math.radians(degrees)))]).matrix()[0] == "s" + label


lattice = st.builds(complex, st.integers(0, 3), st.integers(0, 3))
segments = st.lists(st.tuples(lattice, lattice).filter(lambda ends: ends[0] != ends[1]), min_size=1, max_size=8)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(segments, st.integers(0, 3))
def test_counting_by_rows_equals_listing_the_subgraphs_of_equation_1(pairs, arcs):
    nodes = lines(pairs)
    nodes.sweep[:arcs] = np.pi
    graphs = Graphs.of([nodes])
    matrix, n = graphs.matrix(), len(pairs)
    subgraphs = [nodes for k in (2, 3, 4) for nodes in itertools.combinations(range(n), k)]
    rows = [sorted(matrix[i][j] for j in nodes if j != i) for nodes in subgraphs for i in nodes]
    listed = [sum(rows.count(sorted(synonym)) for synonym in shape.synonyms) for shape in SUBSHAPES]
    assert occurrences(graphs)[0].tolist() == listed


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(segments, min_size=2, max_size=4))
def test_graphs_in_bulk_do_not_disturb_each_other(figures):
    together = signatures(Graphs.of([lines(pairs) for pairs in figures]))
    assert together == pytest.approx(np.array([signatures(graph(pairs))[0] for pairs in figures]))


def test_every_row_of_a_square_votes_for_it():
    square = counts([0, 1, 1 + 1j, 1j, 0])
    assert (square["rectangle"], square["parallels"], square["right-angled corner"]) == (4, 4, 8)
    assert square["triangle"] == 0


def test_ratios_vote_in_five_bins_each():
    measures = signatures(graph([(0, 10), (1j, 3 + 1j)]))[0, LEVELS == 0]
    assert measures[:5] == pytest.approx([0, 1, 0, 0, 0])
    assert measures[5:].sum() == pytest.approx(1)


def test_arcs_and_circles_are_sub_shapes():
    door = counts([0, 9j], arc(0, 9, 0, 90))
    assert (door["quarter turns of arc"], door["centred arc"], door["circles"]) == (1, 2, 0)
    lamp = counts(arc(0, 5, 0, 360), [5, 12])
    assert (lamp["circles"], lamp["joined arc"], lamp["centred arc"]) == (1, 2, 0)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.floats(0, 7), st.floats(0.01, 100), st.booleans())
def test_a_signature_does_not_change_with_turn_size_or_mirror(angle, scale, mirrored):
    ink = Ink.of_polylines([*(np.array(pair, complex) for pair in HOUSE), arc(1 + 1j, 0.5, 0, 360)])
    moved = ink.moved(Pose(cmath.rect(scale, angle), 300 - 70j, mirrored))
    assert signature_of(moved) == pytest.approx(signature_of(ink), abs=1e-6)
