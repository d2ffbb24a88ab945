"""What the index holds of a sheet, and how a drawing's file becomes that."""

from collections.abc import Sequence
from dataclasses import dataclass

from symspot import stored
from symspot.archive import ranking
from symspot.drawing import Drawing, Sheet
from symspot.errors import Error
from symspot.readers import read_steps
from symspot.search.preparing import prepared
from symspot.signatures import signature
from symspot.steps import Steps

RECIPE = f"prepared {prepared.VERSION}, signatures {signature.VERSION}, summary {ranking.VERSION}"


@dataclass(frozen=True)
class Entry:
    """`sheet` opens in every later release. The rest only saves time, and is used only if `recipe` is today's."""

    number: int
    label: str
    recipe: str
    summary: bytes
    prepared: bytes
    sheet: bytes

    def opened(self) -> Sheet:
        sheet = stored.unpack_sheet(self.sheet)
        if self.recipe == RECIPE:
            sheet.derived[prepared.prepared.__name__] = stored.unpack(prepared.Prepared, self.prepared)
        return sheet


@dataclass(frozen=True)
class Reading:
    """The sheets of a file that could be read, and why the others could not."""

    entries: Sequence[Entry] = ()
    problem: str = ""


def reading_steps(name: str, data: bytes) -> Steps[Reading]:
    """Never raises: whatever one file does to a reader, the rest of the archive must be indexed."""
    try:
        drawing = yield from read_steps(data, name)
    except Exception as failure:
        return Reading(problem=explained(failure))
    entries, problems = [], []
    for number in drawing.distinct():
        label = drawing.labels[number]
        try:
            entries.append((yield from _entry_steps(drawing, number)))
        except Exception as failure:
            problems.append(f"Sheet {label}: {explained(failure)}" if len(drawing.labels) > 1 else explained(failure))
    return Reading(entries, " ".join(problems))


def _entry_steps(drawing: Drawing, number: int) -> Steps[Entry]:
    sheet = yield from drawing.open(number)
    ready = yield from prepared.prepared(sheet)
    summary = yield from ranking.summary_steps(ready)
    sheet.derived.clear()  # the drawing keeps its sheets, and a set may have hundreds
    return Entry(number, drawing.labels[number], RECIPE, summary, stored.pack(ready), stored.pack_sheet(sheet))


def explained(failure: Exception) -> str:
    if isinstance(failure, Error):
        return str(failure)
    if isinstance(failure, OSError) and failure.strerror:
        return f"{failure.strerror}."
    return f"Something went wrong inside symspot ({type(failure).__name__}: {failure})."
