"""A library as JSON: models.json, an exported file and the browser's storage are all in this format."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from symspot.errors import Error
from symspot.ink.segments import Ink
from symspot.library.design import Design
from symspot.search.query import Query
from symspot.signatures import signature

KIND = "symspot library"
FORMAT = 1
MODEL_DIGITS = 2  # decimals: far finer than the copies of a model differ


def written(designs: Sequence[Design]) -> str:
    """One design to a line, so that a change to a symbol is a change to one line."""
    head = json.dumps({"kind": KIND, "format": FORMAT, "signatures": signature.VERSION}, separators=(",", ":"))
    entries = ",\n".join(json.dumps(_entry(design), separators=(",", ":")) for design in designs)
    return f'{head[:-1]},"designs":[\n{entries}\n]}}\n'


def parsed(text: str | bytes) -> list[Design]:
    try:
        data = json.loads(text)
        if data["kind"] != KIND:
            raise Error("This is not a symspot library.")
        if data["format"] > FORMAT:
            raise Error("This library was saved by a later release of symspot. Update symspot to open it.")
        return [_design(entry, data["signatures"] == signature.VERSION) for entry in data["designs"]]
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError) as fault:
        raise Error("This is not a symspot library, or it is damaged.") from fault


def _entry(design: Design) -> dict[str, Any]:
    source = design.source
    shape = _paths(source) if isinstance(source, Ink) else {"query": json.loads(source.to_json())}
    labels = {"name": design.name, "variant": design.variant, "category": design.category}
    return {
        **labels,
        "millimetres": design.millimetres,
        "leads": design.leads,
        "model": design.model.round(MODEL_DIGITS).tolist(),
        **shape,
    }


def _paths(ink: Ink) -> dict[str, Any]:
    """Ink whose points are whole numbers, as polylines of x and y by turns."""
    firsts = np.flatnonzero(np.append(True, (ink.start[1:] != ink.end[:-1]) | (ink.solid[1:] != ink.solid[:-1])))
    lines = map(np.append, ink.start[firsts], np.split(ink.end, firsts[1:]))
    paths = [line.view(float).astype(int).tolist() for line in lines]
    return {"paths": paths, "solid": np.flatnonzero(ink.solid[firsts]).tolist()}


def _design(entry: dict[str, Any], current: bool) -> Design:
    source = Query.from_json(json.dumps(entry["query"])) if "query" in entry else _ink(entry["paths"], entry["solid"])
    model = np.array(entry["model"], float).reshape(len(signature.FEATURES)) if current else None
    name, variant, category = (entry[label].strip() for label in ("name", "variant", "category"))
    design = Design(name, source, variant, category, float(entry["millimetres"]), tuple(entry["leads"]), learned=model)
    lengths = (design.bare() if design.leads else design).ink.lengths
    if not (design.name and len(lengths) and lengths.all() and np.isfinite(lengths.sum() + design.model.sum())):
        raise ValueError("a design lacks its name or its lines")
    return design


def _ink(paths: list[list[int]], solid: list[int]) -> Ink:
    ink = Ink.of_polylines([np.array(path, float).view(complex) for path in paths])
    return replace(ink, solid=np.repeat([n in solid for n in range(len(paths))], [len(p) // 2 - 1 for p in paths]))
