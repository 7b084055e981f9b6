"""Writing a paper's files into its folder, for the first time or again."""

import gc
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from pathlib import Path

from eigenpaper.classroom import folders
from eigenpaper.classroom.print_jobs import Contents, Job, PrintJobs
from eigenpaper.classroom.student_codes import read_codes
from eigenpaper.documents.entry_sheets import SHEETS
from eigenpaper.edition import Edition
from eigenpaper.files import save
from eigenpaper.generator.papers.draft import Draft
from eigenpaper.paper import Paper, paper_file, read_paper
from eigenpaper.templates import pdf, typst_source, write

Progress = Callable[[int, int], None]  # documents done, and documents in all

EDITABLE = (".docx", ".tex")
TYPESETTERS = 2  # threads; Python makes sources no faster than two can typeset them
MOST_WAITING = 16  # PDFs that are not yet in the folder


def publish(
    draft: Draft,
    folder: Path,
    edition: Edition,
    progress: Progress | None = None,
    contents: Contents | None = None,
) -> Paper:
    """Write a new paper folder."""
    edition.validate()
    with folders.new_paper_folder(folder) as unfinished:
        _print(draft, unfinished, edition, contents or Contents(), progress)
    return draft.paper()


def reprint(
    folder: Path,
    formats: Sequence[str] = ("pdf",),
    lang: str | None = None,
    progress: Progress | None = None,
    practice: bool = False,
    answer_sheets: bool = False,
) -> list[Path]:
    """Print a stored paper again. Returns the edited files, which it leaves alone."""
    draft, edition = Draft.of(read_paper(folder)), Edition(tuple(formats), lang)
    edition.validate()
    return _print(draft, folder, edition, Contents(practice, answer_sheets), progress)


def _print(
    draft: Draft, folder: Path, edition: Edition, contents: Contents, progress: Progress | None
) -> list[Path]:
    print_jobs = PrintJobs(draft, edition, contents, read_codes(folder))
    worked = print_jobs.solution_count + (draft.set_count if contents.practice else 0)
    steps = draft.paper_count + worked  # the key and the print files are too quick to count
    with ThreadPoolExecutor(TYPESETTERS) as typesetters:
        files = _Files(folder, typesetters)
        for done, job in enumerate(print_jobs.jobs(), 1):
            files.write(job)
            if progress:
                progress(min(done, steps), steps)
        # The rest is done while the last documents are being typeset.
        if not paper_file(folder).exists():
            save(paper_file(folder), draft.paper().to_json())
        for name, sheet in SHEETS.items():
            if not (path := folder / "teacher" / name).exists():
                save(path, sheet(draft.paper()))
        for earlier, (name, handouts) in enumerate(print_jobs.bindings()):
            if earlier:
                gc.collect()  # pypdf leaves 15 MB in cycles for each print file
            files.save(name, pdf.bind(files.finish(handouts), print_jobs.title))
        if contents.answer_sheets:
            from eigenpaper.classroom.answer_sheets import print_answer_sheets

            print_answer_sheets(draft.paper(), folder, print_jobs.lang)
        files.finish(list(files.typesetting))
    return files.edited


@dataclass
class _Files:
    """Typst runs outside the GIL, so a PDF is typeset while Python makes the next document."""

    folder: Path
    typesetters: Executor
    typesetting: dict[str, Future[bytes]] = field(default_factory=dict)  # by name
    edited: list[Path] = field(default_factory=list)  # by the teacher, and so left alone

    def write(self, job: Job) -> None:
        document = job.document()
        for format_ in job.formats:
            name = job.file_name(format_)
            if format_ == "pdf":
                source = typst_source.source(document)
                self.typesetting[name] = self.typesetters.submit(
                    pdf.typeset, source, tagged=document.tagged
                )
            else:
                self.save(name, write(document, format_))
        if len(self.typesetting) > MOST_WAITING:
            done, _ = wait(self.typesetting.values(), return_when=FIRST_COMPLETED)
            self.finish([name for name, future in self.typesetting.items() if future in done])

    def finish(self, names: Sequence[str]) -> list[Path]:
        """Wait until these files are in the folder."""
        for name in names:
            if name in self.typesetting:
                self.save(name, self.typesetting.pop(name).result())
        return [self.folder / name for name in names]

    def save(self, name: str, content: bytes) -> None:
        """An unchanged file is left as it is, since it may be open and so locked."""
        path = self.folder / name
        if path.exists() and path.read_bytes() == content:
            return
        if path.exists() and path.suffix in EDITABLE:
            self.edited.append(path)
        else:
            save(path, content, wait_for_disk=False)
