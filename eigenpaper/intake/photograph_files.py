"""Telling photographs from spreadsheets by what a file holds. This needs no extra library."""

import zipfile
from enum import Enum, auto
from pathlib import Path, PurePath


class FileKind(Enum):
    JPEG = auto()
    PNG = auto()
    PDF = auto()
    HEIC = auto()
    OTHER_PICTURE = auto()
    ZIP = auto()


_SIGNATURES = (  # where in the file, the bytes there, and what they mean
    (0, b"\xff\xd8\xff", FileKind.JPEG),
    (0, b"\x89PNG", FileKind.PNG),
    (0, b"%PDF-", FileKind.PDF),
    (4, (b"ftyphei", b"ftypmif1"), FileKind.HEIC),
    (8, (b"WEBPVP8", b"avif"), FileKind.OTHER_PICTURE),
    (0, (b"II*\0", b"MM\0*", b"GIF8"), FileKind.OTHER_PICTURE),
    (0, b"PK\3\4", FileKind.ZIP),
)
_PICTURE_SUFFIXES = {".jpg", ".jpeg", ".png", ".pdf", ".heic"}
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}


def kind_of_file(path: Path) -> FileKind | None:
    with path.open("rb") as file:
        start = file.read(16)
    return next((kind for at, sign, kind in _SIGNATURES if start.startswith(sign, at)), None)


def photographs_among(source: Path) -> list[Path]:
    """A file, or all that is in a folder and its subfolders, if any of it holds photographs."""
    inside = (p for p in sorted(source.rglob("*")) if not is_clutter(p.relative_to(source)))
    files = [path for path in (inside if source.is_dir() else [source]) if path.is_file()]
    return files if any(_holds_photographs(path) for path in files) else []


def _holds_photographs(path: Path) -> bool:
    """A workbook is a zip too, and so is a form's export: they are for the reader of tables."""
    kind = kind_of_file(path)
    if kind is None:
        return _is_named_as_picture(path)
    if kind is not FileKind.ZIP:
        return True
    try:
        with zipfile.ZipFile(path) as zipped:
            names = zipped.namelist()
    except zipfile.BadZipFile:
        return path.suffix.lower() == ".zip"
    is_workbook = "[Content_Types].xml" in names or "mimetype" in names
    return not is_workbook and any(_is_named_as_picture(PurePath(name)) for name in names)


def is_clutter(path: PurePath) -> bool:
    """What Windows and macOS leave in a folder or a zip."""
    return any(part.startswith(".") or part.lower() in _CLUTTER for part in path.parts)


def _is_named_as_picture(path: PurePath) -> bool:
    return path.suffix.lower() in _PICTURE_SUFFIXES
