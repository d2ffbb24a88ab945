"""Checks that the engine's ink lies on a reference rendering, both ways, text and images aside.

    python bench/rendering.py ../shared/real --overlays overlays
    python bench/rendering.py ../shared/svg-suite --side 500

The references are Chromium for SVG, pdfium for PDF and ezdxf's drawing add-on for DXF. `placed` is the share of the
ink's length that lies on an edge or, if it is a stroke, on paint. `covered` is the share of the rendering's edge
pixels that lie on ink, drawn as wide as its pen. In an overlay, ink that lies on nothing is red and edges without ink
are blue.
"""

import argparse
import io
import shutil
from collections.abc import Iterator
from pathlib import Path

import matplotlib
import numpy as np
import pypdfium2
from ezdxf.addons.drawing import config
from ezdxf.addons.drawing.frontend import Frontend
from ezdxf.addons.drawing.matplotlib import MatplotlibBackend
from ezdxf.addons.drawing.properties import RenderContext
from ezdxf.filemanagement import readfile
from matplotlib.figure import Figure
from PIL import Image, ImageDraw, ImageFilter
from playwright.sync_api import Page, sync_playwright

import symspot
from symspot.geometry.affine import Affine
from symspot.geometry.arrays import Bools, Floats, spread
from symspot.geometry.index import SegmentIndex
from symspot.ink.segments import Ink
from symspot.ink.visible import visible_ink
from symspot.steps import drain

AGREEMENT = 0.98  # both ways, for a sheet to pass
TOLERANCE = 2  # pixels
EDGE, TRACE = 24, 3  # differences, of 255, that make an edge and that show that something is painted

Reference = tuple[Image.Image, Affine]  # the picture, and the map from the sheet to its pixels

FIT_SVG = """side => {
    const root = document.documentElement;
    if (!root.getScreenCTM || getComputedStyle(root).display === "none") return null;
    for (const each of root.querySelectorAll("text, image, foreignObject")) each.style.display = "none";
    const view = root.viewBox.baseVal;
    const stated = [root.width, root.height].every(({ baseVal }) => baseVal.unitType !== 2 && baseVal.value > 0);
    let { width, height } = stated || !view?.width ? root.getBoundingClientRect() : view;
    if (!width || !height) return null;
    if (view?.width && width < 200) [width, height] = [200, 200 * height / width];  // sizes snap to pixels
    const scale = side / Math.max(width, height);
    Object.assign(root.style, { width: `${width}px`, height: `${height}px`, maxWidth: "none", margin: 0 });
    Object.assign(root.style, { transform: `scale(${scale})`, transformOrigin: "0 0" });
    const { a, b, c, d, e, f } = root.getScreenCTM();
    return { width: width * scale, height: height * scale, matrix: [a, b, c, d, e, f] };
}"""


def svg_reference(path: Path, tab: Page, side: int) -> Reference | None:
    tab.goto(path.resolve().as_uri())
    if not (fit := tab.evaluate(FIT_SVG, side)):
        return None
    picture = tab.screenshot(clip={"x": 0, "y": 0, "width": fit["width"], "height": fit["height"]})
    return Image.open(io.BytesIO(picture)), Affine.of(*fit["matrix"])


def pdf_reference(path: Path, number: int, side: int) -> Reference:
    page = pypdfium2.PdfDocument(path)[number]
    for item in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT, pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        pypdfium2.raw.FPDFPageObj_SetIsActive(item, False)
    picture = page.render(side / max(page.get_size())).to_pil()
    return picture, Affine(picture.width / page.get_width(), 1j * picture.height / page.get_height())


def dxf_reference(path: Path, label: str, sheet: symspot.Sheet, side: int) -> Reference:
    x0, y0, x1, y1 = sheet.flip(sheet.page)
    scale = side / max(x1 - x0, y1 - y0)
    matplotlib.rcParams["path.snap"] = False  # snapping makes thin bands vanish
    figure = Figure((round((x1 - x0) * scale) / 100, round((y1 - y0) * scale) / 100), dpi=100)
    axes = figure.add_axes((0, 0, 1, 1))
    settings = config.Configuration(
        text_policy=config.TextPolicy.IGNORE,
        image_policy=config.ImagePolicy.IGNORE,
        background_policy=config.BackgroundPolicy.WHITE,
        lineweight_scaling=0,
        min_lineweight=0.7,
    )
    document = readfile(path)
    frontend = Frontend(RenderContext(document), MatplotlibBackend(axes, adjust_figure=False), settings)
    frontend.draw_layout(document.layout(label))
    axes.set(xlim=(x0, x1), ylim=(y0, y1), aspect="auto")
    figure.savefig(png := io.BytesIO())
    picture = Image.open(png)
    return picture, Affine(picture.width, picture.height * 1j) @ Affine.onto(sheet.page).inverse()


def widths_of(ink: Ink, sheet: symspot.Sheet, pixel: float) -> Floats:
    """How wide each segment is painted: as the pen of the path under it, or as the outline that it is the middle of."""
    start, end, path = sheet.shapes.segments()
    pens = np.array([pen.width if pen.stroke else 0.0 for pen in sheet.pens])
    index, middle, widths = SegmentIndex(start, end), (ink.start + ink.end) / 2, np.full(len(ink), -1.0)
    point, segment, _ = index.near(middle, pixel / 100)
    np.maximum.at(widths, point, pens[sheet.shape_pen[sheet.shapes.path_owner[path[segment]]]])
    inner = np.flatnonzero(widths < 0)
    point, _, distance = index.near(middle[inner], 20 * pixel)
    widths[inner] = 40 * pixel
    np.minimum.at(widths, inner[point], 2 * distance)
    return widths


def spans(picture: Image.Image, reach: int) -> Floats:
    """How much the colour varies around each pixel."""
    high, low = (picture.filter(kind(2 * reach + 1)) for kind in (ImageFilter.MaxFilter, ImageFilter.MinFilter))
    span: Floats = (np.asarray(high) - np.asarray(low)).max(axis=2)
    return span


def compare(sheet: symspot.Sheet | None, reference: Reference) -> tuple[float, float, Image.Image]:
    picture, to_pixels = reference[0].convert("RGB"), reference[1]
    inked = Image.new("1", picture.size)
    pen = ImageDraw.Draw(inked)
    overlay = np.asarray(picture) // 3 + 170
    placed = 1.0
    if sheet and len(ink := drain(visible_ink(sheet))):
        start, end = to_pixels(ink.start), to_pixels(ink.end)
        widths = widths_of(ink, sheet, 1 / to_pixels.scale) * to_pixels.scale
        radii = widths / 2 + TOLERANCE + 1  # an edge reaches a pixel to each side
        for one, other, radius in zip(start.tolist(), end.tolist(), radii.tolist(), strict=True):
            pen.line((one.real, one.imag, other.real, other.imag), 1, round(2 * radius) + 1)
            for z in (one, other):
                pen.circle((z.real, z.imag), radius, 1)
        varied: Bools = spans(picture, TOLERANCE) >= TRACE
        painted = np.abs(np.asarray(picture).astype(int) - sheet.ground[:3]).max(axis=2) >= EDGE
        counts = np.abs(end - start).astype(np.intp) + 1
        segment, rank = spread(counts)
        points = start[segment] + (end - start)[segment] * (rank + 0.5) / counts[segment]
        x, y = np.floor(points.real).astype(int), np.floor(points.imag).astype(int)
        column, row = x.clip(0, picture.width - 1), y.clip(0, picture.height - 1)
        near = np.abs(x - column) + np.abs(y - row) <= TOLERANCE
        # A dashed line is held unbroken, and the page's own edge has no far side to differ from.
        on_stroke = painted[row, column] & (widths[segment] > 0)
        good = near & (varied[row, column] | on_stroke | ink.dashed[segment] | (column % (picture.width - 1) == 0))
        good |= near & (row % (picture.height - 1) == 0)
        placed = float(np.average(good, weights=(ink.lengths / counts)[segment]))
        overlay[row, column] = 60
        overlay[row[~good], column[~good]] = (255, 0, 0)
    edges = spans(picture, 1) >= EDGE
    edges[:TOLERANCE] = edges[-TOLERANCE:] = edges[:, :TOLERANCE] = edges[:, -TOLERANCE:] = False
    missed = edges & ~np.asarray(inked)
    overlay[missed] = (0, 80, 255)
    return placed, 1 - missed.sum() / max(edges.sum(), 1), Image.fromarray(overlay)


def sheets_of(path: Path, tab: Page, side: int) -> Iterator[tuple[str, symspot.Sheet | None, Reference]]:
    if path.suffix == ".svg":
        try:
            sheet = symspot.read(path).sheets[0]
        except symspot.Error:
            sheet = None  # right, if Chromium shows nothing either
        yield "", sheet, svg_reference(path, tab, side) or (Image.new("RGB", (side, side), "white"), Affine())
        return
    drawing = symspot.read(path)
    for number, (label, sheet) in enumerate(zip(drawing.labels, drawing.sheets, strict=True)):
        is_pdf = path.suffix == ".pdf"
        yield label, sheet, pdf_reference(path, number, side) if is_pdf else dxf_reference(path, label, sheet, side)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", type=Path, help="drawings, or folders of them")
    parser.add_argument("--side", type=int, default=2000, help="the longer side of a rendering, in pixels")
    parser.add_argument("--overlays", type=Path, help="a folder to write the overlays to")
    args = parser.parse_args()
    files = [file for path in args.paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path])]
    results = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": args.side, "height": args.side}, offline=True, locale="en-US")
        for file in (file for file in files if file.suffix in (".svg", ".pdf", ".dxf")):
            for label, sheet, reference in sheets_of(file, tab, args.side):
                placed, covered, overlay = compare(sheet, reference)
                name = "-".join(filter(None, (file.parent.name, file.stem, label)))
                results.append(min(placed, covered) >= AGREEMENT)
                print(
                    f"{'ok  ' if results[-1] else 'FAIL'} placed {placed:.3f} covered {covered:.3f} {name}", flush=True
                )
                if args.overlays:
                    args.overlays.mkdir(parents=True, exist_ok=True)
                    overlay.save(args.overlays / f"{name}.png")
    print(f"{sum(results)} of {len(results)} sheets agree to {AGREEMENT:.0%} both ways ({np.mean(results):.1%})")


if __name__ == "__main__":
    main()
