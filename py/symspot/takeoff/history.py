"""Undo and redo, as lists of whole projects. The latest steps are saved with the count, as differences of its text."""

import functools
import json
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from symspot.takeoff import records
from symspot.takeoff.project import Project
from symspot.takeoff.records import Records

Splice: TypeAlias = tuple[int, int, str]  # makes one text of another: a range, and what takes its place

DEPTH = 1000  # steps: a long day of reviewing by keyboard, and cheap because projects share what did not change
SAVED_DEPTH = 50  # steps each way: all of them are written with every change
RECORD = "history.json"


class Step(NamedTuple):
    label: str
    state: Project | Records  # a step that was restored stays text until it is taken


class History:
    """Assign to `project` for what is no step of its own, such as the results of a search as they arrive."""

    def __init__(self, project: Project | None = None) -> None:
        self.project = project or Project()
        self.past: deque[Step] = deque(maxlen=DEPTH)
        self.future: deque[Step] = deque()

    def do(self, label: str, project: Project) -> None:
        self.past.append(Step(label, self.project))
        self.future.clear()
        self.project = project

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def saved(self) -> Records:
        """The project's records, and one more for the steps."""
        present = records.records_of(self.project)
        steps = [list(_differences(present, stack)) for stack in (self.past, self.future)]
        return {**present, RECORD: json.dumps(steps)}

    def restore(self, saved: Records | None, name: str) -> None:
        """Begins again from what `saved` gave, or with an empty count. If it is refused, by `name`, all stays."""
        self.project = records.project_of(saved, name) if saved else Project()
        self.past.clear()
        self.future.clear()
        if saved and RECORD in saved:
            for stack, differences in zip((self.past, self.future), json.loads(saved[RECORD]), strict=True):
                state = saved
                for label, splices in differences:
                    state = {record: _spliced(state.get(record, ""), splice) for record, splice in splices.items()}
                    stack.appendleft(Step(label, state))

    def _move(self, source: deque[Step], target: deque[Step]) -> None:
        if source:
            label, state = source.pop()
            project = state if isinstance(state, Project) else records.project_of(state, "That step")
            target.append(Step(label, self.project))
            self.project = project


def _differences(present: Records, stack: deque[Step]) -> Iterator[tuple[str, dict[str, Splice | None]]]:
    """From the latest step on, each one's label and how its records are made of those before. None keeps a record.

    Only the present drawings are saved, so the steps end at one that needs another.
    """
    drawings = _drawing_ids(present[records.HEAD])
    for label, state in islice(reversed(stack), SAVED_DEPTH):
        texts = records.records_of(state) if isinstance(state, Project) else state
        if not _drawing_ids(texts[records.HEAD]) <= drawings:
            return
        yield (
            label,
            {n: None if text == present.get(n) else _splice(present.get(n, ""), text) for n, text in texts.items()},
        )
        present = texts


@functools.lru_cache(records.CACHED_PROJECTS)
def _drawing_ids(head: str) -> frozenset[str]:
    return frozenset(document["id"] for document in json.loads(head).get("documents", ()))


@functools.lru_cache(records.CACHED_PROJECTS)
def _splice(old: str, new: str) -> Splice:
    """Keeps their common beginning and end. Records are ASCII, so a byte is a letter."""
    one, other = (np.frombuffer(text.encode("ascii"), np.uint8) for text in (old, new))
    first = _common_length(one, other)
    last = _common_length(one[first:][::-1], other[first:][::-1])
    return first, len(old) - last, new[first : len(new) - last]


def _common_length(one: NDArray[np.uint8], other: NDArray[np.uint8]) -> int:
    shorter = min(len(one), len(other))
    return int(np.append(one[:shorter] != other[:shorter], True).argmax())


def _spliced(old: str, splice: Splice | None) -> str:
    return old[: splice[0]] + splice[2] + old[splice[1] :] if splice else old
