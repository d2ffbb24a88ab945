import io

import pypdf
import pytest

import symspot
from symspot.readers import PasswordNeeded
from tests.readers.files import arc, assert_shows, box, ink_of, pdf, scan_pixels, sheet_of, stream

LINE = "10 10 m 30 10 l S "
SEEN = [(10, 90), (30, 90)]
FORM = "/Type /XObject /Subtype /Form /BBox [0 0 20 20]"
FONT = "/Resources << /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"


@pytest.mark.parametrize(
    ("rotation", "expected"),
    [(0, [(5, 80), (25, 80)]), (90, [(8, 5), (8, 25)]), (180, [(90, 8), (70, 8)]), (270, [(80, 90), (80, 70)])],
)
def test_points_count_from_the_top_left_as_displayed(rotation, expected):
    assert_shows(pdf(LINE, page=f"/CropBox [5 2 100 90] /Rotate {rotation}"), expected)


def test_curves_and_closed_paths():
    data = pdf("60 50 m 60 55.523 55.523 60 50 60 c 50 50 l h S")
    assert_shows(data, arc(50, 50, 10, -90, 0), [(50, 40), (50, 50), (60, 50)], within=0.03)


def test_forms_are_placed_and_clipped_to_their_box():
    form = stream("0 5 m 99 5 l S", f"{FORM} /Matrix [2 0 0 2 0 0]")
    content = "/A Do q 0 0 120 100 re W n 1 0 0 1 100 50 cm /A Do Q"
    data = pdf(content, page="/Resources << /XObject << /A 3 0 R >> >>", objects=[form])
    assert_shows(data, [(0, 90), (40, 90)], [(100, 40), (120, 40)])


def test_a_clipped_fill_ends_at_the_clip():
    assert_shows(pdf("10 10 30 30 re W n 20 20 99 99 re f"), box(20, 60, 40, 80))


def test_pens():
    (pen,) = sheet_of(pdf("2 0 0 2 0 0 cm 1 0 0 RG 3 w 1 J [2 1] 0 d " + LINE)).pens
    assert (pen.stroke, pen.width, pen.dashes, pen.cap) == ((255, 0, 0, 255), 6, (4, 2), "round")


def test_optional_content_is_layers_and_may_be_off():
    groups = ["<< /Type /OCG /Name <FEFF005400FC0072> >>", "<< /Type /OCG /Name (Old) >>"]
    data = pdf(
        f"/OC /On BDC {LINE} EMC /OC /Off BDC 0 5 m 9 5 l S EMC /A Do",
        page="/Resources << /Properties << /On 3 0 R /Off 4 0 R >> /XObject << /A 5 0 R >> >>",
        catalog="/OCProperties << /OCGs [3 0 R 4 0 R] /D << /OFF [4 0 R] >> >>",
        objects=[*groups, stream("0 7 m 9 7 l S", f"{FORM} /OC 4 0 R")],
    )
    assert_shows(data, SEEN)
    assert sheet_of(data).layers == ["Tür"]
    assert sheet_of(data).skipped == {"objects on layers that are switched off": 2}


def test_text_is_placed_and_loose_letters_are_joined():
    content = "BT /F 10 Tf 50 20 Td (G) Tj 7.8 0 Td (FI) Tj 0 30 Td 3 Tr (unseen) Tj ET "
    (text,) = sheet_of(pdf(content + LINE, page=FONT)).texts
    assert (text.string, text.origin, text.size, text.angle) == ("GFI", 50 + 80j, 10, 0)
    assert text.length == pytest.approx(16, abs=1)


def test_annotations_are_a_layer():
    annotation = "/Annots [<< /Type /Annot /Subtype /Stamp /Rect [100 50 120 70] /AP << /N 3 0 R >> >>]"
    data = pdf(LINE, page=annotation, objects=[stream("5 5 m 15 5 l S", FORM)])
    assert_shows(data, SEEN, [(105, 45), (115, 45)])
    assert sheet_of(data).layers == ["", "Annotations"]


def test_a_highlighter_or_a_pattern_does_not_hide_what_is_under_it():
    tile = "/PatternType 1 /PaintType 1 /TilingType 1 /BBox [0 0 8 8] /XStep 8 /YStep 8 /Resources << >>"
    resources = "/Resources << /ExtGState << /G << /BM /Multiply >> >> /Pattern << /P 3 0 R >> >>"
    for paint in ("/G gs 1 1 0 rg", "/Pattern cs /P scn"):
        ink = ink_of(pdf(f"{LINE} {paint} 5 5 50 50 re f", page=resources, objects=[stream("0 4 m 8 4 l S", tile)]))
        assert 10 + 90j in ink.start


def test_a_scan_in_strips_is_traced_as_one():
    keys = "/Subtype /Image /Width 100 /Height 100 /BitsPerComponent 8 /ColorSpace /DeviceGray"
    strips = [stream(scan_pixels()[:, x : x + 100].tobytes().decode("latin-1"), keys) for x in (0, 100)]
    content = "100 0 0 100 0 0 cm /A Do 1 0 0 1 1 0 cm /B Do"
    data = pdf(content, page="/Resources << /XObject << /A 3 0 R /B 4 0 R >> >>", objects=strips)
    assert_shows(data, [(20, 50.5), (180, 50.5)], within=2.5)
    assert (len(ink_of(data)), len(sheet_of(data).pictures)) == (1, 1)


def test_pages_have_labels_and_a_damaged_one_loses_no_other():
    data = pdf(LINE, LINE, LINE, catalog="/PageLabels << /Nums [0 << /P (E-) /S /D /St 101 >>] >>")
    drawing = symspot.read(data.replace(b"5 0 obj\n<< /Type /Page", b"5 0 obj\nnull % /Page  "))
    assert drawing.labels == ["E-101", "E-102", "E-103"]
    assert [(len(sheet.points), sheet.skipped) for sheet in drawing.sheets] == [
        (2, {}),
        (0, {"damaged pages": 1}),
        (2, {}),
    ]


def test_a_password_is_asked_for():
    writer, file = pypdf.PdfWriter(clone_from=io.BytesIO(pdf(LINE))), io.BytesIO()
    writer.encrypt("sésame")
    writer.write(file)
    with pytest.raises(PasswordNeeded, match="needs a password"):
        symspot.read(file.getvalue())
    with pytest.raises(PasswordNeeded, match="does not open"):
        symspot.read(file.getvalue(), password="barley")
    assert len(symspot.read(file.getvalue(), password="sésame").sheets[0].points) == 2
