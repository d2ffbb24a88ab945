"""Everything that repeats in a drawing, with no query at all."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from symspot.drawing import Drawing
from symspot.geometry.overlap import overlaps
from symspot.search.by_text import copies_by_text_steps
from symspot.search.designs import Designs, designs
from symspot.search.designs.choosing import usefulness
from symspot.search.designs.copies import everywhere_steps, is_among
from symspot.search.designs.fingerprints import hashed, similarity_keys
from symspot.search.exact.search import OWN_SIZE, USUAL_SIZES, Sizes
from symspot.search.exact.verdict import OTHER_TEXT
from symspot.search.match import SAME_BOX, Match, counted, elsewhere
from symspot.search.query import Query
from symspot.search.results import Groups
from symspot.steps import Progress, Steps, drain

MOST_TEXTS, LEAST_REPEATS = 6, 3  # more texts than this, in fewer copies each, are tags like the names on ports
RICH = 14  # in detail: a design with this much has few look-alikes, so it is cheap to search at many sizes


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
        # A letter that touches a wire passes for a symbol, until its other copies are seen.
        at_home = [drawing.sheets[home].flip(match.box) for match in copies if match.sheet == home]
        if len(elsewhere(copies, taken, SAME_BOX)) > 1 and not found.are_labels(at_home):
            for kind in (yield from _by_text_steps(drawing, copies)) if found.is_plain[design] else [copies]:
                groups.append([replace(match, design=len(groups)) for match in kind])
            taken += copies
    return groups


def _by_text_steps(drawing: Drawing, copies: list[Match]) -> Steps[list[list[Match]]]:
    """A circled S is not a circled H. Copies with a text of their own, such as numbered tags, stay together."""
    copies = list(copies)
    for number in sorted({match.sheet for match in copies if drawing.sheets[match.sheet].texts}):
        read = yield from copies_by_text_steps(
            drawing.sheets[number], number, Query.from_ink(copies[0].model), OWN_SIZE
        )
        inscribed = [match for match in read if match.doubt == OTHER_TEXT]
        pairs = overlaps([match.box for match in copies], [match.box for match in inscribed], SAME_BOX)
        for copy, reading in zip(*pairs, strict=True):
            if copies[copy].sheet == number:
                copies[copy] = replace(copies[copy], text=inscribed[reading].text)
    repeats = Counter(match.text for match in copies)
    if len(repeats) > max(MOST_TEXTS, len(copies) / LEAST_REPEATS):
        return [copies]
    kinds = defaultdict(list)
    for match in copies:
        kinds[match.text if repeats[match.text] > 1 else ""].append(match)
    return sorted((kind for kind in kinds.values() if len(kind) > 1), key=len, reverse=True)


def _sizes(found: Designs, design: int) -> Sizes:
    """Simple shapes are slow to search at many sizes, so there must be a sign that it is worth it."""
    examples = found.examples
    keys = hashed(similarity_keys(examples.moments), examples.sizes)
    has_other_sizes = (keys == keys[design]).sum() > 1 and not examples.pieces.is_rough  # else equal keys are chance
    is_common = found.counts[design] > 2 or examples.pieces.is_rough
    return USUAL_SIZES if has_other_sizes or (is_common and found.detail[design] >= RICH) else OWN_SIZE
