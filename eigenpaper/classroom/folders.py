"""Where a paper's files go, and how they get there whole or not at all."""

import os
import shutil
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from eigenpaper.classroom.names import numbered_names
from eigenpaper.errors import UserError
from eigenpaper.files import locking, move
from eigenpaper.paper import Student

PARTS = ("students", "practice", "results", "teacher")  # teacher/ holds paper.json, so comes last
LONGEST_STEM = 48
_DRAFT = ".unfinished-paper-"


@contextmanager
def reserved_folder(stem: Path, given: Path | None = None) -> Iterator[Path]:
    """The given folder, or else `papers`, `papers-2` and so on: a name that no other run takes."""
    if given:
        yield given
        return
    for folder in map(stem.with_name, numbered_names(stem.name)):
        if not folder.exists():
            with _lock(folder.with_name(f".reserved-{folder.name}")) as is_ours:
                if is_ours and not folder.exists():
                    yield folder
                    return


@contextmanager
def _lock(name: Path) -> Iterator[bool]:
    """Gives True and holds the lock of this name, or gives False if another run holds it."""
    file = name.with_name(f"{name.name}.lock")
    is_ours = True
    try:
        with ExitStack() as stack:
            try:
                stack.enter_context(locking(file, wait=0))
            except sqlite3.Error as error:
                # Any other error means that nothing can be written here. Writing the paper
                # will then fail, with a clearer message.
                is_ours = error.sqlite_errorcode != sqlite3.SQLITE_BUSY
            yield is_ours
    finally:
        if is_ours:
            with suppress(OSError):
                file.unlink()


def _clear_abandoned_drafts(place: Path) -> None:
    """A run that was killed leaves its draft behind, with solutions in it."""
    for draft in filter(Path.is_dir, place.glob(f"{_DRAFT}*")):
        with _lock(draft) as is_abandoned:
            if is_abandoned:
                shutil.rmtree(draft, ignore_errors=True)


def require_unused(folder: Path) -> None:
    if folder.is_file():
        raise UserError(f"{folder} is a file; name a new folder for the paper.")
    if any((folder / part).exists() for part in PARTS):
        raise UserError(f"{folder} already holds a paper; name a new folder, so that none is lost.")


@contextmanager
def new_paper_folder(folder: Path) -> Iterator[Path]:
    """A draft folder to fill, which takes the place of `folder` only if nothing fails."""
    require_unused(folder)
    existed = folder.exists()
    nearest = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    _clear_abandoned_drafts(nearest)
    draft = nearest / f"{_DRAFT}{os.urandom(4).hex()}"
    with _lock(draft):
        try:
            draft.mkdir()
            yield draft
            require_unused(folder)
            if existed:
                for part in PARTS:
                    if (draft / part).exists():
                        move(draft / part, folder / part)
            else:
                folder.parent.mkdir(parents=True, exist_ok=True)
                move(draft, folder)
        except OSError as error:
            raise UserError(
                f"Cannot write {folder} ({error.strerror}); choose another folder."
            ) from error
        finally:
            shutil.rmtree(draft, ignore_errors=True)


class Stems:
    """Makes file names, without their endings. No two are alike, even where case is ignored."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def of(self, text: str) -> str:
        spaced = "".join(c if _is_letter_or_digit(c) else " " for c in text[:LONGEST_STEM])
        plain = unicodedata.normalize("NFC", "-".join(spaced.split()))
        stem = next(name for name in numbered_names(plain) if name.casefold() not in self._taken)
        self._taken.add(stem.casefold())
        return stem

    def of_student(self, student: Student) -> str:
        return self.of(f"roll {student.roll} {student.name}")


def _is_letter_or_digit(character: str) -> bool:
    """Unlike `str.isalnum`, this keeps the vowel signs of Indian scripts."""
    return unicodedata.category(character)[0] in "LMN"
