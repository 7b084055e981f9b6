"""`teacher/parent.json`: which paper a retry was made from."""

from pathlib import Path

import msgspec
from msgspec import Struct

from eigenpaper.files import save
from eigenpaper.paper import read_stored

FORMAT = 1


class Parentage(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    stamp: str  # the parent's, which lasts when its folder is renamed
    name: str  # of the parent's folder, at the time
    last_entry: str  # of the parent's gradebook, at the time
    most_marks: float
    shared_sets: int | None
    remarks: list[str]  # on who and what was left out


def _file(folder: Path) -> Path:
    return folder / "teacher" / "parent.json"


def read_parentage(folder: Path) -> Parentage | None:
    return read_stored(_file(folder), Parentage, FORMAT) if _file(folder).exists() else None


def save_parentage(folder: Path, parentage: Parentage) -> None:
    save(_file(folder), msgspec.json.encode(parentage))
