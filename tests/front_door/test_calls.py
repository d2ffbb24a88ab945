import numpy as np
import pytest

from symspot.browser import wire
from symspot.browser.calls import Call
from symspot.browser.session import KEPT_RESULTS, Session
from tests.plans import VALVE_BOX, VALVES

NOTHING_HIDDEN = {"layers": [], "pens": []}


class RefusedError(Exception):
    pass


def ask(session, call_name, /, **arguments):
    """Steps a call as the worker does."""
    call = Call(session, call_name, wire.pack(arguments))
    kind = "progress"
    while kind == "progress":
        kind, message = call.step()
    if kind == "failed":
        raise RefusedError("{name}: {message}".format(**wire.unpack(message)))
    return wire.unpack(message)


def opened(path):
    session = Session()
    data = path.read_bytes()
    ask(session, "drawings.add", drawing="d", name=path.name, data=data, password=None, hidden=NOTHING_HIDDEN)
    return session


def find_valves(session, sheet=0):
    query = ask(session, "search.box", drawing="d", sheet=0, box=VALVE_BOX)
    return ask(session, "search.find", drawing="d", sheet=sheet, query=query["json"], method="verified")


@pytest.mark.parametrize("name", ["plan.svg", "plan.dxf"])
def test_places_are_the_canvas_own_whichever_way_the_file_counts_y(plans, name):
    boxes = np.array([match["box"] for match in find_valves(opened(plans / name))["matches"]])
    middles = np.sort_complex(np.round((boxes[:, :2] + boxes[:, 2:]) / 2) @ [1, 1j])
    assert middles.tolist() == np.sort_complex([centre for centre, _ in VALVES]).tolist()


def test_copies_of_one_size_are_one_group_on_however_many_sheets(plans):
    found = find_valves(opened(plans / "set.pdf"), sheet=None)
    assert [(group["count"], group["size"]) for group in found["groups"]] == [(len(VALVES) + 2, 1)]


def test_a_thumbnail_shows_the_sheet_turned_upright_onto_the_symbol(plans):
    session = opened(plans / "plan.svg")
    found = find_valves(session)
    for figure in ask(session, "results.thumbnails", results=found["id"], matches=list(range(len(VALVES)))):
        symbol, sheet = (figure[part].view(complex) for part in ("ink", "context"))
        assert np.abs(symbol[:, None] - sheet).min(axis=1).max() < 0.01


def test_a_hidden_layer_is_neither_painted_nor_searched(plans):
    session = opened(plans / "plan.svg")
    ask(session, "drawings.hide", drawing="d", hidden={"layers": ["Valves"], "pens": []})
    scene = ask(session, "drawings.scene", drawing="d", sheet=0)
    assert len(scene["shapePen"]) == 3
    assert "Valves" in scene["layers"]
    with pytest.raises(RefusedError, match=r"^Error: .*box"):
        find_valves(session)


def test_a_sheet_with_everything_hidden_is_blank(plans):
    session = opened(plans / "plan.svg")
    query = ask(session, "search.box", drawing="d", sheet=0, box=VALVE_BOX)
    pens = [pen["key"] for pen in ask(session, "drawings.scene", drawing="d", sheet=0)["pens"]]
    ask(session, "drawings.hide", drawing="d", hidden={"layers": [], "pens": pens})
    assert len(ask(session, "drawings.scene", drawing="d", sheet=0)["shapePen"]) == 0
    assert ask(session, "search.find", drawing="d", sheet=0, query=query["json"], method="verified")["matches"] == []


def test_a_cancelled_call_leaves_the_next_one_right(plans):
    session = opened(plans / "plan.svg")
    call = Call(session, "search.prepare", wire.pack({"drawing": "d", "sheet": 0}))
    assert [call.step()[0], call.step()[0]] == ["progress", "progress"]
    call.cancel()
    assert len(find_valves(session)["matches"]) == len(VALVES)


def test_old_results_are_let_go_and_say_so(plans):
    session = opened(plans / "plan.svg")
    first, *_ = [find_valves(session)["id"] for _ in range(KEPT_RESULTS + 1)]
    with pytest.raises(RefusedError, match="out of date"):
        ask(session, "results.thumbnails", results=first, matches=[0])


def test_a_fault_is_reported_and_the_session_lives_on(plans):
    session = opened(plans / "plan.svg")
    with pytest.raises(RefusedError, match=r"^Fault: .*TypeError"):
        ask(session, "drawings.labels", no_such_argument=1)
    assert ask(session, "drawings.labels", drawing="d") == ["1"]
