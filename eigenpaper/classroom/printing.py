"""A paper's files: which there are, and what each holds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from eigenpaper.classroom import folders
from eigenpaper.classroom.entry_sheets import entry_sheet
from eigenpaper.classroom.typesetting import batches, typeset
from eigenpaper.errors import UserError
from eigenpaper.notation.blocks import Booklet, Document
from eigenpaper.paper import Paper, paper_file, read_paper
from eigenpaper.question_bank.wording import Words, codes
from eigenpaper.templates.sheets import frame
from eigenpaper.templates.sheets.bilingual import in_language
from eigenpaper.templates.sheets.key import key
from eigenpaper.templates.sheets.practice import practice_sheet
from eigenpaper.templates.sheets.solution import solution
from eigenpaper.templates.sheets.worksheet import worksheet
from eigenpaper.templates.writers import FORMATS

Progress = Callable[[int, int], None]  # files done, and files in all
Compose = Callable[[Words], Booklet]

EDITABLE = (".docx", ".tex", ".xlsx")


@dataclass(frozen=True)
class _Job:
    stem: str
    booklets: Sequence[Compose]
    formats: Sequence[str]
    duplex: bool = False


def publish(
    paper: Paper,
    folder: Path,
    formats: Sequence[str] = ("pdf",),
    lang: str = "en",
    progress: Progress | None = None,
    practice: bool = False,
) -> None:
    """Write a new paper folder."""
    with folders.new_paper_folder(folder) as draft:
        folders.save(paper_file(draft), paper.to_json())
        for name, content in _files(paper, formats, lang, progress, practice):
            folders.save(draft / name, content)


def reprint(
    folder: Path,
    formats: Sequence[str] = ("pdf",),
    lang: str | None = None,
    progress: Progress | None = None,
    practice: bool = False,
) -> list[Path]:
    """Print a stored paper again. Returns the edited files, which it leaves alone."""
    paper = read_paper(folder)
    kept = []
    for name, content in _files(paper, formats, lang or paper.lang, progress, practice):
        path = folder / name
        if path.suffix not in EDITABLE or not path.exists():
            folders.save(path, content)
        elif path.suffix != ".xlsx" and path.read_bytes() != content:
            kept.append(path)
    return kept


def require_printable(formats: Sequence[str], lang: str) -> None:
    codes(lang)
    if unknown := [name for name in formats or [""] if name not in FORMATS]:
        raise UserError(f'There is no format "{unknown[0]}"; choose from {", ".join(FORMATS)}.')


def _files(
    paper: Paper, formats: Sequence[str], lang: str, progress: Progress | None, practice: bool
) -> Iterator[tuple[str, bytes]]:
    require_printable(formats, lang)
    jobs = list(_jobs(paper, formats, practice))
    total = sum(len(job.formats) for job in jobs)
    for done, file in enumerate(typeset(_documents(paper, jobs, lang)), 1):
        yield file
        if progress:
            progress(done, total)
    yield "teacher/answers.xlsx", entry_sheet(paper, filled=False)
    yield "teacher/key.xlsx", entry_sheet(paper, filled=True)


def _jobs(paper: Paper, formats: Sequence[str], practice: bool) -> Iterator[_Job]:
    """The long files come first, so that no core is left waiting for one at the end."""
    sets = {set_.name: set_ for set_ in paper.sets}
    if paper.students:
        names = [f"roll {student.roll} {student.name}" for student in paper.students]
        handouts = [partial(worksheet, paper, sets[s.set], s) for s in paper.students]
    else:
        names = [f"set {name}" for name in sets]
        handouts = [partial(worksheet, paper, set_, None) for set_ in paper.sets]
    if len(handouts) > 1:
        for suffix, batch in batches(handouts):
            yield _Job(f"students/print{suffix}", batch, formats, duplex=True)
    for suffix, some in batches(paper.sets):
        yield _Job(f"teacher/key{suffix}", [partial(key, paper, some)], formats)
    for stem, set_ in zip(folders.file_stems(f"set {n}" for n in sets), paper.sets, strict=True):
        yield _Job(f"teacher/solution-{stem}", [partial(solution, paper, set_)], formats)
        if practice:
            yield _Job(f"practice/{stem}", [partial(practice_sheet, paper, set_)], ["html"])
    for stem, handout in zip(folders.file_stems(names), handouts, strict=True):
        yield _Job(f"students/{stem}", [handout], formats)


def _documents(paper: Paper, jobs: list[_Job], lang: str) -> Iterator[tuple[str, Document, str]]:
    words = Words(codes(lang)[0])
    suffix = "" if lang == paper.lang else f"-{lang}"
    for job in jobs:
        document = Document(
            frame.title(paper, words),
            codes(lang)[-1],  # writers mark the runs of an Indian script themselves
            tuple(in_language(lang, compose) for compose in job.booklets),
            duplex=job.duplex,
            dense=job.stem.startswith("teacher/"),
            tagged=job.stem.startswith("students/") and not job.duplex,
        )
        for format_ in job.formats:
            yield f"{job.stem}{suffix}.{format_}", document, format_
