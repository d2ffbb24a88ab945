"""Runs stepped jobs on any executor, a bounded number at a time, or in turn where there is none."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from symspot.errors import Error
from symspot.steps import Progress, Steps, drain, retold

Job = TypeVar("Job")
T = TypeVar("T")

JOBS_A_CORE = 3  # in flight, so that no worker waits while a result is being stored
PATIENCE = 0.1  # seconds between two reports of progress
CONNECTING = 10  # seconds to wait for a Dask scheduler, and then for its first worker


def run_steps(
    work: Callable[[Job], Steps[T]],
    jobs: Iterable[Job],
    take: Callable[[Job, T], Progress],
    executor: Executor | None,
    window: int | None = None,
) -> Steps[None]:
    """Hand each job's result to `take`, as they finish. Jobs are drawn only as needed, so memory stays flat."""
    latest = Progress("")

    def so_far(_: Progress | None = None) -> Progress:
        return Progress(latest.label, latest.done)

    if executor is None:
        for job in jobs:
            latest = take(job, (yield from retold(work(job), so_far)))
            yield latest
        return
    waiting, window = iter(jobs), window or JOBS_A_CORE * (os.cpu_count() or 1)
    running: dict[Future[T], Job] = {}
    try:
        while True:
            for job in islice(waiting, window - len(running)):
                running[executor.submit(_drained, work, job)] = job
            if not running:
                return
            finished = wait(running, PATIENCE, FIRST_COMPLETED).done
            for future in [future for future in running if future in finished]:
                latest = take(running.pop(future), future.result())
                yield latest
            yield so_far()
    finally:
        for future in running:
            future.cancel()


def _drained(work: Callable[[Job], Steps[T]], job: Job) -> T:
    return drain(work(job))


@contextmanager
def workers(cores: int | None = None, scheduler: str | None = None) -> Iterator[tuple[Executor, int | None]]:
    """Local processes, one a core unless told, or a Dask cluster; and the `window` that keeps them busy."""
    if scheduler is None:
        from concurrent.futures import ProcessPoolExecutor  # a browser has no processes

        with ProcessPoolExecutor(cores, initializer=_follow_parent) as pool:
            yield pool, cores and JOBS_A_CORE * cores
    else:
        with _dask_client(scheduler) as client:
            yield client.get_executor(pure=False), JOBS_A_CORE * sum(client.nthreads().values())


def _dask_client(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise Error('A scheduler needs Dask: pip install "dask[distributed]".') from None
    try:
        client: Any = distributed.Client(address, timeout=CONNECTING)  # type: ignore[no-untyped-call,unused-ignore]
        client.wait_for_workers(1, timeout=CONNECTING)
    except (OSError, ValueError) as failure:
        raise Error(f"There is no Dask scheduler with workers at {address}: {failure}") from None
    return client


def _follow_parent() -> None:
    """A pool's worker would otherwise wait for ever after its parent is killed."""

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the parent answers it
    threading.Thread(target=leave_with_parent, daemon=True).start()
