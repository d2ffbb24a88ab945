"""Replaces a drawing with its new issue: corrections, zones and multipliers carry over, and changes are listed."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from symspot.geometry import overlap
from symspot.geometry.arrays import Box, bounds
from symspot.geometry.pose import Pose
from symspot.search.preparing.prepared import Prepared, prepared
from symspot.steps import Progress, Steps
from symspot.takeoff import edits
from symspot.takeoff.alignment import Alignment, align, carried
from symspot.takeoff.history import History
from symspot.takeoff.project import Change, Document, Files, Finds, Item, Mark, Project, Revision, SheetId, Zone
from symspot.takeoff.searching import search_steps
from symspot.takeoff.tally import tally_of

UNMOVED = 0.8  # intersection over union: a symbol that has shifted by under a tenth of its size stands where it stood
FARTHEST_MOVE = 8  # symbol sizes, about the width of a room: any farther is one removed and another added
UNCHANGED = 0.995  # a fit so good that no other old sheet need be tried
LIKELY = 0.8  # a fit after which only the nearest old sheets are still tried: typical floors differ little
NEAREST = 5  # old sheets
EXPECTED_BONUS = 0.02  # for the old sheet that label and order suggest: about the noise in a fit

Pairs = dict[SheetId, tuple[SheetId, Alignment]]  # from each old sheet to its new issue


def revise_steps(project: Project, files: Files, drawing: str, new: str) -> Steps[Project]:
    """The project with the drawing `new` in the place of `drawing`. Both are ids in `files`."""
    old = project.document(drawing)
    issue = Document.of(new, (yield from files[new].visible()), min((s.number for s in old.sheets), default=0))
    pairs = yield from _pair_sheets(files, old, issue)
    as_before = {sheet.number: earlier.number in old.omitted for earlier, (sheet, _) in pairs.items()}
    omitted = [n for n in range(len(issue.labels)) if as_before.get(n, n in issue.omitted)]
    issue = replace(issue, omitted=frozenset(omitted))
    before = History(project)
    notes = yield from search_steps(before, files, old.sheets)
    after = History(_carried(before.project, old, issue, pairs))
    notes += yield from search_steps(after, files, issue.sheets)
    notes += [
        f"Sheet {old.labels[sheet.number]} of {old.name} is not in the new issue. Its zones and corrections are gone."
        for sheet in old.sheets
        if sheet not in pairs
    ]
    changes = [change for item in project.items for change in _changes(item, before.project, after.project, old, pairs)]
    fresh = set(issue.sheets) - {sheet for sheet, _ in pairs.values()}
    changes += [
        Change("added", item.id, sheet, box)
        for item in project.items
        for sheet in sorted(fresh)
        for box in _counted(after.project, item, sheet)
    ]
    revision = Revision(new, old.name, tuple(changes), tuple(notes))
    return replace(after.project, revisions=(*after.project.revisions, revision))


def _pair_sheets(files: Files, old: Document, new: Document) -> Steps[Pairs]:
    """By what is drawn on them, since sheets are inserted and renumbered. Label and order say what to try first."""
    fits: list[tuple[float, SheetId, SheetId, Alignment]] = []
    settled: set[SheetId] = set()
    shift = 0
    for sheet in new.all_sheets:
        label = new.labels[sheet.number]
        ready = yield from _prepared(files, sheet)
        likeliest = sorted(
            set(old.all_sheets) - settled,
            key=lambda s: (
                label.isdigit() or old.labels[s.number] != label,
                abs(s.number + shift - sheet.number),
                s.number,
            ),
        )
        best = 0.0
        for rank, earlier in enumerate(likeliest):
            if best >= UNCHANGED or (best >= LIKELY and rank >= NEAREST):
                break
            yield Progress(f"Aligning sheet {label}", sheet.number / len(new.labels))
            if alignment := align((yield from _prepared(files, earlier)), ready):
                fits.append((alignment.fit + EXPECTED_BONUS * (rank == 0), earlier, sheet, alignment))
                if alignment.fit > max(best, LIKELY):
                    shift = sheet.number - earlier.number
                if (best := max(best, alignment.fit)) >= UNCHANGED:
                    settled.add(earlier)
    fits.sort(key=lambda fit: -fit[0])
    numbers = np.array([(earlier.number, sheet.number) for _, earlier, sheet, _ in fits], int).reshape(-1, 2)
    chosen = overlap.one_to_one(*numbers.T)
    return {earlier: (sheet, how) for _, earlier, sheet, how in fits if chosen.get(earlier.number) == sheet.number}


def _prepared(files: Files, sheet: SheetId) -> Steps[Prepared]:
    drawing = yield from files[sheet.drawing].visible()
    return (yield from prepared((yield from drawing.open(sheet.number))))


def _carried(project: Project, old: Document, new: Document, pairs: Pairs) -> Project:
    rest = edits.add_document(edits.remove_document(project, old.id), new)
    *others, issue = rest.documents
    others.insert(project.documents.index(old), issue)
    items = []
    for item, stripped in zip(project.items, rest.items, strict=True):
        finds = {sheet: Finds(tuple(_carried_marks(item.on(earlier), how))) for earlier, (sheet, how) in pairs.items()}
        items.append(replace(stripped, finds=stripped.finds | finds))
    zones = [
        _carried_zone(zone, sheet, how)
        for earlier, (sheet, how) in pairs.items()
        for zone in project.zones
        if zone.sheet == earlier
    ]
    multipliers = {pairs[earlier][0]: times for earlier, times in project.multipliers.items() if earlier in pairs}
    return replace(
        rest,
        documents=tuple(others),
        items=tuple(items),
        zones=(*rest.zones, *zones),
        multipliers=rest.multipliers | multipliers,
    )


def _carried_zone(zone: Zone, sheet: SheetId, how: Alignment) -> Zone:
    corners = np.array(zone.outline)
    pose = how.pose_of(bounds(corners)) or how.pose
    return replace(zone, sheet=sheet, outline=tuple(pose(corners).tolist()))


def _carried_marks(finds: Finds, how: Alignment) -> Iterator[Mark]:
    """The corrections whose symbols are still drawn."""
    for mark in finds.marks:
        if mark.verdict and (move := how.pose_of(mark.box)):
            pose = mark.pose and Pose(move.a * mark.pose.a, move.a * mark.pose.b + move.b, mark.pose.mirrored)
            yield replace(mark, box=carried(mark.box, move), pose=pose)


def _counted(project: Project, item: Item, sheet: SheetId) -> list[Box]:
    entries = tally_of(project, sheet).entries
    return [entry.mark.box for entry in entries if entry.line.item == item.id and entry.line.state == "counted"]


def _changes(item: Item, before: Project, after: Project, old: Document, pairs: Pairs) -> Iterator[Change]:
    for earlier in old.sheets:
        if earlier in pairs:
            sheet, how = pairs[earlier]
            yield from _compared(
                item.id, sheet, _counted(before, item, earlier), _counted(after, item, sheet), how.pose
            )
        else:
            yield from (Change("removed", item.id, None, box) for box in _counted(before, item, earlier))


def _compared(item: str, sheet: SheetId, were: list[Box], are: list[Box], plan: Pose) -> Iterator[Change]:
    for pose in (plan, Pose()):  # what followed the plan, and what stayed with the frame
        unmoved = overlap.overlaps([carried(box, pose) for box in were], are, UNMOVED)
        were, are = _unpaired(were, are, overlap.one_to_one(*unmoved))
    were = [carried(box, plan) for box in were]
    distances = abs(overlap.centres(were)[:, None] - overlap.centres(are))
    sizes = np.array([max(x1 - x0, y1 - y0) for x0, y0, x1, y1 in were])
    i, j = np.nonzero(distances <= FARTHEST_MOVE * sizes[:, None])
    nearest = np.argsort(distances[i, j])
    moves = overlap.one_to_one(i[nearest], j[nearest])
    yield from (Change("moved", item, sheet, are[to], were[start]) for start, to in moves.items())
    were, are = _unpaired(were, are, moves)
    yield from (Change("removed", item, sheet, box) for box in were)
    yield from (Change("added", item, sheet, box) for box in are)


def _unpaired(one: list[Box], other: list[Box], pairs: dict[int, int]) -> tuple[list[Box], list[Box]]:
    taken = set(pairs.values())
    return [box for i, box in enumerate(one) if i not in pairs], [box for j, box in enumerate(other) if j not in taken]
