"""Names as teachers type them, and names for new files."""

from collections.abc import Iterable, Iterator
from itertools import count


def split_names(texts: Iterable[str]) -> list[str]:
    """["PDF, docx", "pdf"] gives ["pdf", "docx"]."""
    names = (name.strip().lower() for text in texts for name in text.split(","))
    return list(dict.fromkeys(name for name in names if name))


def numbered_names(stem: str, suffix: str = "") -> Iterator[str]:
    """lesson.pdf, lesson-2.pdf, lesson-3.pdf, and so on without end."""
    yield f"{stem}{suffix}"
    for number in count(2):
        yield f"{stem}-{number}{suffix}"
