"""A writer for each format. They lay out the same blocks, and add no words of their own."""

from importlib import import_module

from eigenpaper.errors import UserError
from eigenpaper.notation.blocks import Document

FORMATS = ("pdf", "html", "docx", "tex", "txt")


def write(document: Document, format: str) -> bytes:
    """The same document always gives the same bytes. Safe to call from several threads."""
    if format not in FORMATS:
        raise UserError(f"{format!r} is not a format; choose from {', '.join(FORMATS)}.")
    written: bytes = import_module(f"{__name__}.{format}").write(document)
    return written
