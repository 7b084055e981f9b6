"""Worker processes, for a long job that is all Python. They start alike on every system."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread

from eigenpaper.errors import UserError

MOST_WORKERS = 4  # each takes about 150 MB


@contextmanager
def process_pool() -> Iterator[Executor]:
    """For the command line only, since a worker imports the script that started the program."""
    os.environ["PYTHONSAFEPATH"] = "1"  # or a pupil's random.py in this folder would be imported
    pool = ProcessPoolExecutor(
        min(os.cpu_count() or 1, MOST_WORKERS),
        multiprocessing.get_context("spawn"),
        _start_worker,
        (gc.get_threshold(),),
    )
    try:
        yield pool
    except BrokenExecutor:
        raise UserError(
            "A worker process was stopped, perhaps for want of memory; close other programs and "
            "try again."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(gc_threshold: tuple[int, int, int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the main process to answer
    gc.set_threshold(*gc_threshold)
    Thread(target=_end_with_main_process, daemon=True).start()


def _end_with_main_process() -> None:
    """A main process that is killed cannot stop its workers."""
    if main := multiprocessing.parent_process():
        main.join()
        os._exit(0)
