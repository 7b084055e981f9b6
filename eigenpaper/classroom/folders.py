"""Where a paper's files go, and how they get there whole or not at all."""

import os
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from eigenpaper.errors import UserError
from eigenpaper.paper import Student

PARTS = ("students", "practice", "results", "teacher")  # teacher/ holds paper.json, so comes last
LONGEST_STEM = 48


def free_folder(stem: Path) -> Path:
    """`papers`, or else `papers-2`, and so on."""
    numbered = (stem.with_name(f"{stem.name}-{number}") for number in count(2))
    return next(path for path in numbered if not path.exists()) if stem.exists() else stem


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
    draft = nearest / f".unfinished-paper-{os.urandom(4).hex()}"
    try:
        draft.mkdir()
        yield draft
        require_unused(folder)
        if existed:
            for part in filter(Path.exists, map(draft.joinpath, PARTS)):
                part.rename(folder / part.name)
        else:
            folder.parent.mkdir(parents=True, exist_ok=True)
            draft.rename(folder)
    except OSError as error:
        raise UserError(
            f"Cannot write {folder} ({error.strerror}); choose another folder."
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


class Stems:
    """Letters and digits of any script, with no two stems alike even where case is ignored."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def of(self, text: str) -> str:
        kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in text[:LONGEST_STEM])
        stem = plain = unicodedata.normalize("NFC", "-".join("".join(kept).split()))
        numbers = count(2)
        while stem.casefold() in self._taken:
            stem = f"{plain}-{next(numbers)}"
        self._taken.add(stem.casefold())
        return stem

    def of_student(self, student: Student) -> str:
        return self.of(f"roll {student.roll} {student.name}")
