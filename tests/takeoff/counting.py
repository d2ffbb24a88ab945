"""Small plans with symbols at known places, and projects that count them."""

import re
from pathlib import Path

import symspot
from symspot.search.query import Query
from symspot.source import Source
from symspot.steps import drain
from symspot.takeoff import edits
from symspot.takeoff.exports import pdf
from symspot.takeoff.history import History
from symspot.takeoff.project import Document, Project, SheetId
from symspot.takeoff.searching import search_steps
from symspot.takeoff.tally import Total, entries_of, totals

SAMPLES = Path(__file__).parents[2] / "static" / "samples"
SHEET = SheetId("a", 0)
SYMBOLS = {
    "flag": "M-10 10V-10L10 -4L-10 2M-10 10H4",
    "tent": "M-10 10L0 -10L10 10ZM0 10V0L5 10",
}
FRAME = "M0 0H1000V700H0ZM0 640H1000M800 640V700"
WALLS = "M60 60H610V190H730V470H415V523H60ZM60 275H233M351 60V171M517 470V333H644M155 523V437H288"


def plan(symbols, *, transform="", legend="", walls=WALLS):
    """An SVG file of (name, x, y) or (name, x, y, attributes). The transform moves all but the frame and the legend."""
    uses = "".join(
        f'<g transform="translate({x} {y})"><path d="{SYMBOLS[name]}" {" ".join(more)}/></g>'
        for name, x, y, *more in symbols
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 700" fill="none" stroke="black">'
        f'<path d="{FRAME}"/><g transform="{transform}"><path d="{walls}"/>{uses}</g>{legend}</svg>'
    ).encode()


def flags(*xs, y=100):
    return [("flag", x, y) for x in xs]


def around(x, y, reach=12):
    return x - reach, y - reach, x + reach, y + reach


def counted(data, name="plan.svg", **boxes):
    """A searched project with an item for each box, and its files."""
    files = {"a": Source(name, data)}
    drawing = symspot.read(data, name)
    project = edits.add_document(Project(), Document.of("a", drawing))
    for item, box in boxes.items():
        project = edits.add_item(project, item, [Query.from_box(drawing, box)])
    return searched(project, files), files


def searched(project, files):
    history = History(project)
    assert drain(search_steps(history, files)) == []
    return history.project


def total(project, index=0):
    return next(iter(totals(project)[project.items[index].id].values()), Total())


def quantities(project, field, index=0):
    lines = totals(project, field)[project.items[index].id]
    return {getattr(line, field): total.quantity for line, total in lines.items()}


def centres(project, index=0, state="counted"):
    boxes = [e.mark.box for e in entries_of(project, project.items[index]) if e.line.state == state]
    return sorted((round((x0 + x1) / 2), round((y0 + y1) / 2)) for x0, y0, x1, y1 in boxes)


def rectangle(x0, y0, x1, y1):
    return [complex(x0, y0), complex(x1, y0), complex(x1, y1), complex(x0, y1)]


def uses(sample, symbol):
    return len(re.findall(f'href="#{symbol}"', (SAMPLES / sample).read_text()))


def pdf_of(*drawings):
    """A PDF set of SVG files, with a point for each of their units."""
    with pdf.Document() as document:
        for data in drawings:
            drain(document.draw_steps([symspot.read(data, "sheet.svg").sheets[0]], 1))
        return document.saved()
