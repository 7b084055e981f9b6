"""Marking the same content twice changes nothing, unless something has replaced it since."""

from collections.abc import Iterator
from typing import NamedTuple

from eigenpaper.gradebook.book import Gradebook
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.entries import Import, in_force


class Cell(NamedTuple):
    roll: str
    label: str
    is_mark: bool  # the teacher's mark, and not the student's answer


def texts_that_count(work: Classwork) -> dict[Cell, str]:
    """Every answer, and every mark that the teacher has given."""
    texts: dict[Cell, str] = {}
    for roll, script in work.attendance.present.items():
        texts |= {Cell(roll, label, False): text for label, text in script.answered.items()}
        texts |= {Cell(roll, label, True): mark.value for label, mark in script.marks.items()}
    return texts


def latest_imports_first(book: Gradebook) -> Iterator[Import]:
    return (entry for entry in reversed(in_force(book.entries)) if isinstance(entry, Import))


def was_replaced(book: Gradebook, earlier: Import, again: Import) -> bool:
    """Whether `again` would change any answer or mark that has come since `earlier`."""
    then = texts_that_count(book.just_after(earlier))
    now = texts_that_count(book.classwork(again.trial))
    if_again = texts_that_count(book.supposing([again], again.trial))
    changed_since = (cell for cell in then.keys() | now.keys() if then.get(cell) != now.get(cell))
    return any(if_again.get(cell) != now.get(cell) for cell in changed_since)
