"""Marking a class: take in, record, judge, print. The terminal and the browser both call this."""

import dataclasses
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from eigenpaper.classroom import scanning, upgrading
from eigenpaper.classroom.output_folder import OutputFolder
from eigenpaper.classroom.results import REGISTER, output_of, print_results
from eigenpaper.documents.notes import described, notes
from eigenpaper.errors import UserError
from eigenpaper.files import fingerprint
from eigenpaper.gradebook.book import Gradebook
from eigenpaper.gradebook.classwork import Classwork, changes
from eigenpaper.gradebook.collecting import SOURCE, latest_collection
from eigenpaper.gradebook.entries import (
    Change,
    Collection,
    Entry,
    Import,
    Regrade,
    Undo,
    in_force,
    undone,
)
from eigenpaper.gradebook.store import ResultsEdition, gradebook_file, locked, results_folder
from eigenpaper.intake import review_sheet
from eigenpaper.intake.imports import ImportOptions, is_trial, take_in
from eigenpaper.intake.photograph_files import split_off_photographs
from eigenpaper.intake.responses import Responses
from eigenpaper.intake.sources import Source, read_sources
from eigenpaper.paper import read_paper
from eigenpaper.wording.words import Words

LAST = "last"  # in place of an entry's id: the last import, collection or regrade


@dataclass(frozen=True)
class Run:
    """What one `mark` did."""

    work: Classwork
    changes: list[Change]
    remarks: list[str]  # on the files that were read and written
    folder: Path  # where the results are
    is_upgrade: bool = False  # its remarks compare the totals with the old register

    @property
    def trial(self) -> bool:
        return self.work.trial

    @property
    def messages(self) -> list[str]:
        """All that the teacher is told, a sentence at a time."""
        if self.trial:
            changed = ["This is a TRIAL of the key. It never reaches the class's marks."]
        elif self.changes or self.is_upgrade:
            changed = list(described(self.changes))
        else:
            changed = ["No total has changed."]
        return [*self.remarks, *notes(self.work, Words()), *changed]

    def to_dict(self) -> dict[str, list[object]]:
        return self.work.to_dict()


def mark(
    folder: Path,
    sources: Sequence[Source] = (),
    options: ImportOptions = ImportOptions(),  # noqa: B008 (it is frozen)
    *,
    undo: str = "",
    regrade: bool = False,
    edition: ResultsEdition | None = None,
    progress: scanning.OnPageRead | None = None,
) -> Run:
    """`undo` is an entry's id, or `LAST`. Without an `edition`, all is printed as last time."""
    paper = read_paper(folder)
    if edition:
        edition.validate()
    photographs, sources = split_off_photographs(sources)
    intake = read_sources(paper, sources, options.marks, options.columns)
    scan = scanning.read_pile(folder, paper, photographs, progress) if photographs else None
    with locked(folder):
        book = Gradebook(folder, paper)
        is_upgrade = upgrading.is_due(folder)
        remarks = upgrading.remarks(book) if is_upgrade else []
        before = book.without_latest_typing()

        # Record. A refusal anywhere here leaves the gradebook as it was.
        remarks += _copies_not_read(folder, sources)
        take_review_marks(book)
        for path, sheets in intake.review_sheets:
            review_sheet.take_marks(book, path, sheets)
        if undo:
            remarks.append(_undo(book, undo))
        remarks += _take_in(book, scan, intake.files, options)
        _require_entries(book)
        if regrade:
            book.add_with_changes(Regrade())

        # Judge, and save the verdicts with the entries.
        trials = [is_trial(paper, file, options) for file in intake.files]
        if scan:
            trials.append(scan.is_trial)
        only_the_key = bool(trials) and all(trials)
        work = book.classwork(trial=only_the_key or book.in_trial)
        changed = list(changes(before, book.classwork()))
        work.judge_all()
        book.settings = replace(book.settings, edition=edition or book.settings.edition)
        book.save()

        # Print.
        output = output_of(book, work.trial)
        expendable = upgrading.keep_old_files(folder) if is_upgrade else set()
        run = Run(work, changed, remarks, output.path, is_upgrade)
        _print(book, run, output, expendable)
    return run


@contextmanager
def editing(folder: Path) -> Iterator[Gradebook]:
    """The gradebook, saved if the block succeeds. Nothing is typeset until the next `mark`."""
    paper = read_paper(folder)
    with locked(folder):
        book = Gradebook(folder, paper)
        take_review_marks(book)
        yield book
        book.save()


def load(folder: Path) -> Gradebook:
    """The gradebook with the marks typed in the review sheet, only to look at."""
    book = Gradebook(folder, read_paper(folder))
    take_review_marks(book)
    return book


def refresh_results(folder: Path) -> list[str]:
    """Print again if any mark has been given since the last time. Returns remarks."""
    book = load(folder)
    return mark(folder).remarks if book.settings.results_up_to != book.last_id else []


def take_review_marks(book: Gradebook) -> None:
    """Add the marks from each review sheet that has been edited since it was written."""
    results = results_folder(book.folder)
    for place in (results, results / "trial"):
        as_written = OutputFolder(place).fingerprints() if book.entries else set()
        for path in review_sheet.review_files(place):
            if fingerprint(path) not in as_written:
                review_sheet.take_marks(book, path, review_sheet.read_review_sheet(path))


def _take_in(
    book: Gradebook, scan: scanning.Scan | None, files: Sequence[Responses], options: ImportOptions
) -> list[str]:
    """Photographs go first, so that what the teacher has typed counts over them."""
    if not scan:
        return take_in(book, files, options)
    fresh = options.fresh and not options.marks and not scan.is_trial
    remarks = scanning.take_in(book, scan, fresh, alone=not files)
    if fresh:  # a second fresh start would set the photographs aside
        options = dataclasses.replace(options, fresh=False)
    return remarks + take_in(book, files, options)


def _copies_not_read(folder: Path, sources: Sequence[Source]) -> list[str]:
    if not gradebook_file(folder).exists():
        return []
    named = {source.resolve() for source in sources if isinstance(source, Path)}
    last_run = gradebook_file(folder).stat().st_mtime
    return [
        f"{path.name} was not read. If you typed new marks in it, mark it like any other file."
        for path in review_sheet.unread_copies(results_folder(folder), last_run)
        if path.resolve() not in named
    ]


def _undo(book: Gradebook, target: str) -> str:
    """Returns a remark."""
    candidates: Sequence[Entry]
    if target == LAST:
        of_class = (entry for entry in in_force(book.entries) if not entry.trial)
        candidates = [e for e in of_class if isinstance(e, Import | Collection | Regrade)]
    else:
        candidates = [entry for entry in book.entries if entry.id == target]
    if not candidates:
        raise UserError(f"{book.folder} has no import to undo; nothing has changed.")
    entry = candidates[-1]
    if entry.id in undone(book.entries):  # the browser may send one request twice
        return "That was done already."
    collected = latest_collection(in_force(book.entries))
    if collected and collected.is_open and entry is collected.collection:
        raise UserError("Students can still type answers; close the paper in the browser first.")
    book.add_with_changes(Undo(target=entry.id, trial=entry.trial))
    if isinstance(entry, Collection):
        return f"Took back {SOURCE}."
    if isinstance(entry, Import):
        return f"Undid the import of {entry.file}."
    return "Brought back." if isinstance(entry, Undo) else "Undone."


def _require_entries(book: Gradebook) -> None:
    if not book.entries:
        raise UserError(
            f"Nothing in {book.folder} is marked; run `eigenpaper mark` with a file of responses.",
            in_browser="Nothing is marked yet; upload the responses first.",
        )


def _print(book: Gradebook, run: Run, output: OutputFolder, expendable: set[str]) -> None:
    """Write the results. If that fails, the teacher is still told what the run changed."""
    try:
        print_results(book, run.work, output, expendable)
        trouble = ""
    except OSError as error:
        trouble = f"the files in {output.path} could not be written ({error.strerror}); fix that"
    run.remarks.extend(output.remarks)
    if REGISTER in output.kept:
        run.remarks.append("Marks changed in the register do not count: give them in the review.")
    if output.locked:
        trouble = (
            f"{', '.join(output.locked)} in {output.path} could not be brought up to date; "
            "close what is open there"
        )
    if trouble:
        failure = f"Every mark is saved, but {trouble}, and mark again."
        raise UserError("\n".join([failure, *run.messages]))
    if output.path == results_folder(book.folder):
        book.settings = replace(book.settings, results_up_to=book.last_id)
        book.save()
