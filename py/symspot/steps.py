"""Long work is a generator, so that its host can show progress, cancel it and decode images for it."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from symspot import pixels

T = TypeVar("T")


@dataclass(frozen=True)
class Progress:
    """A pause in long work. `done` runs from 0 to 1, and `found` holds the results that came since the last pause."""

    label: str
    done: float | None = None
    found: tuple[Any, ...] = ()


@dataclass(frozen=True)
class PixelRequest:
    """Asks the host to decode an image file. The answer is sent into the generator: see `pixels.decode`."""

    data: bytes


Steps: TypeAlias = Generator[Progress | PixelRequest, Any, T]


def drain(steps: Steps[T], report: Callable[[Progress], None] | None = None) -> T:
    """Run stepped work to its end and return its result."""
    answer = None
    while True:
        try:
            step = steps.send(answer)
        except StopIteration as end:
            result: T = end.value
            return result
        answer = pixels.decode(step.data) if isinstance(step, PixelRequest) else None
        if report and isinstance(step, Progress):
            report(step)


def retold(steps: Steps[T], change: Callable[[Progress], Progress]) -> Steps[T]:
    """The same work, with each report of progress changed."""
    answer = None
    while True:
        try:
            step = steps.send(answer)
        except StopIteration as end:
            result: T = end.value
            return result
        answer = yield change(step) if isinstance(step, Progress) else step
