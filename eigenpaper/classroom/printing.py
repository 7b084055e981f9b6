"""Writing a paper's files into its folder, for the first time or again."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from eigenpaper.classroom import folders
from eigenpaper.classroom.print_jobs import Edition, PrintJobs
from eigenpaper.classroom.student_codes import read_codes
from eigenpaper.classroom.workers import worker_pool
from eigenpaper.documents.entry_sheets import SHEETS
from eigenpaper.files import save
from eigenpaper.generator.papers.draft import Draft
from eigenpaper.paper import Paper, paper_file, read_paper
from eigenpaper.templates import pdf

Progress = Callable[[int, int], None]  # documents done, and documents in all

EDITABLE = (".docx", ".tex")
LONG_JOB = 1000  # questions printed, with each one that is worked counted as four


def publish(
    draft: Draft, folder: Path, edition: Edition, progress: Progress | None = None
) -> Paper:
    """Write a new paper folder."""
    with folders.new_paper_folder(folder) as unfinished:
        _print(draft, unfinished, edition, progress)
        paper = draft.paper()
        save(paper_file(unfinished), paper.to_json())
    return paper


def reprint(
    folder: Path,
    formats: Sequence[str] = ("pdf",),
    lang: str | None = None,
    progress: Progress | None = None,
    practice: bool = False,
    answer_sheets: bool = False,
) -> list[Path]:
    """Print a stored paper again. Returns the edited files, which it leaves alone."""
    paper = read_paper(folder)
    edition = Edition(formats, lang or paper.lang, practice, answer_sheets)
    return _print(Draft.of(paper), folder, edition, progress)


def _print(draft: Draft, folder: Path, edition: Edition, progress: Progress | None) -> list[Path]:
    print_jobs = PrintJobs(draft, edition, read_codes(folder))
    worked = print_jobs.solution_count + (draft.set_count if edition.practice else 0)
    steps = draft.paper_count + worked  # the key and the print files are too quick to count
    kept: list[Path] = []
    size = draft.set_length * (draft.paper_count + 4 * worked) * len(edition.formats)
    with worker_pool(PrintJobs.__module__, long_job=size >= LONG_JOB) as workers:
        for done, (_, files) in enumerate(workers.results(print_jobs.jobs()), 1):
            kept += _save_unless_edited(folder, files)
            if progress:
                progress(min(done, steps), steps)
    for name, handouts in print_jobs.bindings():
        bound = pdf.bind([folder / handout for handout in handouts], print_jobs.title)
        kept += _save_unless_edited(folder, {name: bound})
    for name, sheet in SHEETS.items():
        if not (path := folder / "teacher" / name).exists():
            save(path, sheet(draft.paper()))
    if edition.answer_sheets:
        from eigenpaper.classroom.answer_sheets import print_answer_sheets

        print_answer_sheets(draft.paper(), folder, edition.lang)
    return kept


def _save_unless_edited(folder: Path, files: dict[str, bytes]) -> Iterator[Path]:
    """Yields the edited ones. An unchanged file is left too, as it may be open and so locked."""
    for name, content in files.items():
        path = folder / name
        if path.exists() and path.read_bytes() == content:
            continue
        if path.exists() and path.suffix in EDITABLE:
            yield path
        else:
            save(path, content, wait_for_disk=False)
