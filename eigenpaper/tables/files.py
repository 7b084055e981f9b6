"""From a file, an upload or typed text to a table. The content decides the format, not the name."""

import io
from collections.abc import Iterator
from pathlib import Path

from eigenpaper.errors import UserError
from eigenpaper.tables.finding import HeaderTest, only_table
from eigenpaper.tables.table import Table
from eigenpaper.tables.text import decode, delimited, typed

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 250_000_000

_ZIP, _OLD_EXCEL, _PDF = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF"


def read_table(path: Path, is_header: HeaderTest | None = None) -> Table:
    """With `is_header`, the table starts at the first row to pass it, on whichever worksheet."""
    return read_upload(_content(path), path.name, is_header)


def read_sheets(path: Path) -> list[Table]:
    """Every worksheet, whole."""
    return uploaded_sheets(_content(path), path.name)


def uploaded_sheets(content: bytes, name: str) -> list[Table]:
    return list(_sheets(content, name))


def read_upload(content: bytes, name: str, is_header: HeaderTest | None = None) -> Table:
    return only_table(name, _sheets(content, name), is_header)


def read_text(text: str, is_header: HeaderTest | None = None, name: str = "the table") -> Table:
    return only_table(name, [typed_sheet(text, name)], is_header)


def typed_sheet(text: str, name: str) -> Table:
    """Typed or pasted rows, whole."""
    _check_bytes(name, len(text), MAX_BYTES)
    return typed(text, name)


def _content(path: Path) -> bytes:
    if not path.exists() or path.is_dir():
        raise UserError(f"There is no file {path}; check its name and folder.")
    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def _check_bytes(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise UserError(f"{name} holds over {limit // 10**6} MB; keep only the part that you need.")


def _sheets(content: bytes, name: str) -> Iterator[Table]:
    _check_bytes(name, len(content), MAX_BYTES)
    if content.startswith(_ZIP):
        yield from _unzipped(content, name)
    elif content.startswith(_OLD_EXCEL):
        from eigenpaper.tables.workbooks import worksheets

        yield from worksheets(content, name, None)
    elif content.startswith(_PDF):
        raise UserError(f"{name} is a PDF; give the table as CSV, XLSX or ODS.")
    else:
        yield delimited(decode(content, name), name)


def _unzipped(content: bytes, name: str) -> Iterator[Table]:
    import zlib
    from xml.etree.ElementTree import ParseError
    from zipfile import BadZipFile, ZipFile

    from eigenpaper.tables.workbooks import worksheets

    try:
        with ZipFile(io.BytesIO(content)) as archive:
            _check_bytes(name, sum(f.file_size for f in archive.infolist()), MAX_UNPACKED_BYTES)
            if archive.testzip():  # also catches a file that is larger than it claims
                raise BadZipFile
            files = [file for file in archive.namelist() if not file.startswith("__MACOSX")]
            texts = [file for file in files if file.lower().endswith((".csv", ".tsv", ".txt"))]
            if {"[Content_Types].xml", "xl/workbook.xml", "content.xml"} & set(files):
                yield from worksheets(content, name, archive)
            elif len(texts) == 1:
                _check_bytes(name, archive.getinfo(texts[0]).file_size, MAX_BYTES)
                yield delimited(decode(archive.read(texts[0]), name), name)
            else:
                raise UserError(f"{name} holds {len(texts)} CSV files; unzip it and choose one.")
    except (BadZipFile, zlib.error, EOFError, ParseError, LookupError, RuntimeError):
        raise UserError(
            f"{name} is damaged or has a password; download or save it again."
        ) from None
