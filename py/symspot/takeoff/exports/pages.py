"""The marked sheets as PDF, SVG and PNG."""

from collections import defaultdict

from symspot.drawing import Sheet
from symspot.steps import Progress, Steps
from symspot.svg_writer import sheet_svg
from symspot.takeoff.exports import tables
from symspot.takeoff.exports.lettering import Letterer
from symspot.takeoff.exports.markup import markup, overlaid
from symspot.takeoff.project import Files, Project, SheetId
from symspot.takeoff.tally import Entry

SVG_PIXELS = 1600  # along the longer side, as it first opens
PNG_PIXELS = 6000  # along the longer side: 300 dpi for A3 and its key


class Pages:
    """Each method gives files by the ends of their names, as `export_steps` does."""

    def __init__(self, project: Project, files: Files, letterer: Letterer) -> None:
        self._project, self._files, self._letterer = project, files, letterer
        self._marks: dict[SheetId, list[tuple[str, Entry]]] = defaultdict(list)
        for reference, entry in tables.numbered(project):
            self._marks[entry.line.sheet].append((reference, entry))

    def pdf_steps(self) -> Steps[dict[str, bytes]]:
        return {".pdf": (yield from self._pdf_steps(self._project.sheets))}

    def picture_steps(self, format: str) -> Steps[dict[str, bytes]]:
        """An SVG or PNG file for each sheet, numbered through the project."""
        sheets, pictures = self._project.sheets, {}
        for number, sheet in enumerate(sheets, 1):
            ending = f"-{number}.{format}" if len(sheets) > 1 else f".{format}"
            steps = self._svg_steps(sheet) if format == "svg" else self._pdf_steps([sheet], as_png=True)
            pictures[ending] = yield from steps
        return pictures

    def _svg_steps(self, sheet: SheetId) -> Steps[bytes]:
        return sheet_svg(overlaid(*(yield from self._layer_steps(sheet))), pixels=SVG_PIXELS).encode()

    def _pdf_steps(self, sheets: list[SheetId], as_png: bool = False) -> Steps[bytes]:
        from symspot.takeoff.exports.pdf import Document  # the page fetches pdfium on first use

        with Document(self._letterer) as document:
            for sheet in sheets:
                drawn, over = yield from self._layer_steps(sheet)
                yield from document.add_steps(self._files[sheet.drawing], sheet.number, drawn, over)
            return document.png(PNG_PIXELS) if as_png else document.saved()

    def _layer_steps(self, sheet: SheetId) -> Steps[tuple[Sheet, Sheet]]:
        """The drawing, and what goes over it."""
        project = self._project
        done = project.sheets.index(sheet) / len(project.sheets)
        yield Progress("Marking {}, sheet {}".format(*project.names_of(sheet)), done)
        drawn = yield from (yield from self._files[sheet.drawing].visible()).open(sheet.number)
        return drawn, markup(project, sheet, drawn.page, self._marks[sheet])
