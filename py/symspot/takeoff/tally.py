"""Decides what each mark counts for, and adds it up. Needs the project alone, not its drawings."""

import functools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from symspot.geometry import overlap
from symspot.search.query import Query
from symspot.takeoff.project import SAME_PLACE, Finds, Item, Mark, Project, SheetId, Split, Zone

# "offered" is under the threshold, "excluded" is in an excluded zone, and "yielded" is counted as another item.
State: TypeAlias = Literal["counted", "offered", "rejected", "excluded", "yielded"]

CACHED_SHEETS = 1024  # an edit seldom touches more than one sheet, so the others are not tallied again


class Line(NamedTuple):
    """What the marks on one line of a summary share."""

    item: str
    variant: str
    sheet: SheetId
    zone: str
    multiplier: int
    state: State
    conflict: bool


class Entry(NamedTuple):
    mark: Mark
    line: Line
    rivals: tuple[str, ...]  # the item that it has yielded to, or those that it is in conflict with


@dataclass(frozen=True)
class SheetTally:
    entries: list[Entry]
    lines: Counter[Line]


@dataclass
class Total:
    count: int = 0  # marks
    quantity: int = 0  # marks times their multipliers
    offered: int = 0
    conflicts: int = 0

    def add(self, line: Line, marks: int) -> None:
        if line.state == "counted":
            self.count += marks
            self.quantity += marks * line.multiplier
        self.offered += marks * (line.state == "offered")
        self.conflicts += marks * line.conflict


class _Claim(NamedTuple):
    item: str
    examples: tuple[Query, ...]
    finds: Finds
    threshold: float
    split: Split


def tally_of(project: Project, sheet: SheetId) -> SheetTally:
    claims = tuple(
        _Claim(i.id, i.examples, i.finds[sheet], i.threshold, i.split) for i in project.items if sheet in i.finds
    )
    zones = tuple(zone for zone in project.zones if zone.sheet == sheet)
    return _tally(sheet, claims, zones, project.multipliers.get(sheet, 1))


def entries_of(project: Project, item: Item) -> Iterator[Entry]:
    """Sheet by sheet, in reading order."""
    for sheet in project.sheets:
        if item.on(sheet).marks:
            yield from (entry for entry in tally_of(project, sheet).entries if entry.line.item == item.id)


def totals(project: Project, *by: str) -> dict[str, dict[Line, Total]]:
    """For each item's id, its totals by the named fields of `Line`. In each key, only those fields have meaning."""
    sums: dict[str, dict[tuple[object, ...], tuple[Line, Total]]] = {item.id: {} for item in project.items}
    for sheet in project.sheets:
        for line, marks in tally_of(project, sheet).lines.items():
            if line.conflict or line.state in ("counted", "offered"):
                key = tuple(getattr(line, name) for name in by)
                sums[line.item].setdefault(key, (line, Total()))[1].add(line, marks)
    return {item: dict(lines.values()) for item, lines in sums.items()}


@functools.lru_cache(CACHED_SHEETS)
def _tally(sheet: SheetId, claims: tuple[_Claim, ...], zones: tuple[Zone, ...], multiplier: int) -> SheetTally:
    marks = [(claim, mark) for claim in claims for mark in claim.finds.marks]
    within = _zones_of([mark for _, mark in marks], zones)
    states = [_state(mark, claim.threshold, around) for (claim, mark), around in zip(marks, within, strict=True)]
    rivals, conflicts = _settle_claims(marks, states)
    entries = []
    for index, ((claim, mark), around, state) in enumerate(zip(marks, within, states, strict=True)):
        times = multiplier * math.prod(zone.multiplier for zone in around)
        zone = around[0].name if around else ""
        line = Line(claim.item, _variant(mark, claim.split), sheet, zone, times, state, index in conflicts)
        entries.append(Entry(mark, line, rivals.get(index, ())))
    return SheetTally(entries, Counter(entry.line for entry in entries))


def _zones_of(marks: list[Mark], zones: tuple[Zone, ...]) -> list[list[Zone]]:
    """The zones around each mark, the smallest first."""
    within: list[list[Zone]] = [[] for _ in marks]
    centres = overlap.centres([mark.box for mark in marks])
    for zone in sorted(zones, key=lambda zone: overlap.area(zone.outline)):
        for index in np.flatnonzero(overlap.inside(centres, zone.outline)):
            within[index].append(zone)
    return within


def _state(mark: Mark, threshold: float, zones: list[Zone]) -> State:
    if any(zone.excluded for zone in zones):
        return "excluded"
    if mark.verdict == "rejected":
        return "rejected"
    return "counted" if mark.verdict == "accepted" or mark.certainty >= threshold else "offered"


def _settle_claims(
    marks: list[tuple[_Claim, Mark]], states: list[State]
) -> tuple[dict[int, tuple[str, ...]], set[int]]:
    """Leave one counted mark in each place, changing `states`, and give the marks' rivals, and those in conflict.

    A verdict beats a search. Then the mark that explains more ink wins, so a socket is not taken for the circle in it.
    Then the example that is nearer in size wins. What is counted as one item is not offered as another.
    """
    boxes = [mark.box for _, mark in marks]
    one, other = overlap.overlaps(boxes, boxes, SAME_PLACE)
    apart = one != other
    pairs = list(zip(one[apart].tolist(), other[apart].tolist(), strict=True))
    pairs = [(i, j) for i, j in pairs if marks[i][0].item != marks[j][0].item]

    @functools.cache
    def strength(index: int) -> tuple[bool, float, int, int]:
        claim, mark = marks[index]
        explained = mark.score * mark.pose.scale * claim.examples[mark.example].ink.lengths.sum() if mark.pose else 0
        rounded = float(f"{explained:.2g}")  # so that noise breaks no tie
        return mark.verdict == "accepted", rounded, -mark.resized, -index

    rivals: dict[int, tuple[str, ...]] = {}
    conflicts: set[int] = set()
    for winner, loser in sorted(pairs, key=lambda pair: strength(pair[0]), reverse=True):
        if states[winner] != "counted" or states[loser] not in ("counted", "offered"):
            continue
        if states[loser] == "counted":
            conflicts |= {winner, loser}
            rivals[winner] = (*rivals.get(winner, ()), marks[loser][0].item)
        states[loser], rivals[loser] = "yielded", (marks[winner][0].item,)
    return rivals, conflicts


def _variant(mark: Mark, split: Split) -> str:
    if split == "text":
        return " ".join(filter(None, (mark.text, mark.tag)))
    if split == "size":
        return f"Size {np.format_float_positional(mark.size, 3, fractional=False, trim='-')}" if mark.size else ""
    return mark.pen if split == "pen" else ""
