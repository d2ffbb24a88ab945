"""The tables as XLSX, CSV and JSON. No text in them is ever taken for a formula."""

import csv
import io

from symspot.takeoff.exports import tables
from symspot.takeoff.exports.tables import Cell, Table
from symspot.takeoff.project import Project

JSON_VERSION = 1
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")  # what makes a spreadsheet evaluate a CSV cell
WIDEST_COLUMN = 400  # pixels


def workbook(project: Project) -> bytes:
    import xlsxwriter  # the page fetches it on first use

    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True}) as book:
        book.set_properties({"title": project.name})
        heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#eef1f4"})
        for table in tables.all_tables(project):
            sheet = book.add_worksheet(table.title)
            sheet.write_row(0, 0, table.columns, heading)
            for row, cells in enumerate(table.rows, 1):
                for column, cell in enumerate(cells):
                    (sheet.write_string if cell and isinstance(cell, str) else sheet.write)(row, column, cell)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(table.rows), len(table.columns) - 1)
            sheet.autofit(WIDEST_COLUMN)
    return out.getvalue()


def csv_files(project: Project) -> dict[str, bytes]:
    return {".csv": _csv(tables.by_zone(project)), "-marks.csv": _csv(tables.marks(project))}


def as_json(project: Project) -> dict[str, object]:
    def key(title: str) -> str:
        return title.lower().replace(" ", "_")

    content = {
        key(table.title): [dict(zip(map(key, table.columns), row, strict=True)) for row in table.rows]
        for table in tables.all_tables(project)
    }
    return {"version": JSON_VERSION, "project": project.name, **content}


def _csv(table: Table) -> bytes:
    def inert(cell: Cell) -> Cell:
        return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell

    out = io.StringIO()
    csv.writer(out).writerows([table.columns, *(map(inert, row) for row in table.rows)])
    return out.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte order mark
