"""Learning, storing and classifying."""

import cmath
import json

import numpy as np
import pytest

import symspot
from bench.paper import copies, twenty_seven
from symspot import Library, Query
from symspot.geometry.pose import Pose
from symspot.ink.segments import Ink
from tools.models import learned, near_misses

FLAG = [[(0, 60), (0, 0), (40, 15), (0, 30)], [(0, 60), (25, 60)]]
ZED = [[(0, 0), (50, 0), (0, 50), (50, 50)]]


def ink_of(strokes):
    return Ink.of_polylines([np.array([complex(*point) for point in stroke]) for stroke in strokes])


def standard(name, variant=""):
    return next(d for d in Library.standard().designs if (d.name, d.variant) == (name, variant))


@pytest.fixture
def own():
    return Library.learn({"flag": [Query.from_ink(ink_of(FLAG))], "Zed é": [Query.from_strokes(ZED)]})


def test_models_json_is_current():
    """If this fails, run `python -m tools.models`. Another machine may round a point or a count the other way."""
    fresh, kept = learned(), Library.standard()
    assert len(kept) >= 80
    assert [(d.name, d.variant, d.category) for d in fresh.designs] == [
        (d.name, d.variant, d.category) for d in kept.designs
    ]
    for new, old in zip(fresh.designs, kept.designs, strict=True):
        assert new.ink.lengths.sum() == pytest.approx(old.ink.lengths.sum(), rel=2e-3), new.name
        assert np.array(new.ink.box) == pytest.approx(old.ink.box, abs=2), new.name
        assert len(new.leads) == len(old.leads), new.name
    # One free curve that is cut into other arcs moves its whole model, so a few may differ.
    assert np.mean(np.abs(fresh.models - kept.models).max(axis=1) < 0.1) > 0.85


def test_the_build_finds_a_line_that_just_misses():
    assert near_misses(ink_of([[(0, 0), (4000, 0)], [(2000, 20), (2000, 900)]])) == [(2000, 20)]
    assert near_misses(ink_of([[(0, 0), (4000, 0)], [(2000, 0), (2000, 900)]])) == []


def test_the_papers_test_with_signatures_alone():
    library = twenty_seven()
    assert len(library) == 27
    right = {True: [], False: []}
    for kind, design, ink in copies(library, each=4):
        name = library.classify(Query.from_ink(ink), "signature")[0][0]
        right[kind == "turned and scaled"].append(name == design.name)
    assert all(right[True])
    assert np.mean(right[False]) > 0.96  # a small sample: bench/paper.py measures the rate


@pytest.mark.parametrize("name", ["AND gate", "NAND gate", "OR gate", "NOR gate", "XOR gate", "resistor"])
def test_verification_tells_near_relations_apart_at_any_pose(name):
    ink = standard(name, "ANSI").ink.moved(Pose(cmath.rect(0.03, 2.2), 50j, mirrored=True))
    guesses = Library.standard().classify(Query.from_ink(ink))
    assert guesses[0][0] == name
    assert 0.5 < guesses[0][1] <= sum(probability for _, probability in guesses) <= 1 + 1e-9


def test_a_plain_or_foreign_shape_gets_no_suggestion():
    circle = Ink.of_polylines([np.exp(2j * np.pi * np.linspace(0, 1, 40))])
    box = ink_of([[(0, 0), (3, 0), (3, 2), (0, 2), (0, 0)]])
    crossed_box = ink_of([[(0, 0), (3, 0), (3, 3), (0, 3), (0, 0), (3, 3)], [(3, 0), (0, 3)]])
    assert [Library.standard().suggest(ink) for ink in (circle, box, crossed_box, ink_of(ZED))] == [""] * 4
    assert Library.standard().suggest(standard("toilet", "with seat").ink) == "toilet"


@pytest.mark.parametrize("method", ["verified", "signature"])
def test_a_saved_library_is_the_same_library(own, method):
    again = Library.from_json(own.to_json())
    assert again.to_json() == own.to_json()
    assert [design.literal for design in again.designs] == [True, False]
    assert again.classify(Query.from_strokes(ZED), method)[0][0] == "Zed é"


def test_a_library_saved_with_a_byte_order_mark_opens(own):
    assert Library.from_json(own.to_json().encode("utf-8-sig")).names == own.names


def test_models_of_another_version_are_learned_again(own):
    data = json.loads(own.to_json())
    data["signatures"], data["designs"][0]["model"] = 0, [1, 2, 3]
    assert Library.from_json(json.dumps(data)).models == pytest.approx(own.models)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[:-30], "damaged"),
        (lambda _: "", "not a symspot library"),
        (lambda _: "[1]", "not a symspot library"),
        (lambda text: text.replace('"format":1', '"format":99', 1), "later release"),
        (lambda text: text.replace('"name":"flag"', '"name":7'), "damaged"),
        (lambda text: text.replace('"name":"flag"', '"name":" "'), "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(own, spoil, message):
    with pytest.raises(symspot.Error, match=message):
        Library.from_json(spoil(own.to_json()))


def test_refusals(own):
    with pytest.raises(symspot.Error, match="no example"):
        Library.learn({"door": []})
    with pytest.raises(symspot.Error, match="needs a name"):
        Library.learn({" ": own.queries("flag")})
    with pytest.raises(symspot.Error, match="no symbol named"):
        own.queries("door")
    with pytest.raises(symspot.Error, match="empty"):
        Library().classify(Query.from_strokes(ZED))
