"""Telling photographs from spreadsheets by what a file holds. This needs no extra library."""

import zipfile
from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path, PurePath
from typing import TypeVar

Other = TypeVar("Other")  # a source that is no path, such as an upload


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
_TABLE_SUFFIXES = {".csv", ".tsv", ".xlsx", ".xls", ".ods"}
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}


def kind_of_file(path: Path) -> FileKind | None:
    with path.open("rb") as file:
        start = file.read(16)
    return next((kind for at, sign, kind in _SIGNATURES if start.startswith(sign, at)), None)


def split_off_photographs(sources: Sequence[Path | Other]) -> tuple[list[Path], list[Path | Other]]:
    """The files of the pile, and the other sources.

    If there are photographs, a file of unknown kind goes with them. There it gets a remark, while
    among the spreadsheets it would stop the run.
    """
    files = {source: _files_in(source) for source in sources if isinstance(source, Path)}
    pictures = {path for paths in files.values() for path in paths if _holds_photographs(path)}
    if not pictures:
        return [], list(sources)
    pile: list[Path] = []
    others: list[Path | Other] = []
    for source in sources:
        if not isinstance(source, Path) or not files[source]:
            others.append(source)
            continue
        for path in files[source]:
            is_table = path not in pictures and path.suffix.lower() in _TABLE_SUFFIXES
            (others if is_table else pile).append(path)
    return pile, others


def _files_in(source: Path) -> list[Path]:
    """A file itself, or all that is in a folder and its subfolders."""
    if source.is_file():
        return [source]
    inside = (path for path in sorted(source.rglob("*")) if path.is_file())
    return [path for path in inside if not is_clutter(path.relative_to(source))]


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
        return False
    is_workbook = "[Content_Types].xml" in names or "mimetype" in names
    pictures = sum(_is_named_as_picture(PurePath(name)) for name in names)
    tables = sum(PurePath(name).suffix.lower() in _TABLE_SUFFIXES for name in names)
    return not is_workbook and pictures > tables


def is_clutter(path: PurePath) -> bool:
    """What Windows and macOS leave in a folder or a zip."""
    return any(part.startswith((".", "~")) or part.lower() in _CLUTTER for part in path.parts)


def _is_named_as_picture(path: PurePath) -> bool:
    return path.suffix.lower() in _PICTURE_SUFFIXES
