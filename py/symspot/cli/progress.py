"""Runs stepped work, with a progress bar if someone is watching."""

import sys
from collections.abc import Callable
from typing import TypeVar

from symspot.steps import Progress, Steps, drain

T = TypeVar("T")


def watched(steps: Steps[T], report: Callable[[Progress], None] | None = None) -> T:
    """As `drain`. The bar is on standard error, and is gone when the work is done."""
    if not sys.stderr.isatty():
        return drain(steps, report)

    from rich import console, progress  # slow to import, and a script has no use for it

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TimeElapsedColumn(),
    )
    terminal = console.Console(stderr=True)
    with progress.Progress(*columns, console=terminal, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task("Working", total=None)

        def show(step: Progress) -> None:
            bar.update(task, description=step.label, total=None if step.done is None else 1, completed=step.done or 0)
            if report:
                report(step)

        return drain(steps, show)
