"""Sharing jobs between this process and workers, which start in the same way on every system."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection, Pipe, wait
from threading import Thread
from typing import TypeVar

import loky

from eigenpaper.errors import UserError

T = TypeVar("T")

MOST_AT_WORK = 4  # each process takes about 200 MB
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1"}  # NumPy's idle threads would spin on the busy cores


@dataclass(frozen=True)
class Workers:
    pool: Executor

    def results(self, jobs: Iterable[Callable[[], T]]) -> Iterator[tuple[int, T]]:
        """Each job's place and its result, in whatever order they finish.

        The workers start on the first jobs while the later ones are still being made. Then this
        process takes jobs from the end, until the two meet.
        """
        waiting: deque[tuple[int, Callable[[], T], Future[T]]] = deque()
        try:
            for place, job in enumerate(jobs):
                waiting.append((place, job, self.pool.submit(job)))
            while waiting:
                if not waiting[0][2].done() and waiting[-1][2].cancel():
                    place, job, _ = waiting.pop()
                    yield place, job()
                else:
                    place, _, future = waiting.popleft()
                    yield place, future.result()
        finally:
            for _, _, future in waiting:
                future.cancel()


@contextmanager
def worker_pool(module: str, long_job: bool) -> Iterator[Workers]:
    """For a long job, processes, which take most of a second to import `module`.

    For a short one, threads: they start at once, and Typst at least runs outside the GIL.
    """
    count = min(loky.cpu_count(), MOST_AT_WORK) - 1
    threads = max(count, 1)
    with _processes(count, module) if long_job and count else ThreadPoolExecutor(threads) as pool:
        yield Workers(pool)


@contextmanager
def _processes(count: int, module: str) -> Iterator[Executor]:
    """Unlike the standard library's workers, loky's do not run the caller's script again."""
    os.environ["PYTHONSAFEPATH"] = "1"  # or a pupil's random.py in this folder would be imported
    their_end, lifeline = Pipe(duplex=False)
    settling = (module, gc.get_threshold(), their_end)
    pool = loky.ProcessPoolExecutor(
        count, initializer=_settle_in, initargs=settling, env=_ONE_THREAD
    )
    try:
        with their_end, lifeline:
            yield pool
            pool.shutdown()
    except BrokenExecutor:
        raise UserError(
            "A worker process was stopped, perhaps for want of memory; close other programs and "
            "try again."
        ) from None
    finally:
        pool.shutdown()


def _settle_in(module: str, collecting: tuple[int, int, int], lifeline: Connection) -> None:
    def end_when_cut() -> None:
        """The main process lets go of the line if it gives up, or is killed."""
        wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the main process to answer
    Thread(target=end_when_cut, daemon=True).start()
    gc.set_threshold(*collecting)
    import_module(module)
    gc.freeze()
