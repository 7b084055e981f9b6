"""Which cells of a worksheet are formulas or percentages, from the workbook's own XML."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from eigenpaper.tables.table import check_size

Place = tuple[int, int]  # row and column, from 0

_BUILT_IN_PERCENTAGES = {"9", "10"}  # the ids of Excel's formats 0% and 0.00%
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


class Origin(NamedTuple):
    """With neither field, the cell is shown as a percentage."""

    formula: str = ""
    error: str = ""


def origins(archive: ZipFile, sheet: int, name: str) -> dict[Place, Origin]:
    files = archive.namelist()
    if "xl/workbook.xml" in files:
        return dict(_excel(archive, sheet, name))
    return dict(_open_document(archive, sheet, name)) if "content.xml" in files else {}


def _excel(archive: ZipFile, sheet: int, name: str) -> Iterator[tuple[Place, Origin]]:
    xml = archive.read(_worksheet_file(archive, sheet))
    _check_span(xml, name)
    percent = _percent_styles(archive)
    if not percent and not re.search(rb"[<:]f[ >]", xml):
        return
    for cell in fromstring(xml).iterfind("{*}sheetData/{*}row/{*}c[@r]"):
        if (formula := cell.find("{*}f")) is not None:
            # A formula that was filled down is written out only in its first cell.
            yield _place(cell.attrib["r"]), Origin(formula.text or "…")
        elif cell.get("s") in percent and cell.get("t", "n") == "n" and len(cell):
            yield _place(cell.attrib["r"]), Origin()


def _worksheet_file(archive: ZipFile, sheet: int) -> str:
    entry = fromstring(archive.read("xl/workbook.xml")).findall("{*}sheets/{*}sheet")[sheet]
    wanted = [value for key, value in entry.items() if key.endswith("}id")]
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {link.get("Id"): link.attrib["Target"] for link in links}[wanted[0]]
    return target[1:] if target.startswith("/") else f"xl/{target}"


def _check_span(xml: bytes, name: str) -> None:
    """Calamine fills the whole rectangle, so one stray cell far away would exhaust the memory."""
    has_far_cell = re.search(rb' r="([A-Z]{3}|[A-Z]+\d{6,})', xml)  # past ZZ, or row 99,999
    if has_far_cell:
        used = re.findall(rb' r="([A-Z]+\d+)"[^>]*(?<!/)>', xml)
        places = [_place(reference.decode()) for reference in used] or [(0, 0)]
        check_size(name, (1 + max(p[0] for p in places)) * (1 + max(p[1] for p in places)))


def _percent_styles(archive: ZipFile) -> set[str]:
    if "xl/styles.xml" not in archive.namelist():
        return set()
    styles = fromstring(archive.read("xl/styles.xml"))
    formats = _BUILT_IN_PERCENTAGES | {
        entry.get("numFmtId")
        for entry in styles.iterfind("{*}numFmts/{*}numFmt")
        if "%" in re.sub(r'"[^"]*"|\\.', "", entry.get("formatCode", ""))
    }
    used = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index) for index, style in used if style.get("numFmtId") in formats}


def _place(reference: str) -> Place:
    letters = reference.rstrip("0123456789")
    column = 0
    for letter in letters:
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(reference.removeprefix(letters)) - 1, column - 1


def _open_document(archive: ZipFile, sheet: int, name: str) -> Iterator[tuple[Place, Origin]]:
    xml = archive.read("content.xml")
    if b":formula=" not in xml and b'value-type="percentage"' not in xml:
        return
    table = fromstring(xml).findall(f".//{_OFFICE}spreadsheet/{_TABLE}table")[sheet]
    for rows, row in _repeats(table.iter(f"{_TABLE}table-row"), "rows"):
        for columns, cell in _repeats(iter(row), "columns"):
            formula = cell.get(f"{_TABLE}formula", "").partition("=")[2]
            if formula or cell.get(f"{_OFFICE}value-type") == "percentage":
                check_size(name, rows.stop * columns.stop)
                failed = cell.get(f"{_CALC}value-type") == "error"
                origin = Origin(formula, "".join(cell.itertext()) if failed else "")
                yield from (((y, x), origin) for y in rows for x in columns)


def _repeats(elements: Iterator[Element], what: str) -> Iterator[tuple[range, Element]]:
    start = 0
    for element in elements:
        stop = start + int(element.get(f"{_TABLE}number-{what}-repeated", 1))
        yield range(start, stop), element
        start = stop
