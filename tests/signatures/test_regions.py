"""Models, regions of interest and voting, on symbols planted at known places."""

import cmath

import numpy as np
import pytest

from symspot.geometry.pose import Pose
from symspot.ink.primitives import primitives_of
from symspot.ink.segments import Ink
from symspot.signatures import models, voting
from symspot.signatures.regions import SAMPLING, low_resolution, regions_steps
from symspot.steps import drain

HOUSE = [np.array([0, 20, 20 + 20j, 20j, 0]), np.array([0, 10 - 10j, 20])]
VALVE = [np.array([0, 30 + 16j, 30, 16j, 0])]
WALLS = [np.array([0, 900, 900 + 600j, 600j, 0]), np.array([50 + 500j, 800 + 500j, 800 + 510j, 50 + 510j, 50 + 500j])]
PLANTED = [(HOUSE, Pose(1, 100 + 100j)), (HOUSE, Pose(cmath.rect(2, 1), 400 + 200j)), (VALVE, Pose(1j, 700 + 300j))]


def regions_of(lines):
    return drain(regions_steps(primitives_of(Ink.of_polylines(lines))))


@pytest.fixture(scope="module")
def regions():
    return regions_of(WALLS + [pose(line) for symbol, pose in PLANTED for line in symbol])


def model(symbol):
    return models.model_of(Ink.of_polylines(symbol))


def test_votes_peak_on_the_planted_symbols(regions):
    peaks = voting.peaks(regions, np.array([model(HOUSE), model(VALVE)]), np.arange(2))
    found = sorted((peak.box, peak.model) for peak in peaks if peak.probability > 0.5)
    assert [index for _, index in found] == [0, 0, 1]
    for (box, _), (symbol, pose) in zip(found, PLANTED, strict=True):
        assert box == pytest.approx(Ink.of_polylines(symbol).moved(pose).box)


def test_walls_are_filtered_out_by_area_and_aspect():
    regions = regions_of(WALLS + [VALVE[0] + 100 + 100j + 120 * (n % 6) + 50j * (n // 6) for n in range(42)])
    assert len(regions) == 42
    assert (regions.boxes[:, 2] - regions.boxes[:, 0]).max() < 100


def test_the_probability_map_is_high_on_the_symbol_only(regions):
    image = voting.probability_map(regions, model(VALVE), (0, 0, 1024, 1024))
    assert image[315 // 4, 692 // 4] > 0.9
    assert image[110 // 4, 110 // 4] < 0.1
    assert image[450 // 4, 450 // 4] == 0


def test_low_resolution_closes_gaps_and_samples_by_equation_4():
    nodes = primitives_of(Ink.of_polylines([np.array([0, 100 + 0j]), np.array([101 + 1j, 101 + 101j])]))
    _, sampled = low_resolution(nodes)
    steps = np.append(sampled.real, sampled.imag) / (SAMPLING * 100)
    assert steps == pytest.approx(steps.round())
    assert len(np.unique(sampled)) == 3


def test_the_hierarchy_prunes_only_what_is_out_of_reach():
    database, found = np.random.default_rng(1).random((2, 40, len(models.WEIGHTS)))
    plain = np.linalg.norm((found[:, None] - database) * models.WEIGHTS, axis=2)
    within = float(np.quantile(plain, 0.3))
    assert models.distances(database, found, within) == pytest.approx(np.where(plain <= within, plain, np.inf))


def test_probabilities_leave_room_for_an_unknown_shape():
    near, far = models.probabilities(np.array([[0.2, 9.0], [8.0, np.inf]]))
    assert near[0] > 0.99
    assert far.sum() < 0.01


def test_a_lone_line_has_no_regions():
    regions = regions_of([np.array([0, 1 + 0j])])
    assert len(regions) == 0
    assert voting.peaks(regions, model(VALVE), np.arange(1)) == []
