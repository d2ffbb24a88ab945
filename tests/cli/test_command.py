import io
import json
import re
import shlex
import shutil
import sys

import ezdxf
import pytest
from pypdf import PdfWriter

import symspot
from symspot.cli import COMMANDS, main
from tests.plans import FORMATS, VALVE_BOX, VALVES

BOX = " ".join(map(str, VALVE_BOX))


@pytest.fixture
def run(plans, monkeypatch, capsys):
    monkeypatch.chdir(plans)

    def command(line):
        try:
            status = main(shlex.split(line))
        except SystemExit as end:
            status = end.code
        return status, *capsys.readouterr()

    return command


def counted(out):
    return [match for match in json.loads(out) if match["status"] == "match"]


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_box_finds_every_copy_in_the_files_own_units(run, suffix):
    down = -1 if suffix == "dxf" else 1
    x0, y0, x1, y1 = VALVE_BOX
    status, out, err = run(f"find plan.{suffix} --box {x0} {down * y0} {x1} {down * y1} --json")
    centres = [complex(m["box"][0] + m["box"][2], down * (m["box"][1] + m["box"][3])) / 2 for m in counted(out)]
    assert (status, err) == (0, "")
    assert sorted(centres, key=abs) == pytest.approx(sorted((centre for centre, _ in VALVES), key=abs), abs=3)


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("find plan.svg --symbol valve.svg", 5),
        ("find plan.svg --sketch door.json", 3),
        ("find plan.svg --name 'gate valve'", 5),
        ("find plan.svg --symbol valve.svg --method signature", 5),
        ("find plan.svg --symbol valve.svg --hide-layer Doors", 5),
        ("find plan.dxf --symbol valve.svg --hide-layer Valves", 0),
        ("find plan.dxf --box 6e1 -1.3e2 1.4e2 -.7e2", 5),
        (f"find set.pdf --box {BOX}", 7),
        (f"find set.pdf --box {BOX} --sheets 1", 2),
        ("find set.pdf --box 660 110 740 170 --box-sheet 0 --sheets 1", 2),
        ("find set.pdf --symbol valve.svg --sheets 0-1,1", 7),
    ],
)
def test_counts_and_exit_status(run, line, count):
    status, out, _ = run(f"{line} --json")
    assert (len(counted(out)), status) == (count, 0 if count else 1)


def test_a_layout_that_shows_the_model_is_not_counted_again(run, tmp_path):
    document = ezdxf.readfile("plan.dxf")
    layout = document.layout("Layout1")
    layout.add_viewport((0, 0), (1000, 800), (450, -300), 800, status=2)
    layout.add_line((-500, -400), (500, -400))
    document.saveas(path := tmp_path / "laid out.dxf")
    assert len(counted(run(f"find '{path}' --symbol valve.svg --json")[1])) == 5
    assert len(counted(run(f"find '{path}' --symbol valve.svg --sheets 0-1 --json")[1])) == 10
    assert len(counted(run(f"spot '{path}' --json")[1])) == 8
    assert len(json.loads(run(f"info '{path}' --json")[1])) == 2


def test_a_box_from_the_table_of_discover_finds_its_group(run):
    _, out, _ = run("discover plan.dxf")
    groups = [line.split() for line in out.splitlines()[1:]]
    assert sorted(group[0] for group in groups) == ["3", "5"]
    for count, _, *box in groups:
        assert run(f"find plan.dxf --box {' '.join(box)}")[2].startswith(f"{count} matches in plan.dxf")


def test_spot_takes_a_folder_of_symbols_or_an_exported_library(run, plans, tmp_path):
    (tmp_path / "legend").mkdir()
    shutil.copy(plans / "valve.svg", tmp_path / "legend" / "Ventil ½.svg")
    library = symspot.Library.learn({"Ventil ½": [symspot.Query.from_drawing(symspot.read("valve.svg"))]})
    (tmp_path / "mine.json").write_text(library.to_json(), "utf-8")
    for path in tmp_path.iterdir():
        assert re.search(r"^Ventil ½ +5 +0$", run(f"spot plan.svg --library '{path}'")[1], re.MULTILINE)


def test_a_password_is_given_or_asked_for(run, tmp_path, monkeypatch):
    writer = PdfWriter(clone_from="plan.pdf")
    writer.encrypt("sésame")
    writer.write(tmp_path / "locked.pdf")
    line = f"find '{tmp_path / 'locked.pdf'}' --box {BOX}"
    assert "--password" in run(line)[2]
    assert run(f"{line} --password wrong")[0] == 2
    assert run(f"{line} --password sésame")[2].startswith("5 matches")
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("getpass.getpass", lambda _: "sésame")
    assert run(line)[2].startswith("5 matches")


def test_info_lists_sheets_and_layers(run):
    assert [sheet["box"] for sheet in json.loads(run("info set.pdf --json")[1])] == [[0, 0, 900, 600]] * 2
    assert {"Valves", "Doors"} <= set(json.loads(run("info plan.svg --json")[1])[0]["layers"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"find absent.svg --box {BOX}", "absent.svg"),
        (f"find door.json --box {BOX}", "door.json"),
        (f"find . --box {BOX}", "symspot: "),
        ("find plan.svg", "--box"),
        ("find plan.svg --box 1 1 5 5", "box"),
        ("find plan.svg --box nan 1 5 inf", "box"),
        ("find plan.svg --sketch plan.png", "not a sketch"),
        ("find plan.svg --sketch absent.json", "absent.json"),
        ("find plan.svg --name dor", "Did you mean 'door'"),
        (f"find plan.svg --box {BOX} --box-sheet 4", "no sheet 4"),
        (f"find plan.svg --box {BOX} --html absent/out.html", "absent/out.html"),
        (f"find plan.svg --box {BOX} --html plan.svg", "must end in .html"),
        (f"find plan.dxf --box {BOX}", "with y up"),
        ("find plan.svg --symbol valve.svg --library legend", "--library goes with --name"),
        ("find set.pdf --name door --box-sheet 1", "--box-sheet goes with --box"),
        ("", "discover"),
        ("spot plan.svg --sheets 0-99999999999", "no sheet 99999999999"),
        ("spot plan.svg --sheets first", "not a list of sheet numbers"),
        ("spot plan.svg --library plan.png", "library"),
        ("discover plan.svg --hide-layer Walls", "no layer 'Walls'"),
    ],
)
def test_a_mistake_is_named(run, line, cause):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize("command", COMMANDS)
def test_help(run, command):
    status, out, _ = run(f"{command} --help")
    assert status == 0
    assert out.startswith(f"usage: symspot {command}")


def test_progress_shows_on_a_terminal_and_stays_out_of_the_results(run, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stderr", Terminal())
    _, out, _ = run(f"find plan.svg --box {BOX} --json")
    assert len(counted(out)) == 5
    assert "Searching" in sys.stderr.getvalue()


def test_results_show_as_pictures_in_which_text_stays_text(plans):
    drawing = symspot.read((plans / "plan.svg").read_bytes(), "<b>plan")
    query = symspot.Query.from_box(drawing, VALVE_BOX)
    found = symspot.find(drawing, query)._repr_html_()
    assert "5 matches in &lt;b&gt;plan" in found
    assert (found.count("<svg"), found.count("<title>")) == (1, 5)
    assert symspot.discover(drawing)._repr_html_().count("<svg") == 2
    spotted = symspot.spot(drawing, symspot.Library.learn({"<i>valve": [query]}))._repr_html_()
    assert spotted.count("<title>&lt;i&gt;valve") == 5
