"""Following a class over several papers."""

from collections.abc import Sequence
from pathlib import Path

from eigenpaper.classroom import marking
from eigenpaper.classroom.output_folder import OutputFolder
from eigenpaper.classroom.parentage import read_parentage
from eigenpaper.documents.progress import progress_report, progress_workbook
from eigenpaper.errors import UserError
from eigenpaper.gradebook.progress import Progress, Sitting
from eigenpaper.gradebook.stamp import stamp_of
from eigenpaper.templates import write

WORKBOOK, REPORT = "progress.xlsx", "progress.pdf"


def follow(folders: Sequence[Path]) -> Progress:
    """Nothing in the folders is changed. A trial of the key is never counted."""
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise UserError("One folder is named twice, and would count twice; name each paper once.")
    works = [marking.load(folder).classwork() for folder in folders]
    if not any(work.results for work in works):
        raise UserError("None of these papers has marks; mark at least one of them first.")
    names = [folder.resolve().name for folder in folders]
    name_now = {stamp_of(work.paper): name for work, name in zip(works, names, strict=True)}
    sittings = []
    for folder, name, work in zip(folders, names, works, strict=True):
        parent = read_parentage(folder)
        parent_name = name_now.get(parent.stamp, parent.name) if parent else ""
        sittings.append(Sitting(name, work, parent_name))
    return Progress(sittings)


def file_of(progress: Progress, name: str, lang: str = "en") -> bytes:
    if name == WORKBOOK:
        return progress_workbook(progress)
    return write(progress_report(progress, lang), "pdf")


def write_progress(progress: Progress, out: Path, lang: str = "en") -> list[str]:
    """Returns remarks."""
    output = OutputFolder(out)
    output.write({name: file_of(progress, name, lang) for name in (WORKBOOK, REPORT)})
    if output.locked:
        raise UserError(f"Cannot write {output.locked[0]} in {out}; close it, and try again.")
    return output.remarks
