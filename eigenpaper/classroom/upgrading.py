"""The first run on marks that are in format 1: keep the old files, and compare the totals."""

from pathlib import Path

from eigenpaper import files
from eigenpaper.classroom.output_folder import OutputFolder
from eigenpaper.classroom.results import REGISTER, documents_in
from eigenpaper.documents.notes import described
from eigenpaper.errors import UserError
from eigenpaper.gradebook import format_1
from eigenpaper.gradebook.book import Gradebook
from eigenpaper.gradebook.store import results_folder
from eigenpaper.intake.review_sheet import NAME as REVIEW


def is_due(folder: Path) -> bool:
    return format_1.record_file(folder).exists() and OutputFolder(results_folder(folder)).is_new


def _old_files(folder: Path) -> Path:
    return results_folder(folder) / "format-1"


def keep_old_files(folder: Path) -> set[str]:
    """Copy the files that printing will replace. Returns their fingerprints."""
    results, kept = results_folder(folder), set()
    for name in (REGISTER, REVIEW, *documents_in(results)):
        if (results / name).exists():
            files.save(_old_files(folder) / name, (results / name).read_bytes())
            kept.add(files.fingerprint(results / name))
    return kept


def remarks(book: Gradebook) -> list[str]:
    """How the migrated marks compare with the register that the old release wrote."""
    folder = book.folder
    moved = f"These marks are now kept in a gradebook. The old files are in {_old_files(folder)}."
    work = book.classwork(format_1.ended_in_trial(folder))
    try:
        differences = list(format_1.register_differences(results_folder(folder) / REGISTER, work))
    except UserError:
        return [moved, f"The old {REGISTER} cannot be read, so its totals were not compared."]
    if not differences:
        return [moved, "Every total is the same as in the old register."]
    return [moved, "These totals differ from the old register:", *described(differences)]
