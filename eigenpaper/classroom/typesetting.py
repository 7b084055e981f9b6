"""Writing many documents, on every core and in flat memory."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from eigenpaper.notation.blocks import Document
from eigenpaper.templates.writers import write

T = TypeVar("T")

BATCH = 40  # papers in a print file, and sets in a key


def batches(items: Sequence[T]) -> Iterator[tuple[str, Sequence[T]]]:
    """Each batch, with what to add to its file's name."""
    for number, start in enumerate(range(0, len(items), BATCH), 1):
        yield f"-{number:02}" if len(items) > BATCH else "", items[start : start + BATCH]


def typeset(documents: Iterator[tuple[str, Document, str]]) -> Iterator[tuple[str, bytes]]:
    """Typst releases the GIL, so threads typeset while this one derives the next solutions."""
    workers = min(os.cpu_count() or 1, 4)
    waiting: deque[tuple[str, Future[bytes]]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        for name, document, format_ in documents:
            waiting.append((name, pool.submit(write, document, format_)))
            if len(waiting) > 4 * workers:
                oldest, future = waiting.popleft()
                yield oldest, future.result()
        yield from ((name, future.result()) for name, future in waiting)
