"""The one reader of users' tables: data, rosters and responses, from files or typed text."""

from eigenpaper.tables.files import (
    read_sheets,
    read_table,
    read_text,
    read_upload,
    typed_sheet,
    uploaded_sheets,
)
from eigenpaper.tables.numerals import numerals
from eigenpaper.tables.table import Converted, Row, Table, column_letters
from eigenpaper.tables.text import decode

__all__ = [
    "Converted",
    "Row",
    "Table",
    "column_letters",
    "decode",
    "numerals",
    "read_sheets",
    "read_table",
    "read_text",
    "read_upload",
    "typed_sheet",
    "uploaded_sheets",
]
