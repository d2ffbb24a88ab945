import io
import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from symspot import Error, pixels
from symspot.readers.scan import open_image

KINDS = [
    ("PNG", {}),
    ("JPEG", {"quality": 60}),
    ("JPEG", {"progressive": True}),
    ("WEBP", {}),
    ("WEBP", {"lossless": True}),
    ("WEBP", {"xmp": b"<x/>"}),
]


def drawn(row=30):
    image = Image.new("L", (120, 80), 255)
    ImageDraw.Draw(image).line((20, row, 100, row), 0, 3)
    return image


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def line_in(data, sheet=0):
    points = open_image(data, "scan").sheets[sheet].points
    return sorted(points.tolist(), key=abs)


def at_row(row):
    return pytest.approx([complex(20, row + 0.5), complex(101, row + 0.5)], abs=2)


@pytest.mark.parametrize(("kind", "options"), KINDS)
def test_each_format_states_its_size_and_gives_the_line(kind, options):
    data = saved(drawn(), kind, **options)
    assert pixels.stated_size(data) == (120, 80)
    assert line_in(data) == at_row(30)


@pytest.mark.parametrize(("mode", "kind"), [("1", "PNG"), ("P", "PNG"), ("RGB", "PNG"), ("CMYK", "JPEG")])
def test_the_colour_mode_does_not_matter(mode, kind):
    assert line_in(saved(drawn().convert(mode), kind)) == at_row(30)


def test_sixteen_bits_are_scaled():
    assert line_in(saved(Image.fromarray(np.asarray(drawn()).astype(np.uint16) * 200 + 5000), "PNG")) == at_row(30)


def test_transparency_is_white_paper():
    black = np.zeros((80, 120, 4), np.uint8)
    black[..., 3] = ~np.asarray(drawn())
    assert line_in(pixels.png_of(black)) == at_row(30)


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6  # turn a quarter clockwise to display
    assert line_in(saved(drawn().rotate(90, expand=True), "JPEG", exif=exif)) == at_row(30)


def test_each_page_of_a_tiff_is_a_sheet_that_a_browser_can_show():
    data = saved(
        drawn().convert("1"), "TIFF", compression="group4", save_all=True, append_images=[drawn(50).convert("1")]
    )
    drawing = open_image(data, "set")
    assert drawing.labels == ["1", "2"]
    assert line_in(data, 1) == at_row(50)
    assert np.array_equal(pixels.decode(drawing.sheets[1].pictures[0].data), drawn(50))


def test_too_many_pixels_are_refused_from_the_header():
    data = saved(drawn(), "PNG")
    with pytest.raises(Error, match="limit is 250 million"):
        open_image(data[:16] + struct.pack(">II", 20_000, 20_000) + data[24:], "huge")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "TIFF"])
@pytest.mark.filterwarnings("ignore:Corrupt EXIF", "ignore:Truncated File")
def test_a_file_cut_short_is_refused(kind):
    data = saved(drawn(), kind)
    for size in (14, len(data) // 2):
        with pytest.raises(Error, match="damaged or cut short"):
            line_in(data[:size])


@given(st.sampled_from(KINDS), st.integers(0, 200), st.binary(max_size=6), st.integers(0, 400))
def test_a_spoilt_header_gives_a_size_or_none(saving, at, junk, keep):
    data = saved(drawn(), saving[0], **saving[1])
    size = pixels.stated_size((data[:at] + junk + data[at + len(junk) :])[:keep])
    assert size is None or min(size) >= 0
