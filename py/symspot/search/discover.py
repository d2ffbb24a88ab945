"""Everything that repeats in a drawing, with no query at all."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from symspot.drawing import Drawing, Sheet
from symspot.search.designs import Designs, designs
from symspot.search.designs.choosing import usefulness
from symspot.search.designs.copies import everywhere_steps, is_among
from symspot.search.designs.moments import mixed
from symspot.search.exact import OWN_SIZE, USUAL_SIZES, Sizes
from symspot.search.match import Match, counted, elsewhere
from symspot.search.query import Query
from symspot.search.reading import read_copies_steps
from symspot.search.results import Groups
from symspot.search.verdict import OTHER_TEXT
from symspot.steps import Progress, Steps, drain

RICH = 14  # in detail: with this much, few places invite a search at any size
SAME_BOX = 0.8  # intersection over union: a group with the same boxes as another is the same symbol


def symbols(sheet: Sheet) -> Steps[list[int]]:
    """The designs of a sheet that are likely whole symbols, the most useful first."""
    return list((yield from usefulness(sheet)))


def discover(drawing: Drawing, sheets: Sequence[int] | None = None) -> Groups:
    """The copies of each repeated symbol, the most useful first."""
    return Groups(drain(discover_steps(drawing, sheets)), drawing)


def discover_steps(drawing: Drawing, sheets: Sequence[int] | None = None) -> Steps[list[list[Match]]]:
    numbers = drawing.distinct() if sheets is None else sheets
    chosen = []
    for home in numbers:
        uses = yield from usefulness((yield from drawing.open(home)))
        chosen += [(use, home, design) for design, use in uses.items()]
    groups: list[list[Match]] = []
    taken: list[Match] = []
    for done, (_, home, design) in enumerate(sorted(chosen, reverse=True)):
        yield Progress("Counting", done / len(chosen))
        if (yield from is_among(drawing, home, design, taken, SAME_BOX)):
            continue
        found = yield from designs(drawing.sheets[home])
        copies = counted((yield from everywhere_steps(drawing, home, design, numbers, _sizes(found, design))))
        if len(elsewhere(copies, taken, SAME_BOX)) > 1:
            for kind in (yield from _by_text_steps(drawing, copies)) if found.is_plain[design] else [copies]:
                groups.append([replace(match, design=len(groups)) for match in kind])
            taken += copies
    return groups


def _by_text_steps(drawing: Drawing, copies: list[Match]) -> Steps[list[list[Match]]]:
    """A circled S is not a circled H. Copies with a text of their own, such as numbered tags, stay together."""
    inscribed: list[Match] = []
    for number in sorted({match.sheet for match in copies}):
        if (sheet := drawing.sheets[number]).texts:
            read = yield from read_copies_steps(sheet, number, Query.from_ink(copies[0].model), OWN_SIZE)
            inscribed += [match for match in read if match.doubt == OTHER_TEXT and match.text]
    inscribed = [replace(match, status="match", doubt="", score=copies[-1].score) for match in inscribed]
    copies = elsewhere(copies, inscribed) + inscribed
    repeats = Counter(match.text for match in copies)
    kinds = defaultdict(list)
    for match in copies:
        kinds[match.text if repeats[match.text] > 1 else ""].append(match)
    return sorted((kind for kind in kinds.values() if len(kind) > 1), key=len, reverse=True)


def _sizes(found: Designs, design: int) -> Sizes:
    """Simple shapes are slow to search at many sizes, so there must be a sign that it is worth it."""
    examples, detail = found.examples, found.detail[design]
    proportions = mixed(examples.moments.proportions(), examples.sizes)
    has_other_sizes = (proportions == proportions[design]).sum() > 1
    return USUAL_SIZES if has_other_sizes or (detail >= RICH and found.counts[design] > 2) else OWN_SIZE
