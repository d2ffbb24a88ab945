import gzip
import io
import subprocess
import sys
import zlib
from pathlib import Path

import ezdxf
import pytest

import symspot
from symspot.readers import limits
from tests.readers.files import LINE, dxf, pdf, stream, svg


def doubling(first, levels):
    uses = (f'<g id="n{n + 1}"><use href="#n{n}"/><use href="#n{n}"/></g>' for n in range(levels))
    return svg(f'<defs><g id="n0">{first}</g>{"".join(uses)}</defs><use href="#n{levels}"/>')


def blocks(levels, copies):
    document = ezdxf.new()
    document.blocks.new("0").add_line((0, 0), (1, 1))
    for level in range(levels):
        document.blocks.new(str(level + 1)).add_blockref(str(level), (0, 0)).grid((copies, 1), (1, 1))
    document.modelspace().add_blockref(str(levels), (0, 0))
    return dxf(document)


def entities():
    levels = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE svg [<!ENTITY e0 "ha">{levels}]>'.encode() + svg("<text>&e10;</text>")


def packed_page():
    spaces = zlib.compress(b" " * 260_000_000, 1).decode("latin-1")
    form = stream(spaces, "/Subtype /Form /BBox [0 0 9 9] /Filter /FlateDecode")
    return pdf("/A Do", page="/Resources << /XObject << /A 3 0 R >> >>", objects=[form])


def nested_forms(levels, copies):
    holds = "/Resources << /XObject << /A {} 0 R >> >>"
    keys = "/Subtype /Form /BBox [0 0 9 9] "
    forms = [stream("/A Do " * copies, keys + holds.format(n + 4)) for n in range(levels)]
    return pdf("/A Do", page=holds.format(3), objects=[*forms, stream("0 0 m 9 9 l S", keys)])


def huge_image():
    image = stream("", "/Subtype /Image /Width 30000 /Height 30000 /BitsPerComponent 1 /ColorSpace /DeviceGray")
    return pdf("200 0 0 100 0 0 cm /A Do", page="/Resources << /XObject << /A 3 0 R >> >>", objects=[image])


CASES = {
    "is empty": lambda: b" \n",
    "not a drawing: symspot opens": lambda: b"Dear reader,",
    "root is <kml>": lambda: b"<kml/>",
    "web page": lambda: b"<!DOCTYPE html><html>",
    "DWG file.*Save it as DXF": lambda: b"AC1032\0\0\0",
    "SVG file is cut short": lambda: svg(LINE)[:-12],
    "damaged at line 2": lambda: svg("\n<g></a>"),
    "encoding": lambda: b'<?xml version="1.0" encoding="runes"?><svg/>',
    "compressed file is damaged or cut short": lambda: gzip.compress(svg(LINE))[:-20],
    "PDF is damaged or cut short": lambda: pdf("")[:60],
    "DXF file is cut short": lambda: blocks(1, 1)[:-500],
    "no lines to search.$": lambda: pdf(""),
    "no lines.*only text": lambda: svg('<text y="20">Hello</text>'),
    "no lines.*images in other files": lambda: svg('<image href="plan.png"/>'),
    "250 MB.*unpacked": lambda: gzip.compress(b" " * 1_000_000) * 251,
    "limit of 250 MB": packed_page,
    "limit of 100 times": entities,
    "200 levels": lambda: svg("<g>" * 100_000),
    "200 levels of": lambda: doubling(LINE, 0).replace(b"<defs>", b"<style>a{b:" + b"(" * 999 + b"</style><defs>"),
    "200 levels of nesting": lambda: blocks(250, 1),
    "3,000,000 elements": lambda: doubling(LINE, 40),
    "3,000,000 elements on": lambda: blocks(9, 10),
    "10,000,000 line segments": lambda: doubling(f'<path d="M0 0{"h1v1" * 500}"/>', 15),
    "3,000,000 elements on a": lambda: svg(
        "".join(f'<marker id="m{n}"><path d="M0 0{"h1" * 20}" marker-mid="url(#m{n + 1})"/></marker>' for n in range(9))
        + '<path d="M0 0h1h1" marker-mid="url(#m0)"/>'
    ),
    "40 clips": lambda: svg(
        "".join(f'<clipPath id="c{n}" clip-path="url(#c{n + 1})"/>' for n in range(999)) + '<g clip-path="url(#c0)"/>'
    ),
    "40 forms": lambda: nested_forms(45, 1),
    "3,000,000 elements on a sheet": lambda: nested_forms(9, 10),
    # nested_forms(9, 10), encrypted with AES-256 and an empty password
    "limit of 3,000,000 elements": Path(__file__).with_name("nested_forms_aes.pdf").read_bytes,
    "5,000 pages": lambda: pdf(*[""] * 5001),
    "limit is 250 million": huge_image,
}


@pytest.mark.parametrize("message", CASES)
def test_a_refusal_names_its_cause(message):
    with pytest.raises(symspot.Error, match=message):
        symspot.read(CASES[message]())


def test_a_file_that_is_missing_or_too_large_is_not_read(tmp_path):
    with pytest.raises(symspot.Error, match="No such file"):
        symspot.read(tmp_path / "plan.svg")
    with (tmp_path / "plan.svg").open("wb") as file:
        file.truncate(limits.FILE_SIZE.most * limits.MEGABYTE + 1)
    with pytest.raises(symspot.Error, match="400 MB"):
        symspot.read(tmp_path / "plan.svg")


def test_nesting_just_under_the_limit_is_read():
    assert len(symspot.read(svg("<g>" * 190 + LINE + "</g>" * 190)).sheets[0].points) == 2
    assert len(symspot.read(blocks(190, 1)).sheets[0].points) == 2


def test_the_format_is_told_from_the_bytes():
    assert symspot.read(svg(LINE), "plan.pdf").name == "plan.pdf"


def test_an_svg_loads_no_other_formats_library():
    code = f"import sys, symspot; symspot.read({svg(LINE)!r}); "
    code += "sys.exit('ezdxf' in sys.modules or 'pypdfium2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_an_open_file_is_read():
    assert symspot.read(io.BytesIO(svg(LINE))).sheets[0].points.tolist() == [10 + 10j, 20 + 10j]
