"""Sharing jobs between this process and workers, which start in the same way on every system."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import TypeVar

T = TypeVar("T")

MOST_PROCESSES = 4  # each takes about 200 MB
_AHEAD = 3  # jobs sent to a worker at a time, so that it has more while this process is busy
_IDLE = 30  # seconds after which a worker leaves, as it must if this process was killed


@dataclass(frozen=True)
class Workers:
    pool: Executor | None = None
    count: int = 0

    def results(self, jobs: Iterable[Callable[[], T]]) -> Iterator[T]:
        """In the order of the jobs. Whenever the workers have enough, this process does one."""
        pending: deque[Future[T]] = deque()
        for job in jobs:
            if self.pool and sum(not future.done() for future in pending) < _AHEAD * self.count:
                pending.append(self.pool.submit(job))
            else:
                pending.append(Future())
                pending[-1].set_result(job())
            while pending and pending[0].done():
                yield pending.popleft().result()
        yield from (future.result() for future in pending)


@contextmanager
def hired(module: str, worthwhile: bool) -> Iterator[Workers]:
    """Workers that import `module` at once, while the caller prepares its jobs.

    That takes most of a second, so there are none unless it is `worthwhile`.
    """
    count = min(os.cpu_count() or 1, MOST_PROCESSES) - 1
    if not (worthwhile and count):
        yield Workers()
        return
    # Unlike the standard library's workers, loky's do not run the caller's script again.
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        count, timeout=_IDLE, initializer=_settle_in, initargs=(module, gc.get_threshold())
    )
    try:
        pool.submit(int)  # the first job starts them
        yield Workers(pool, count)
    finally:
        pool.shutdown(wait=False)


def _settle_in(module: str, collecting: tuple[int, int, int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the main process to answer
    gc.set_threshold(*collecting)
    import_module(module)
    gc.freeze()
