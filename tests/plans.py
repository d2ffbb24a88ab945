"""One small plan with a known answer, written in every format."""

import cmath
import gzip
import json
import math

import ezdxf
import pypdfium2
from PIL import Image, ImageDraw

WIDTH, HEIGHT = 900, 600
FORMATS = ["svg", "svgz", "pdf", "dxf", "png"]
VALVE = [-30 - 17j, 30 + 17j, 30 - 17j, -30 + 17j, -30 - 17j]
DOOR = [-35 + 35j, *(-35 + 35j + cmath.rect(70, -math.pi / 2 * (1 - n / 24)) for n in range(25))]
VALVES = [(100 + 100j, 0), (300 + 120j, 90), (500 + 90j, 30), (700 + 140j, 0), (200 + 300j, 135)]
DOORS = [(450 + 330j, 0), (680 + 400j, 90), (300 + 480j, 180)]
VALVE_BOX = (60, 70, 140, 130)  # around the first valve, with y down


def placed(symbol, places):
    return [[centre + cmath.rect(1, math.radians(turn)) * z for z in symbol] for centre, turn in places]


LAYERS = {"Valves": placed(VALVE, VALVES), "Doors": placed(DOOR, DOORS)}


def write_plans(folder):
    """`plan.<format>` for each format; `set.pdf`, whose second page has just two valves; `valve.svg`; `door.json`."""
    (folder / "plan.svg").write_text(svg(LAYERS))
    (folder / "plan.svgz").write_bytes(gzip.compress(svg(LAYERS).encode()))
    (folder / "valve.svg").write_text(svg({"Symbol": placed([3 * z for z in VALVE], [(400 + 300j, 0)])}))
    (folder / "door.json").write_text(json.dumps([[[z.real, z.imag] for z in DOOR]]))
    lines = [line for layer in LAYERS.values() for line in layer]
    write_pdf(folder / "plan.pdf", [lines])
    write_pdf(folder / "set.pdf", [lines, LAYERS["Valves"][:2]])
    write_dxf(folder / "plan.dxf")
    write_png(folder / "plan.png", lines)
    return folder


def svg(layers):
    groups = "".join(
        f'<g inkscape:groupmode="layer" inkscape:label="{name}" fill="none" stroke="black">'
        + "".join(f'<polyline points="{" ".join(f"{z.real:.3f},{z.imag:.3f}" for z in line)}"/>' for line in lines)
        + "</g>"
        for name, lines in layers.items()
    )
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
    return f'<svg {spaces} viewBox="0 0 {WIDTH} {HEIGHT}">{groups}</svg>'


def write_pdf(path, pages):
    with pypdfium2.PdfDocument.new() as document:
        for lines in pages:
            page = document.new_page(WIDTH, HEIGHT)
            for first, *rest in lines:
                shape = pypdfium2.raw.FPDFPageObj_CreateNewPath(first.real, HEIGHT - first.imag)
                for z in rest:
                    pypdfium2.raw.FPDFPath_LineTo(shape, z.real, HEIGHT - z.imag)
                pypdfium2.raw.FPDFPath_SetDrawMode(shape, pypdfium2.raw.FPDF_FILLMODE_NONE, True)
                pypdfium2.raw.FPDFPage_InsertObject(page, shape)
            page.gen_content()
        document.save(path)


def write_dxf(path):
    """With y up, so the plan lies below the x axis."""
    document = ezdxf.new()
    for name, lines in LAYERS.items():
        document.layers.add(name)
        for line in lines:
            document.modelspace().add_lwpolyline([(z.real, -z.imag) for z in line], dxfattribs={"layer": name})
    document.saveas(path)


def write_png(path, lines, oversampling=4):
    image = Image.new("L", (WIDTH * oversampling, HEIGHT * oversampling), "white")
    for line in lines:
        points = [(z.real * oversampling, z.imag * oversampling) for z in line]
        ImageDraw.Draw(image).line(points, "black", 2 * oversampling, joint="curve")
    image.reduce(oversampling).save(path)
