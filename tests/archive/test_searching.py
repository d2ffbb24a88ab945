import json
import shutil

import pytest

import symspot
from symspot import archive
from symspot.cli import main
from symspot.steps import drain

VALVE_BOX = (77, 58, 128, 122)  # the first valve of a/plan-3.svg
TRIANGLE = [[(0, 0), (61, 9), (43, 70), (1, 2)], [(17, 19), (41, 18)]]


@pytest.mark.parametrize("kind", ["box", "symbol", "sketch"])
def test_the_default_gives_what_find_gives_on_each_sheet(kind, folder, indexed, valve):
    query = {
        "box": symspot.Query.from_box(symspot.read(folder / "a/plan-3.svg"), VALVE_BOX),
        "symbol": valve,
        "sketch": symspot.Query.from_strokes(TRIANGLE),
    }[kind]
    found = {
        file.relative_to(folder).as_posix(): symspot.find(symspot.read(file), query) for file in folder.glob("*/*")
    }
    shutil.rmtree(folder)
    outcome = archive.search(indexed, query)
    assert {hit.path: hit.matches for hit in outcome.hits} == {path: list(some) for path, some in found.items() if some}
    assert any(hit.counted for hit in outcome.hits)
    assert (outcome.searched, outcome.skipped) == (30, 0)


def test_the_sheets_with_copies_come_first_and_stream_out(indexed, valve, planted):
    steps = []
    drain(archive.search_steps(indexed, valve), steps.append)
    early = [hit.path for step in steps if step.done and step.done <= 3 / 30 for hit in step.found]
    assert sorted(early) == sorted(planted)


def test_a_quick_search_says_how_many_sheets_it_skipped(indexed, valve, planted):
    outcome = archive.search(indexed, valve, quick=True)
    assert {hit.path: hit.counted for hit in outcome.hits} == planted
    assert outcome.searched + outcome.skipped == 30
    assert outcome.skipped >= 20
    assert f"skipped {outcome.skipped} more sheets" in outcome.summary()


def test_the_commands_index_and_search(folder, out, valve_file, planted, plan, capsys):
    (folder / "<script>.svg").write_text(plan(1))
    assert main(["index", str(folder), "--out", str(out)]) == 0
    assert "31" in capsys.readouterr().err

    page = out.with_suffix(".html")
    assert main(["search", str(out), "--symbol", str(valve_file), "--json", "--html", str(page)]) == 0
    records = json.loads(capsys.readouterr().out)
    assert sorted({record["file"] for record in records}) == ["<script>.svg", *planted]
    assert {"sheet", "box", "score", "rotation", "scale", "mirrored", "status", "design"} < records[0].keys()
    assert page.read_text().count("<figure>") == len(records) == 9
    assert "<script" not in page.read_text()

    box = ["--box", *map(str, VALVE_BOX), "--box-in", str(folder / "a/plan-3.svg")]
    assert main(["search", str(out), *box, "--quick", "--cores", "1"]) == 0
    printed = capsys.readouterr()
    assert printed.out.count("b/plan-16.svg") == 5
    assert "9 matches on 4 of" in printed.err
    assert "skipped" in printed.err


def test_a_library_name_is_searched_for(indexed, valve_file, tmp_path, capsys):
    (tmp_path / "legend").mkdir()
    shutil.copy(valve_file, tmp_path / "legend")
    assert main(["search", str(indexed), "--name", "valve", "--library", str(tmp_path / "legend"), "--json"]) == 0
    assert [record["name"] for record in json.loads(capsys.readouterr().out)] == ["valve"] * 8


def test_the_command_refuses_with_the_cause(out, valve_file, capsys):
    assert main(["search", str(out), "--symbol", str(valve_file)]) == 2
    assert "no index at" in capsys.readouterr().err
    assert main(["search", str(out), "--box", "0", "0", "9", "9"]) == 2
    assert "--box-in" in capsys.readouterr().err
