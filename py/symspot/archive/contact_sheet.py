"""The outcome of a search as one HTML file, with a picture of each match."""

import html
import os
from collections.abc import Iterator
from dataclasses import replace

from symspot.archive.searching import Hit, Outcome
from symspot.archive.store import Index
from symspot.drawing import Sheet
from symspot.search.match import Match
from symspot.svg_writer import Mark, sheet_svg

PICTURE_PIXELS = 132
SURROUNDINGS = 0.35  # on each side of a match, as a share of its size
MOST_PICTURES = 24  # for a sheet; the page says how many more there are
HEAD = """<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>symspot</title><style>
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; font: 15px system-ui, sans-serif; color: #1c2024 }
h1 { font-size: 1.3rem } h2 { margin: 2rem 0 0.5rem; font-size: 1rem } small, figcaption { color: #60646c }
figure { display: inline-block; margin: 0 8px 8px 0; font-size: 12px } svg { display: block; border: 1px solid #ddd }
</style>
"""


def contact_sheet(index: str | os.PathLike[str], outcome: Outcome) -> Iterator[str]:
    """The page, a sheet at a time."""
    yield f"{HEAD}<h1>{html.escape(outcome.summary())}</h1>\n"
    with Index(index) as store:
        for hit in outcome.hits:
            if stored := store.entry(hit.id):
                yield _section(hit, _as_lines(stored[1].opened()))
    for path, problem in outcome.problems.items():
        yield f"<p>Not searched: {html.escape(path)}. {html.escape(problem)}</p>\n"


def _section(hit: Hit, sheet: Sheet) -> str:
    tally = f"sheet {hit.label}: {hit.counted} counted, {len(hit.matches) - hit.counted} to review"
    figures = "".join(_figure(sheet, match) for match in hit.matches[:MOST_PICTURES])
    more = f"<p>and {len(hit.matches) - MOST_PICTURES} more</p>" if len(hit.matches) > MOST_PICTURES else ""
    return f"<h2>{html.escape(hit.path)} <small>{html.escape(tally)}</small></h2>{figures}{more}\n"


def _figure(sheet: Sheet, match: Match) -> str:
    x0, y0, x1, y1 = box = sheet.flip(match.box)
    x, y, reach = (x0 + x1) / 2, (y0 + y1) / 2, max(x1 - x0, y1 - y0) * (0.5 + SURROUNDINGS)
    mark = Mark(box, title=" ".join(f"{edge:.6g}" for edge in match.box), dashed=match.status != "match")
    picture = sheet_svg(sheet, [mark], (x - reach, y - reach, x + reach, y + reach), PICTURE_PIXELS)
    return f"<figure>{picture}<figcaption>{match.status} {match.score:.2f}</figcaption></figure>"


def _as_lines(sheet: Sheet) -> Sheet:
    """A scan is shown by its traced lines, or every picture would carry the whole image."""
    pens = [replace(pen, traced=False, fill=None) if pen.traced else pen for pen in sheet.pens]
    return replace(sheet, pens=pens, pictures=[])
