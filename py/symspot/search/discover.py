"""Everything that repeats in a drawing, with no query at all."""

from collections.abc import Sequence

from symspot.drawing import Drawing, Sheet, once_per_sheet
from symspot.search.designs import designs
from symspot.search.designs.choosing import choose_steps
from symspot.search.designs.copies import design_copies_steps, elsewhere
from symspot.search.match import Match
from symspot.search.results import Groups
from symspot.steps import Progress, Steps, drain


@once_per_sheet
def symbols(sheet: Sheet) -> Steps[list[int]]:
    """The designs that are likely whole symbols, the most useful first."""
    return (yield from choose_steps((yield from designs(sheet))))


def discover_steps(drawing: Drawing, sheets: Sequence[int] | None = None) -> Steps[list[list[Match]]]:
    numbers = range(len(drawing.labels)) if sheets is None else sheets
    groups: list[list[Match]] = []
    for home in numbers:
        chosen = yield from symbols((yield from drawing.open(home)))
        for done, design in enumerate(chosen[:70]):
            group = []
            for number in numbers:
                group += [m for m in (yield from design_copies_steps(drawing, home, design, number)) if m.status == "match"]
            if len(group) > 1:
                groups.append(group)
            yield Progress("Counting", done / len(chosen))
    return groups


def discover(drawing: Drawing, sheets: Sequence[int] | None = None) -> Groups:
    """The copies of each repeated symbol, the most useful first."""
    return Groups(drain(discover_steps(drawing, sheets)), drawing)
