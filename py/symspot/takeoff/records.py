"""A project as named JSON texts: one for each item and one for the rest, so that saving an edit writes little.

The project file and the browser's storage both hold these.
"""

import functools
import json
import math
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeAlias

from cattrs.errors import BaseValidationError
from cattrs.preconf.json import make_converter

from symspot.errors import Error
from symspot.search.query import Query
from symspot.takeoff import edits
from symspot.takeoff.project import Finds, Item, Project, SheetId

Records: TypeAlias = Mapping[str, str]

VERSION = 1
HEAD = "project.json"
DAMAGE = (BaseValidationError, Error, ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError)
CACHED_PROJECTS = 128  # the present one and all saved steps of undo, which are asked for after every change
CACHED_ITEMS = 256  # more than a count has
CACHED_FINDS = 4096  # a hundred items on forty sheets

converter = make_converter(omit_if_default=True)
converter.register_unstructure_hook(complex, lambda z: [z.real, z.imag])
converter.register_structure_hook(complex, lambda pair, _: complex(*map(_finite, pair)))
converter.register_structure_hook(float, lambda number, _: _finite(number))
converter.register_unstructure_hook(SheetId, lambda sheet: f"{sheet.number}@{sheet.drawing}")
converter.register_structure_hook(SheetId, lambda text, _: SheetId(text.partition("@")[2], int(text.partition("@")[0])))
converter.register_unstructure_hook(Query, Query.to_json)
converter.register_structure_hook(Query, lambda record, _: Query.from_json(record))
# A search changes an item sheet after sheet, and only the new sheet is worth converting.
converter.register_unstructure_hook(Finds, functools.lru_cache(CACHED_FINDS)(converter.get_unstructure_hook(Finds)))


@functools.lru_cache(CACHED_PROJECTS)
def records_of(project: Project) -> Records:
    """The text of an item that has not changed is the very same object as last time."""
    items = {f"items/{item.id}.json": _item_record(item) for item in project.items}
    rest = converter.unstructure(replace(project, items=()))
    return {HEAD: json.dumps({"version": VERSION, **rest, "items": list(items)}), **items}


def project_of(records: Mapping[str, str | bytes], name: str) -> Project:
    """`name` says where the records are from, in a refusal."""
    try:
        head = json.loads(records[HEAD])
        if head["version"] <= VERSION:
            items = [json.loads(records[item]) for item in head["items"]]
            return _checked(converter.structure(head | {"items": items}, Project))
    except DAMAGE as error:
        raise damaged(name) from error
    raise Error(f"{name} was saved by a newer symspot (format {head['version']}; this one reads {VERSION}). Update it.")


def damaged(name: str) -> Error:
    return Error(f"{name} is damaged, or is not a symspot project.")


@functools.lru_cache(CACHED_ITEMS)
def _item_record(item: Item) -> str:
    return converter.dumps(item, separators=(",", ":"))


def _finite(number: float) -> float:
    if not math.isfinite(number):
        raise ValueError(number)
    return float(number)


def _checked(project: Project) -> Project:
    """What the types cannot say: that every reference leads somewhere."""
    changes = [change for revision in project.revisions for change in revision.changes]
    sheets = {sheet for item in project.items for sheet in item.finds}
    sheets |= {zone.sheet for zone in project.zones} | {change.sheet for change in changes if change.sheet}
    for item in project.items:
        edits.checked_colour(item.colour)
    for times in [*project.multipliers.values(), *(zone.multiplier for zone in project.zones)]:
        edits.checked_multiplier(times)
    if not (
        sheets <= {sheet for document in project.documents for sheet in document.all_sheets}
        and {change.item for change in changes} <= {item.id for item in project.items}
        and all(len(zone.outline) >= 3 for zone in project.zones)
        and all(item.examples for item in project.items)
        and all(0 <= mark.example < len(item.examples) for item in project.items for _, mark in item.marks())
    ):
        raise ValueError("a reference leads nowhere")
    return project
