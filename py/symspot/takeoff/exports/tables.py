"""A count as tables. Every tabular export holds these."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from symspot.takeoff.project import Project
from symspot.takeoff.tally import Entry, Total, entries_of, totals

Cell: TypeAlias = str | float | bool | None


class Table(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: list[tuple[Cell, ...]]


def numbered(project: Project) -> Iterator[tuple[str, Entry]]:
    """Every counted mark with the reference that it has in all exports: 3.12 is the third item's twelfth."""
    for key, item in enumerate(project.items, 1):
        counted = (entry for entry in entries_of(project, item) if entry.line.state == "counted")
        yield from ((f"{key}.{number}", entry) for number, entry in enumerate(counted, 1))


def summary(project: Project) -> Table:
    sums, sheets = totals(project, "variant"), project.sheets
    rows: list[tuple[Cell, ...]] = []
    for key, item in enumerate(project.items, 1):
        unsearched = sum(not item.is_searched(sheet) for sheet in sheets)
        variants = {line.variant: total for line, total in sums[item.id].items()} or {"": Total()}
        for variant, total in sorted(variants.items()):
            rows.append(
                (key, item.name, variant, total.count, total.quantity, total.offered, total.conflicts, unsearched)
            )
    columns = ("Key", "Item", "Type", "Count", "Quantity", "Left to review", "Conflicts", "Sheets not searched")
    return Table("Summary", columns, rows)


def by_sheet(project: Project) -> Table:
    """Has a row for every item on every sheet: 0 where there is none, and blank where it was not searched for."""
    sums = totals(project, "sheet")
    rows: list[tuple[Cell, ...]] = []
    for item in project.items:
        on = {line.sheet: total for line, total in sums[item.id].items()}
        for sheet in project.sheets:
            total, times = on.get(sheet, Total()), project.multipliers.get(sheet, 1)
            known = total.count or item.is_searched(sheet)
            numbers = (total.count, times, total.quantity) if known else (None, times, None)
            rows.append((item.name, *project.names_of(sheet), *numbers))
    return Table("By sheet", ("Item", "Drawing", "Sheet", "Count", "Sheet multiplier", "Quantity"), rows)


def by_zone(project: Project) -> Table:
    """The finest summary, in which each quantity is its count times its multiplier."""
    sums = totals(project, "variant", "sheet", "zone", "multiplier")
    rows: list[tuple[Cell, ...]] = []
    for item in project.items:
        rows += [
            (item.name, line.variant, *project.names_of(line.sheet), line.zone, t.count, line.multiplier, t.quantity)
            for line, t in sums[item.id].items()
            if t.count
        ] or [(item.name, "", "", "", "", 0, 1, 0)]
    return Table("By zone", ("Item", "Type", "Drawing", "Sheet", "Zone", "Count", "Multiplier", "Quantity"), rows)


def marks(project: Project) -> Table:
    """A row for each counted mark. Its box is in the drawing's own coordinates, as `find` gives them."""
    names = {item.id: item.name for item in project.items}
    rows: list[tuple[Cell, ...]] = []
    for reference, (mark, line, rivals) in numbered(project):
        where = (*project.names_of(line.sheet), line.zone, line.multiplier)
        x0, y0, x1, y1 = mark.box
        box = (x0, -y1, x1, -y0) if project.item(line.item).on(line.sheet).y_up else mark.box
        fit = (
            (round(pose.rotation, 1) % 360, pose.mirrored, round(mark.score, 3)) if (pose := mark.pose) else (None,) * 3
        )
        how = "added by hand" if not mark.pose else mark.verdict or "found"
        text, claimed = mark.text or mark.tag, ", ".join(names[rival] for rival in rivals)
        rows.append(
            (reference, names[line.item], line.variant, *where, *(round(v, 4) for v in box), *fit, text, how, claimed)
        )
    place = ("Drawing", "Sheet", "Zone", "Multiplier", "X0", "Y0", "X1", "Y1", "Rotation", "Mirrored")
    return Table("Marks", ("Mark", "Item", "Type", *place, "Score", "Text", "How", "Also claimed by"), rows)


def changes(project: Project) -> Table:
    rows: list[tuple[Cell, ...]] = [
        (
            project.item(change.item).name,
            change.kind,
            project.document(revision.drawing).name,
            project.names_of(change.sheet)[1] if change.sheet else None,
            revision.replaced,
        )
        for revision in project.revisions
        for change in revision.changes
    ]
    return Table("Changes", ("Item", "Change", "Drawing", "Sheet", "Since"), rows)


def all_tables(project: Project) -> list[Table]:
    tables = [summary(project), by_sheet(project), by_zone(project), marks(project)]
    return [*tables, changes(project)] if project.revisions else tables
