"""A long file is cut into batches, so that memory stays flat however large the class."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")

BATCH = 40  # papers in a print file, sets in a key, slips in a file of slips


def batches(items: Sequence[T]) -> Iterator[tuple[str, Sequence[T]]]:
    """Each batch, with what to add to its file's name."""
    for number, start in enumerate(range(0, len(items), BATCH), 1):
        yield f"-{number:02}" if len(items) > BATCH else "", items[start : start + BATCH]
