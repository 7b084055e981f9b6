"""Sharing jobs between this process and workers, which start in the same way on every system."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import TypeVar

T = TypeVar("T")

MOST_AT_WORK = 4  # each process takes about 200 MB
_AHEAD = 3  # jobs sent to a worker at a time, so that it has more while this process is busy
_IDLE = 30  # seconds after which a worker leaves, as it must if this process was killed


@dataclass(frozen=True)
class Workers:
    pool: Executor
    count: int

    def results(self, jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
        """In the order of the jobs. Whenever the workers have enough, this process does one."""
        pending: deque[Future[T]] = deque()
        for job in jobs:
            if sum(not future.done() for future in pending) < _AHEAD * self.count:
                pending.append(self.pool.submit(job))
            else:
                pending.append(Future())
                pending[-1].set_result(job())
            while pending and pending[0].done():
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


@contextmanager
def hired(module: str, long_job: bool) -> Iterator[Workers]:
    """For a long job, processes, which take most of a second to import `module`.

    For a short one, threads: they start at once, and Typst at least runs outside the GIL.
    """
    count = min(os.cpu_count() or 1, MOST_AT_WORK) - 1
    pool = _processes(count, module) if long_job and count else ThreadPoolExecutor(count + 1)
    try:
        yield Workers(pool, count)
    finally:
        pool.shutdown(wait=False)


def _processes(count: int, module: str) -> Executor:
    # Unlike the standard library's workers, loky's do not run the caller's script again.
    from loky import ProcessPoolExecutor

    pool: Executor = ProcessPoolExecutor(
        count, timeout=_IDLE, initializer=_settle_in, initargs=(module, gc.get_threshold())
    )
    return pool


def _settle_in(module: str, collecting: tuple[int, int, int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the main process to answer
    gc.set_threshold(*collecting)
    import_module(module)
    gc.freeze()
