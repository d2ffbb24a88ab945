"""Changes to a project's drawings, items and zones. Each takes a project and gives a new one."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath

from symspot.errors import Error
from symspot.geometry import overlap
from symspot.search.query import Query
from symspot.takeoff.project import ENGINE_THRESHOLD, UNTITLED, Document, Item, Project, SheetId, Split, Zone, new_id

# Dark enough to carry white text, and ordered so that neighbours differ for the colour-blind too.
COLOURS = (
    "#d6336c", "#1c7ed6", "#e8590c", "#0c8599", "#7048e8", "#5c940d",
    "#c92a2a", "#364fc7", "#9c6b00", "#ae3ec9", "#087f5b", "#495057",
)  # fmt: skip
MOST_TIMES = 10_000  # a multiplier: far above any number of typical floors or flats


def rename(project: Project, name: str) -> Project:
    return replace(project, name=name.strip() or project.name)


def add_document(project: Project, document: Document) -> Project:
    """Exports tell drawings apart by name, so one whose name is taken gets a number. The first names the count."""
    if any(old.id == document.id for old in project.documents):
        return project
    name = _unique(document.name, [old.name for old in project.documents])
    title = PurePath(name).stem if project.name == UNTITLED else project.name
    return replace(project, name=title, documents=(*project.documents, replace(document, name=name)))


def remove_document(project: Project, drawing: str) -> Project:
    return replace(
        project,
        documents=tuple(document for document in project.documents if document.id != drawing),
        items=tuple(
            replace(item, finds={sheet: finds for sheet, finds in item.finds.items() if sheet.drawing != drawing})
            for item in project.items
        ),
        zones=tuple(zone for zone in project.zones if zone.sheet.drawing != drawing),
        multipliers={sheet: times for sheet, times in project.multipliers.items() if sheet.drawing != drawing},
        revisions=tuple(revision for revision in project.revisions if revision.drawing != drawing),
    )


def add_item(project: Project, name: str, examples: Sequence[Query]) -> Project:
    """The new item comes last, with the colour that is least in use."""
    used = [item.colour for item in project.items]
    name = _unique(name.strip() or f"Item {len(used) + 1}", [item.name for item in project.items])
    return replace(project, items=(*project.items, Item(new_id(), name, min(COLOURS, key=used.count), tuple(examples))))


def add_examples(project: Project, item: str, examples: Sequence[Query]) -> Project:
    old = project.item(item)
    return project.with_item(replace(old, examples=(*old.examples, *examples)))


def remove_item(project: Project, item: str) -> Project:
    return replace(
        project,
        items=tuple(kept for kept in project.items if kept.id != item),
        revisions=tuple(
            replace(revision, changes=tuple(change for change in revision.changes if change.item != item))
            for revision in project.revisions
        ),
    )


def rename_item(project: Project, item: str, name: str) -> Project:
    name = _unique(name.strip() or project.item(item).name, [other.name for other in project.items if other.id != item])
    return project.with_item(replace(project.item(item), name=name))


def set_colour(project: Project, item: str, colour: str) -> Project:
    return project.with_item(replace(project.item(item), colour=checked_colour(colour)))


def set_threshold(project: Project, item: str, threshold: float = ENGINE_THRESHOLD) -> Project:
    return project.with_item(replace(project.item(item), threshold=threshold))


def set_split(project: Project, item: str, split: Split) -> Project:
    """Marks learn their pens in `searching.search_steps`, which should follow a split by pen."""
    return project.with_item(replace(project.item(item), split=split))


def search_again(project: Project, item: str) -> Project:
    """Makes every sheet due for the item. Its marks show until new ones come, and its corrections stay."""
    old = project.item(item)
    return project.with_item(replace(old, finds={sheet: replace(f, searched=0) for sheet, f in old.finds.items()}))


def offer_other_sizes(project: Project, item: str) -> Project:
    return search_again(project.with_item(replace(project.item(item), other_sizes=True)), item)


def set_counted(project: Project, sheet: SheetId, counted: bool) -> Project:
    """A sheet that is omitted keeps its marks and corrections, in case it is counted again."""
    old = project.document(sheet.drawing)
    new = replace(old, omitted=old.omitted - {sheet.number} if counted else old.omitted | {sheet.number})
    return replace(project, documents=tuple(new if document is old else document for document in project.documents))


def set_multiplier(project: Project, sheet: SheetId, multiplier: int) -> Project:
    return replace(project, multipliers={**project.multipliers, sheet: checked_multiplier(multiplier)})


def add_zone(
    project: Project,
    sheet: SheetId,
    outline: Sequence[complex],
    name: str = "",
    multiplier: int = 1,
    excluded: bool = False,
) -> Project:
    project.document(sheet.drawing)
    if len(outline) < 3 or not overlap.area(outline):
        raise Error("A zone needs an area. Drag a rectangle, or click at least three corners.")
    name = _zone_name(project.zones, sheet, name.strip() or f"Zone {len(project.zones) + 1}")
    zone = Zone(new_id(), name, sheet, tuple(outline), checked_multiplier(multiplier), excluded)
    return replace(project, zones=(*project.zones, zone))


def change_zone(project: Project, zone: str, name: str, multiplier: int = 1, excluded: bool = False) -> Project:
    def changed(old: Zone) -> Zone:
        new = _zone_name([other for other in project.zones if other is not old], old.sheet, name.strip() or old.name)
        return replace(old, name=new, multiplier=checked_multiplier(multiplier), excluded=excluded)

    return replace(project, zones=tuple(changed(old) if old.id == zone else old for old in project.zones))


def remove_zone(project: Project, zone: str) -> Project:
    return replace(project, zones=tuple(kept for kept in project.zones if kept.id != zone))


def checked_colour(colour: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        raise Error(f"A colour is written like #1c7ed6, not {colour}.")
    return colour


def checked_multiplier(multiplier: int) -> int:
    if not isinstance(multiplier, int) or not 1 <= multiplier <= MOST_TIMES:
        raise Error(f"A multiplier is a whole number from 1 to {MOST_TIMES:,}.")
    return multiplier


def _zone_name(others: Sequence[Zone], sheet: SheetId, name: str) -> str:
    """Totals go by a zone's name, so two on one sheet may not share it."""
    return _unique(name, [zone.name for zone in others if zone.sheet == sheet])


def _unique(name: str, taken: list[str]) -> str:
    return next(n for n in itertools.chain([name], (f"{name} ({k})" for k in itertools.count(2))) if n not in taken)
