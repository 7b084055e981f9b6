"""Writing `results/`, without overwriting anything that the teacher has typed there."""

import re
from collections.abc import Container, Iterator
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from itertools import count
from pathlib import Path

from eigenpaper import files
from eigenpaper.classroom import folders
from eigenpaper.classroom.batches import batches
from eigenpaper.documents.register import marks_workbook
from eigenpaper.documents.report import report
from eigenpaper.documents.slips import slips
from eigenpaper.errors import UserError
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.record import Printing, editing, results_folder
from eigenpaper.intake import review_sheet
from eigenpaper.notation.blocks import Document
from eigenpaper.templates import write

REGISTER = "marks.xlsx"

_PRINTED = re.compile(r"(report|slips(-\d+)?|slips/roll-.*)\.(pdf|html|docx|tex|txt)")


def write_results(folder: Path, work: Classwork, review_read: str, printing: Printing) -> list[str]:
    """`review_read` is the review sheet's fingerprint when its marks were taken. Returns remarks.

    A file that is open in another program stays as it was, and does not hold up the rest.
    """
    results = results_folder(folder)
    locked: list[str] = []

    def save(name: str, content: bytes) -> bool:
        try:
            files.save(results / name, content)
        except PermissionError:
            locked.append(name)
        return name not in locked

    register, review, printed = _files(work, printing)
    with editing(folder) as record:
        remarks = _keep_if_edited(results / REGISTER, record.register_hash, register)
        if save(REGISTER, register):
            record.register_hash = files.fingerprint(results / REGISTER)
        if files.fingerprint(results / review_sheet.NAME) != review_read:
            locked.append(review_sheet.NAME)
        elif save(review_sheet.NAME, review):
            record.taken.pop(review_sheet.NAME, None)
    for name, content in printed.items():
        save(name, content)
    locked += _remove_stale(results, printed)
    if locked:
        raise UserError(
            f"Every mark is saved, but {', '.join(locked)} in {results} could not be brought up to "
            "date; close what is open there, and mark again."
        )
    return remarks


def _files(work: Classwork, printing: Printing) -> tuple[bytes, bytes, dict[str, bytes]]:
    """The register and the review sheet, and beside them on one thread the rest, by name.

    Two files of slips at once would double the memory.
    """
    typesetter = ThreadPoolExecutor(1)
    try:
        coming = {
            name: typesetter.submit(write, document, format_)
            for name, document, format_ in _documents(work, printing)
        }
        workbooks = marks_workbook(work), review_sheet.review_sheet(work)
        return *workbooks, {name: content.result() for name, content in coming.items()}
    finally:
        typesetter.shutdown(cancel_futures=True)


def _keep_if_edited(path: Path, written: str, new: bytes) -> list[str]:
    if files.fingerprint(path) in ("", written, sha256(new).hexdigest()):
        return []
    content = path.read_bytes()
    copies = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
    copy = next(c for c in copies if not c.exists() or c.read_bytes() == content)
    files.save(copy, content)
    return [
        f"You edited {path.name}, so your copy is kept as {copy.name}. Marks changed there do not "
        f"count: type them in {review_sheet.NAME}."
    ]


def _documents(work: Classwork, printing: Printing) -> Iterator[tuple[str, Document, str]]:
    groups = [(f"slips{suffix}", batch) for suffix, batch in batches(work.results)]
    if printing.separate:
        stems = folders.Stems()
        groups += [(f"slips/{stems.of_student(r.student)}", [r]) for r in work.results]
    for format_ in printing.formats:
        yield f"report.{format_}", report(work), format_
        yield from ((f"{stem}.{format_}", slips(work, group), format_) for stem, group in groups)


def _remove_stale(results: Path, printed: Container[str]) -> Iterator[str]:
    """An earlier run's slips would be handed out with old marks. Yields those that are locked."""
    for path in [*results.iterdir(), *results.glob("slips/*")]:
        name = path.relative_to(results).as_posix()
        if _PRINTED.fullmatch(name) and name not in printed:
            try:
                path.unlink()
            except PermissionError:
                yield name
