"""Writing a paper's files into its folder, for the first time or again."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from eigenpaper.classroom import folders
from eigenpaper.classroom.entry_sheets import entry_sheet
from eigenpaper.classroom.printout import Edition, Printout
from eigenpaper.classroom.workers import Workers, hired
from eigenpaper.paper import Paper, paper_file, read_paper
from eigenpaper.templates.writers import pdf

Progress = Callable[[int, int], None]  # documents done, and documents in all

EDITABLE = (".docx", ".tex")
WORTH_SHARING = 60  # questions, in all the papers together


def typesetters(questions: int) -> AbstractContextManager[Workers]:
    return hired(__name__, worthwhile=questions >= WORTH_SHARING)


def publish(
    paper: Paper, folder: Path, edition: Edition, workers: Workers, progress: Progress | None = None
) -> None:
    """Write a new paper folder."""
    with folders.new_paper_folder(folder) as draft:
        folders.save(paper_file(draft), paper.to_json())
        _print(paper, draft, edition, workers, progress)


def reprint(
    folder: Path,
    formats: Sequence[str] = ("pdf",),
    lang: str | None = None,
    progress: Progress | None = None,
    practice: bool = False,
) -> list[Path]:
    """Print a stored paper again. Returns the edited files, which it leaves alone."""
    paper = read_paper(folder)
    edition = Edition(formats, lang or paper.lang, practice)
    with typesetters(len(paper.students or paper.sets) * len(paper.sets[0].questions)) as workers:
        return _print(paper, folder, edition, workers, progress)


def _print(
    paper: Paper, folder: Path, edition: Edition, workers: Workers, progress: Progress | None
) -> list[Path]:
    printout = Printout(paper, edition)
    jobs = list(printout.jobs())
    kept = []
    for done, files in enumerate(workers.results(jobs), 1):
        for name, content in files.items():
            path = folder / name
            if path.suffix not in EDITABLE or not path.exists():
                folders.save(path, content)
            elif path.read_bytes() != content:
                kept.append(path)
        if progress:
            progress(done, len(jobs))
    for name, handouts in printout.bindings():
        folders.save(folder / name, pdf.bind([folder / one for one in handouts], printout.title))
    for name, filled in (("answers", False), ("key", True)):
        if not (path := folder / "teacher" / f"{name}.xlsx").exists():
            folders.save(path, entry_sheet(paper, filled))
    return kept
