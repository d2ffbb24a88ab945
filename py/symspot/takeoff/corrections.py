"""The user's verdicts on marks, and how they outlive the search that they were made on."""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeAlias

from symspot.errors import Error
from symspot.geometry import overlap
from symspot.geometry.arrays import Box
from symspot.takeoff.project import SAME_PLACE, Item, Mark, Project, SheetId, Verdict
from symspot.takeoff.tally import entries_of, tally_of

Place: TypeAlias = tuple[SheetId, Box]  # names one of an item's marks

ALIKE = 0.02  # of a score: copies of one wrong design fit the example equally well
HAND_PLACED = 0.3  # intersection over union: a mark added by a click is only roughly on its symbol


def judge(project: Project, item: str, places: Sequence[Place], verdict: Verdict) -> Project:
    """Accepting a mark also settles its conflicts: other items give up the place."""
    boxes: dict[SheetId, set[Box]] = defaultdict(set)
    for sheet, box in places:
        boxes[sheet].add(box)
    for sheet, chosen in boxes.items():
        project = _with_verdict(project, item, sheet, chosen, verdict)
        if verdict == "accepted":
            entries = tally_of(project, sheet).entries
            rivals = [entry for entry in entries if entry.line.conflict and entry.line.item != item]
            near, _ = overlap.overlaps([entry.mark.box for entry in rivals], list(chosen), SAME_PLACE)
            for rival in (rivals[index] for index in near):
                project = _with_verdict(project, rival.line.item, sheet, {rival.mark.box}, "rejected")
    return project


def toggle_at(project: Project, item: str, sheet: SheetId, point: complex) -> Project:
    """A click: it rejects a counted mark, accepts any other, and adds one where there is none."""
    if sheet not in project.sheets:
        raise Error("This sheet is not part of the count. Add it under Drawings first.")
    hit = [
        entry
        for entry in tally_of(project, sheet).entries
        if entry.line.item == item
        and entry.mark.box[0] <= point.real <= entry.mark.box[2]
        and entry.mark.box[1] <= point.imag <= entry.mark.box[3]
    ]
    if not hit:
        return _add_by_hand(project, project.item(item), sheet, point)
    entry = hit[abs(overlap.centres([entry.mark.box for entry in hit]) - point).argmin()]
    return judge(project, item, [(sheet, entry.mark.box)], "rejected" if entry.line.state == "counted" else "accepted")


def look_alikes(project: Project, item: str, place: Place) -> list[Place]:
    """The marks that seem to be the same design as one that has been judged, and that its verdict would change.

    Rejecting one of an item's usual marks is about its place, such as a legend, so it speaks for no others, unless they
    are in conflict.
    """
    entries = list(entries_of(project, project.item(item)))
    judged = next((entry.mark for entry in entries if (entry.line.sheet, entry.mark.box) == place), None)
    if judged is None or judged.pose is None or not judged.verdict:
        return []
    alike = [e for e in entries if e.mark.look == judged.look and abs(e.mark.score - judged.score) <= ALIKE]
    is_usual = 0 < sum(e.line.state == "counted" for e in alike) == sum(e.line.state == "counted" for e in entries)
    swayed = ("offered",) if judged.verdict == "accepted" else () if is_usual else ("offered", "counted")
    undecided = (entry for entry in alike if not entry.mark.verdict)
    return [(line.sheet, mark.box) for mark, line, _ in undecided if line.conflict or line.state in swayed]


def merged(old: Sequence[Mark], found: Sequence[Mark]) -> tuple[Mark, ...]:
    """One mark a place, the surest, in reading order. Each verdict in `old` goes to the mark found in its place.

    A judged mark that is not found again stays, so that no correction is lost.
    """
    ranked = sorted(found, key=lambda mark: -mark.certainty)
    boxes = [mark.box for mark in ranked]
    beaten: set[int] = set()
    for better, worse in sorted(zip(*overlap.overlaps(boxes, boxes, SAME_PLACE), strict=True)):
        # Within one search, marks that overlap are different symbols, such as stacked chairs.
        if better < worse and better not in beaten and ranked[better].example != ranked[worse].example:
            beaten.add(worse)
    marks = [mark for index, mark in enumerate(ranked) if index not in beaten]
    placed = [mark for mark in old if mark.verdict and not mark.pose]
    fitted = [mark for mark in old if mark.verdict and mark.pose]
    for judged, least in ((fitted, SAME_PLACE), (placed, HAND_PLACED)):
        heirs = overlap.one_to_one(*overlap.overlaps([m.box for m in judged], [m.box for m in marks], least))
        for index, mark in enumerate(judged):
            if index in heirs:
                marks[heirs[index]] = replace(marks[heirs[index]], verdict=mark.verdict)
            else:
                marks.append(mark)
    return _in_reading_order(marks)


def _in_reading_order(marks: list[Mark]) -> tuple[Mark, ...]:
    """A row takes the marks that begin above the middle of its highest one."""
    keyed, row_end = [], -math.inf
    for mark in sorted(marks, key=lambda mark: mark.box[1]):
        if mark.box[1] > row_end:
            row_end = (mark.box[1] + mark.box[3]) / 2
        keyed.append(((row_end, mark.box[0]), mark))
    return tuple(mark for _, mark in sorted(keyed, key=lambda pair: pair[0]))


def _with_verdict(project: Project, item: str, sheet: SheetId, boxes: set[Box], verdict: Verdict) -> Project:
    old = project.item(item)
    marks = tuple(
        replace(mark, verdict=verdict) if mark.box in boxes else mark
        for mark in old.on(sheet).marks
        if mark.pose or verdict == "accepted" or mark.box not in boxes  # one added by hand is simply taken away
    )
    return project.with_item(old.with_finds(sheet, replace(old.on(sheet), marks=marks)))


def _add_by_hand(project: Project, item: Item, sheet: SheetId, point: complex) -> Project:
    finds = item.on(sheet)
    usual = [mark.box for mark in finds.marks or [mark for _, mark in item.marks()]] or [item.examples[0].ink.box]
    half = statistics.median(x1 - x0 + y1 - y0 for x0, y0, x1, y1 in usual) / 4
    mark = Mark((point.real - half, point.imag - half, point.real + half, point.imag + half), verdict="accepted")
    return project.with_item(item.with_finds(sheet, replace(finds, marks=(*finds.marks, mark))))
