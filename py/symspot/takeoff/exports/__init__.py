"""A count as files to hand in."""

import json

from symspot.errors import Error
from symspot.steps import Steps
from symspot.takeoff.exports import spreadsheets
from symspot.takeoff.exports.lettering import Letterer, with_system_fonts
from symspot.takeoff.exports.pages import Pages
from symspot.takeoff.project import Files, Project

FORMATS = ("xlsx", "csv", "json", "pdf", "svg", "png")


def export_steps(
    project: Project, files: Files, format: str, letterer: Letterer = with_system_fonts
) -> Steps[dict[str, bytes]]:
    """The files, each under the end of its name: ".xlsx", or "-marks.csv", or "-2.svg" for the second sheet."""
    if not project.sheets:
        raise Error("The count has no sheets to export.")
    match checked_format(format):
        case "xlsx":
            return {".xlsx": spreadsheets.workbook(project)}
        case "csv":
            return spreadsheets.csv_files(project)
        case "json":
            return {".json": json.dumps(spreadsheets.as_json(project), ensure_ascii=False, indent=1).encode()}
        case "pdf":
            return (yield from Pages(project, files, letterer).pdf_steps())
        case _:
            return (yield from Pages(project, files, letterer).picture_steps(format))


def checked_format(format: str) -> str:
    if format not in FORMATS:
        raise Error(f"A count cannot be written as .{format}. Use one of: {', '.join(FORMATS)}.")
    return format
