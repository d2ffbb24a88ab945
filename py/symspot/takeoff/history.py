"""Undo and redo, as lists of whole projects."""

from collections import deque

from symspot.takeoff.project import Project

DEPTH = 1000  # steps: a long day of reviewing by keyboard, and cheap because projects share what did not change


class History:
    """Assign to `project` for what is no step of its own, such as the results of a search as they arrive."""

    def __init__(self, project: Project | None = None) -> None:
        self.begin(project or Project())

    def begin(self, project: Project) -> None:
        """Starts again from this project, with nothing to undo."""
        self.project = project
        self.past: deque[tuple[str, Project]] = deque(maxlen=DEPTH)
        self.future: deque[tuple[str, Project]] = deque()

    def do(self, label: str, project: Project) -> None:
        self.past.append((label, self.project))
        self.future.clear()
        self.project = project

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def _move(self, source: deque[tuple[str, Project]], target: deque[tuple[str, Project]]) -> None:
        if source:
            label, project = source.pop()
            target.append((label, self.project))
            self.project = project
