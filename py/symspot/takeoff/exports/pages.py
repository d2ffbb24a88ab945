"""The marked sheets as PDF, SVG and PNG."""

from collections import defaultdict

from symspot.drawing import Sheet
from symspot.steps import Progress, Steps
from symspot.svg_writer import sheet_svg
from symspot.takeoff.exports import tables
from symspot.takeoff.exports.markup import markup, overlaid
from symspot.takeoff.project import Files, Project, SheetId
from symspot.takeoff.tally import Entry

SVG_PIXELS = 1600  # along the longer side, as it first opens
PNG_PIXELS = 6000  # along the longer side: 300 dpi for A3 and its key


def pdf_steps(project: Project, files: Files) -> Steps[bytes]:
    from symspot.takeoff.exports.pdf import Document  # the page fetches pdfium on first use

    marks = _marks_by_sheet(project)
    with Document() as document:
        for sheet in project.sheets:
            drawn, over = yield from _layers(project, files, sheet, marks[sheet])
            yield from document.add_steps(files[sheet.drawing], sheet.number, drawn, over)
        return document.saved()


def picture_steps(project: Project, files: Files, format: str) -> Steps[dict[str, bytes]]:
    """A file for each sheet, numbered through the project."""
    marks, sheets = _marks_by_sheet(project), project.sheets
    pictures = {}
    for number, sheet in enumerate(sheets, 1):
        drawn, over = yield from _layers(project, files, sheet, marks[sheet])
        ending = f"-{number}.{format}" if len(sheets) > 1 else f".{format}"
        if format == "svg":
            pictures[ending] = sheet_svg(overlaid(drawn, over), pixels=SVG_PIXELS).encode()
        else:
            from symspot.takeoff.exports.pdf import Document

            with Document() as document:
                yield from document.add_steps(files[sheet.drawing], sheet.number, drawn, over)
                pictures[ending] = document.png(PNG_PIXELS)
    return pictures


def _marks_by_sheet(project: Project) -> dict[SheetId, list[tuple[str, Entry]]]:
    marks = defaultdict(list)
    for reference, entry in tables.numbered(project):
        marks[entry.line.sheet].append((reference, entry))
    return marks


def _layers(
    project: Project, files: Files, sheet: SheetId, marks: list[tuple[str, Entry]]
) -> Steps[tuple[Sheet, Sheet]]:
    """The drawing, and what goes over it."""
    yield Progress(
        "Marking {}, sheet {}".format(*project.names_of(sheet)), project.sheets.index(sheet) / len(project.sheets)
    )
    drawn = yield from (yield from files[sheet.drawing].visible()).open(sheet.number)
    return drawn, markup(project, sheet, drawn.page, marks)
