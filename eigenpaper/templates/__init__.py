"""A writer for each format. They lay out the same blocks, and add no words of their own."""

from importlib import import_module
from pathlib import Path

from eigenpaper.edition import FORMATS
from eigenpaper.errors import UserError
from eigenpaper.notation.blocks import Document

__all__ = ["FORMATS", "format_of", "write"]


def format_of(file: Path) -> str:
    """The format that a file's extension asks for."""
    format = file.suffix.removeprefix(".").lower()
    if format not in FORMATS:
        raise UserError(f"{file} must end in one of .{', .'.join(FORMATS)}; rename it.")
    return format


def write(document: Document, format: str) -> bytes:
    """The same document always gives the same bytes. Safe to call from several threads."""
    written: bytes = import_module(f"{__name__}.{format}").write(document)
    return written
