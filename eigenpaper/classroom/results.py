"""Printing `results/`: the register, the review sheet, the slips and the report."""

import re
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from eigenpaper import files
from eigenpaper.classroom.batches import batches
from eigenpaper.classroom.folders import Stems
from eigenpaper.classroom.output_folder import OutputFolder
from eigenpaper.documents.register import marks_workbook
from eigenpaper.documents.report import report
from eigenpaper.documents.review_sheet import review_workbook
from eigenpaper.documents.slips import slips
from eigenpaper.exports.moodle_grades import filled_worksheets
from eigenpaper.gradebook.book import Gradebook
from eigenpaper.gradebook.classwork import Classwork
from eigenpaper.gradebook.store import ResultsEdition, results_folder
from eigenpaper.intake.review_sheet import NAME as REVIEW
from eigenpaper.notation.blocks import Document
from eigenpaper.templates import write

REGISTER = "marks.xlsx"

_DOCUMENT = re.compile(
    r"(report|slips(-\d+)?|slips/roll-.*)\.(pdf|html|docx|tex|txt)|moodle-grades(-\d+)?\.csv"
)


def output_of(book: Gradebook, trial: bool) -> OutputFolder:
    """Once the class has marks, a trial's files must not take the place of its own."""
    results = results_folder(book.folder)
    place = results / "trial" if trial and not book.in_trial else results
    # The review sheet is meant to be edited, so its copies would soon crowd the folder.
    return OutputFolder(place, keep_as={REVIEW: "old-reviews/review"})


def documents_in(results: Path) -> list[str]:
    paths = [*results.glob("*"), *results.glob("slips/*")]
    names = (path.relative_to(results).as_posix() for path in paths)
    return [name for name in names if _DOCUMENT.fullmatch(name)]


def print_results(
    book: Gradebook, work: Classwork, output: OutputFolder, expendable: Collection[str]
) -> None:
    """`expendable` are the fingerprints of edited files whose content is safe elsewhere."""
    review_before = files.fingerprint(output.path / REVIEW)
    contents = _contents(book, work)
    if files.fingerprint(output.path / REVIEW) != review_before:
        # The teacher saved it during this run, so it holds marks that have not been read.
        del contents[REVIEW]
        output.locked.append(REVIEW)
    output.write(contents, expendable)
    # An earlier run's slips would be handed out with old marks.
    output.remove((name for name in documents_in(output.path) if name not in contents), expendable)


def _contents(book: Gradebook, work: Classwork) -> dict[str, bytes]:
    """Documents are typeset on one thread, beside the workbooks. Two would double the memory."""
    edition = book.settings.edition
    typesetter = ThreadPoolExecutor(1)
    try:
        futures = {
            name: typesetter.submit(write, document, format_)
            for name, document, format_ in _documents(work, edition)
        }
        workbooks = {REGISTER: marks_workbook(work), REVIEW: review_workbook(work, book.last_id)}
        workbooks |= filled_worksheets(work, edition.lang_for(work.paper))
        return workbooks | {name: content.result() for name, content in futures.items()}
    finally:
        typesetter.shutdown(cancel_futures=True)


def _documents(work: Classwork, edition: ResultsEdition) -> Iterator[tuple[str, Document, str]]:
    lang = edition.lang_for(work.paper)
    groups = [(f"slips{suffix}", batch) for suffix, batch in batches(work.results)]
    if edition.separate:
        stems = Stems()
        groups += [(f"slips/{stems.of_student(r.student)}", [r]) for r in work.results]
    for format_ in edition.formats:
        yield f"report.{format_}", report(work, lang), format_
        for stem, group in groups:
            yield f"{stem}.{format_}", slips(work, group, lang), format_
