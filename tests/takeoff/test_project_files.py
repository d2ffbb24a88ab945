import csv
import io
import json
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import symspot
from symspot.cli import main
from symspot.drawing import Text
from symspot.source import Source
from symspot.steps import drain
from symspot.takeoff import corrections, edits, file, records
from symspot.takeoff.exports import export_steps, lettering, pdf, tables
from symspot.takeoff.project import Document
from tests.takeoff.counting import SHEET, around, centres, counted, flags, pdf_of, plan, rectangle, total

HOSTILE = ["=A1", "<b>Prise éclairée</b>"]
RED_LETTER = Text("Ж", 500 + 300j, 50, anchor="end", colour=(255, 0, 0, 255))
PLAN = plan([*flags(100, 200, 300), ("tent", 100, 350)])


@pytest.fixture(scope="module")
def job():
    project, files = counted(PLAN, **dict(zip(HOSTILE, [around(100, 100), around(100, 350)], strict=True)))
    for point in (300 + 100j, 500 + 400j):
        project = corrections.toggle_at(project, project.items[0].id, SHEET, point)
    project = edits.add_zone(project, SHEET, rectangle(50, 50, 150, 150), "@Küche", 3)
    return edits.set_multiplier(project, SHEET, 2), files


def exported(job, format):
    return drain(export_steps(*job, format))


def with_member(data, name, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member.startswith(name) else old.read(member))
    return out.getvalue()


def test_a_project_file_gives_back_the_count_and_its_drawings(job):
    job[1]["a"].hide(["notes"], [])
    project, files = file.unpack(file.pack(*job), "job.symspot")
    assert records.records_of(project) == records.records_of(job[0])
    assert tables.all_tables(project) == tables.all_tables(job[0])
    assert (files["a"].data, files["a"].hidden_layers) == (PLAN, {"notes"})


def test_a_newer_file_is_refused_by_name(job):
    data = with_member(file.pack(*job), "project.json", lambda text: text.replace(b'"version": 1', b'"version": 2'))
    with pytest.raises(symspot.Error, match=r"job\.symspot was saved by a newer symspot"):
        file.unpack(data, "job.symspot")


@pytest.mark.parametrize(
    ("member", "old", "new"),
    [
        ("project.json", b"0@a", b"5@a"),
        ("project.json", b'"multiplier": 3', b'"multiplier": -3'),
        ("project.json", b"50.0", b"NaN"),
        ("project.json", b"{", b"["),
        ("items/", b'"colour":"#', b'"colour":"url(#'),
        ("items/", b'"rejected"', b'"maybe"'),
        ("items/", b"segments", b"segmints"),
        ("drawings.json", b"layers", b"players"),
    ],
)
def test_a_file_with_wrong_contents_is_refused_by_name(job, member, old, new):
    with pytest.raises(symspot.Error, match=r"job\.symspot is damaged"):
        file.unpack(with_member(file.pack(*job), member, lambda text: text.replace(old, new)), "job.symspot")


@settings(max_examples=300)
@given(st.floats(0, 1, exclude_max=True), st.integers(0, 255), st.booleans())
def test_a_cut_or_corrupted_file_is_refused_or_gives_the_same_count(job, share, byte, cut):
    data = file.pack(*job)
    at = int(share * len(data))
    try:
        project, _ = file.unpack(data[:at] if cut else data[:at] + bytes([byte]) + data[at + 1 :], "job.symspot")
    except symspot.Error as refusal:
        assert "job.symspot" in str(refusal)
    else:
        assert centres(project) == centres(job[0])


def test_the_workbook_adds_up_and_keeps_text_as_text(job):
    book = openpyxl.load_workbook(io.BytesIO(exported(job, "xlsx")[".xlsx"]))
    rows = {sheet.title: list(sheet.values)[1:] for sheet in book}
    assert [row[1:5] for row in rows["Summary"]] == [("=A1", None, 3, 10), (HOSTILE[1], None, 1, 2)]
    assert [row[4:] for row in rows["By zone"][:2]] == [("@Küche", 1, 6, 6), (None, 2, 2, 4)]
    assert rows["By sheet"][0] == ("=A1", "plan.svg", "1", 3, 2, 10)
    assert [row[0] for row in rows["Marks"]] == ["1.1", "1.2", "1.3", "2.1"]
    assert rows["Marks"][0][7:11] == pytest.approx((90, 90, 110, 110), abs=0.1)
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n", "b"}


def test_csv_opens_in_excel_with_accents_and_no_formulas(job):
    made = exported(job, "csv")
    assert all(data.startswith(b"\xef\xbb\xbf") for data in made.values())
    rows = list(csv.DictReader(io.StringIO(made[".csv"].decode("utf-8-sig"))))
    assert [(row["Item"], row["Zone"], row["Quantity"]) for row in rows] == [
        ("'=A1", "'@Küche", "6"),
        ("'=A1", "", "4"),
        (HOSTILE[1], "", "2"),
    ]
    assert len(made["-marks.csv"].splitlines()) == 5


def test_a_sheet_that_was_not_searched_is_blank_and_not_zero(job):
    project = edits.add_document(job[0], Document("b", "plan.svg", ("1",)))
    content = json.loads(exported((project, job[1]), "json")[".json"])
    assert [(row["drawing"], row["count"]) for row in content["by_sheet"][:2]] == [
        ("plan.svg", 3),
        ("plan.svg (2)", None),
    ]
    assert content["summary"][0]["sheets_not_searched"] == 1


def test_the_svg_has_the_drawing_the_references_and_the_key_as_text(job):
    data = exported(job, "svg")[".svg"]
    texts = [node.text for node in ElementTree.fromstring(data).findall(".//{*}text")]
    assert {"1.3", "2.1", "1 =A1", f"2 {HOSTILE[1]}", "3 (10)"} <= set(texts)
    assert (
        len(symspot.find(symspot.read(data, "marked.svg"), symspot.Query.from_ink(job[0].items[1].examples[0].ink)))
        >= 1
    )


@pytest.mark.parametrize("turn", [None, 0, 90])
def test_marks_lie_on_their_symbols_in_pdf_and_png(turn):
    data, box = PLAN, around(100, 100)
    if turn is not None:
        document, out = pypdfium2.PdfDocument(pdf_of(PLAN)), io.BytesIO()
        document[0].set_cropbox(20, 30, 990, 700)
        document[0].set_rotation(turn)
        document.save(out)
        data, box = out.getvalue(), around(570, 80) if turn else around(80, 100)
    job = counted(data, Flag=box)
    assert total(job[0]).count == 3
    page = pypdfium2.PdfDocument(exported(job, "pdf")[".pdf"])[0]
    assert "1 Flag" in page.get_textpage().get_text_range()
    image = np.asarray(Image.open(io.BytesIO(exported(job, "png")[".png"])).convert("RGB")).astype(int)
    scale = len(image) / symspot.read(data, "plan").sheets[0].page[3]
    for _, mark in job[0].items[0].marks():
        x0, y0, x1, y1 = (round(scale * v) for v in mark.box)
        red, green, _ = image[y0:y1, x0:x1].reshape(-1, 3).T
        assert (red < 100).mean() > 0.05  # the symbol's ink
        assert (red > green + 15).mean() > 0.9  # the mark's tint


@pytest.mark.parametrize("name", ["Świetlówka", "Φωτιστικό", "Розетка", "荧光灯"])
def test_a_pdf_keeps_a_name_in_any_script(name):
    page = pypdfium2.PdfDocument(exported(counted(PLAN, **{name: around(100, 100)}), "pdf")[".pdf"])[0]
    assert f"1 {name}" in page.get_textpage().get_text_range()


def test_letters_beyond_helvetica_are_drawn_where_their_text_stands():
    def capital_bar(string):
        assert string == "Ж"
        opacity = np.zeros((lettering.HEIGHT, 2 * lettering.EM), np.uint8)
        opacity[lettering.BASELINE - lettering.EM : lettering.BASELINE] = 255
        return opacity

    sheet = replace(symspot.read(plan([], walls=""), "plan.svg").sheets[0], texts=[RED_LETTER])
    with pdf.Document(capital_bar) as document:
        drain(document.draw_steps([sheet], 1))
        red, _, blue = np.asarray(Image.open(io.BytesIO(document.png(1000))).convert("RGB")).T
    xs, ys = np.nonzero((red > 200) & (blue < 100))
    assert (xs.min(), ys.min(), xs.max(), ys.max()) == pytest.approx((400, 250, 500, 300), abs=1.5)


def test_the_machines_fonts_draw_cyrillic():
    if not lettering._font_files():
        pytest.skip("this machine has no fonts")
    cyrillic, latin = map(lettering.with_system_fonts, ["\N{CYRILLIC CAPITAL LETTER EN}", "H"])
    assert cyrillic.any()
    assert np.array_equal(cyrillic, latin)


def test_the_command_finishes_the_search_and_writes_the_exports(job, tmp_path, capsys):
    project = edits.add_document(job[0], Document("b", "more.svg", ("1",)))
    path = tmp_path / "job.symspot"
    path.write_bytes(file.pack(project, {**job[1], "b": Source("more.svg", PLAN)}))
    assert (
        main(["count", str(path), "--out", str(tmp_path / "counts.xlsx"), "--out", str(tmp_path / "marked.svg")]) == 0
    )
    assert [row[4] for row in openpyxl.load_workbook(tmp_path / "counts.xlsx")["Summary"].values] == ["Quantity", 13, 3]
    assert sorted(path.name for path in tmp_path.glob("*.svg")) == ["marked-1.svg", "marked-2.svg"]
    assert "=A1" in capsys.readouterr().out
    assert main(["count", str(path), "--out", str(tmp_path / "counts.doc")]) == 2
    assert "xlsx" in capsys.readouterr().err
