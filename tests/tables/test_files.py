import datetime
import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from eigenpaper.errors import UserError
from eigenpaper.tables import decode, files, numerals, read_table, read_text, read_upload

CLEAN = [["Name", "Height", "Weight"], ["José", "1.5", "40"], ["Zoë", "1.25", "52"]]
CSV = "Name,Height,Weight\nJosé,1.5,40\nZoë,1.25,52\n"


def grid(table):
    columns = [numerals(table, column) for column in range(len(table.rows[0].cells))]
    return [list(row) for row in zip(*columns, strict=True)]


def zipped(members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return output.getvalue()


def xlsx(*sheets, change=lambda sheet: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    change(sheet)
    book.save(output := io.BytesIO())
    return output.getvalue()


def ods(rows):
    spaces = {
        name: f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"
        for name in ("office", "table", "text")
    }
    spaces["calcext"] = "urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"
    declared = " ".join(f'xmlns:{name}="{space}"' for name, space in spaces.items())
    content = (
        f"<office:document-content {declared}><office:body><office:spreadsheet>"
        f'<table:table table:name="One">{rows}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped(
        {"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content}
    )


NUMBERS = [CLEAN[0], ["José", 1.5, 40], ["Zoë", 1.25, 52]]
SAVED = {
    "plain": CSV.encode(),
    "byte-order mark": CSV.encode("utf-8-sig"),
    "utf-16 tabs": CSV.replace(",", "\t").encode("utf-16"),
    "windows": CSV.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CSV.replace("\n", "\r").encode(),
    "decimal commas": CSV.replace(",", ";").replace(".", ",").encode(),
    "separator line": ("sep=|\n" + CSV.replace(",", "|")).encode(),
    "title": ("Class XII\n,,\n" + CSV.replace("\nZ", "\n\nZ") + ",,\n").encode(),
    "spaced": CSV.replace(",", ", ").encode(),
    "aligned": CSV.replace(",", "   ").encode(),
    "zipped": zipped({"form/responses.csv": CSV, "__MACOSX/._responses.csv": "x"}),
    "xlsx": xlsx(NUMBERS),
    "xlsx after notes": xlsx(
        [["Read me"], ["Heights are in metres"]], [["Class XII"], [], *NUMBERS]
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_every_way_of_saving_gives_the_same_table(way):
    assert grid(read_upload(SAVED[way], "table")) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        "5 4; 4 5",
        "5,4;4,5",
        "5, 4; 4, 5;",
        "[[5,4],[4,5]]",
        "[[5 4]\n [4 5]]",
        "[5 4; 4 5]",
        "5\t4\n4\t5",
    ],
)
def test_typed_rows(text):
    assert grid(read_text(text)) == [["5", "4"], ["4", "5"]]


def test_rows_keep_their_numbers_and_a_short_row_of_data_is_no_title():
    table = read_upload(b"Marks\n\n7,,,\n1,2,3,4\n\n5,6,7,8\n", "table")
    assert [row.number for row in table.rows] == [3, 4, 6]


@pytest.mark.parametrize(
    ("cells", "plain"),
    [
        (["1,234", "2,5"], ["1.234", "2.5"]),
        (["1,234", "250.5"], ["1234", "250.5"]),
        (["1,23,456", "−2"], ["123456", "-2"]),
        (["1.234,5", "1\u00a0234,5"], ["1234.5", "1234.5"]),
        (["5²", "Rao, Asha"], ["5²", "Rao, Asha"]),
    ],
)
def test_numerals(cells, plain):
    assert numerals(read_text("\n".join(f"a;{cell}" for cell in cells)), 1) == plain


def test_a_number_with_two_readings_is_refused():
    with pytest.raises(UserError, match=r"row 2 .* 1234 or 1\.234"):
        numerals(read_text("a;7\nb;1,234"), 1)


def described(table):
    return [
        (cell, cell.kind, cell.formula)
        for cell in table.rows[-1].cells
        if cell or hasattr(cell, "kind")
    ]


def test_what_excel_made_of_a_cell():
    def as_percentage(sheet):
        sheet["A1"].number_format = "0%"

    content = xlsx(
        [[0.9, datetime.date(2026, 3, 5), "=-1/SQRT(2)", "#NAME?"]], change=as_percentage
    )
    assert described(read_upload(content, "table")) == [
        ("90%", "percentage", ""),
        ("2026-03-05", "date", ""),
        ("", "formula", "-1/SQRT(2)"),
        ("#NAME?", "error", ""),
    ]


def test_what_libreoffice_made_of_a_cell():
    content = ods(
        '<table:table-row table:number-rows-repeated="2"><table:table-cell/></table:table-row>'
        '<table:table-row><table:table-cell table:number-columns-repeated="2"/>'
        '<table:table-cell office:value-type="percentage" office:value="0.9"/>'
        '<table:table-cell table:formula="of:=1/0" office:value-type="string" '
        'office:string-value="" calcext:value-type="error"><text:p>#DIV/0!</text:p>'
        "</table:table-cell></table:table-row>"
    )
    table = read_upload(content, "table")
    assert table.rows[0].number == 3
    assert described(table) == [("90%", "percentage", ""), ("#DIV/0!", "error", "1/0")]


def far_away(sheet):
    sheet["XFD1048576"] = 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n,,\n", "empty"),
        (b'a,b\n1,"2\n3,4\n', "Row 2 .* quotation"),
        (b"%PDF-1.7", "PDF"),
        (bytes(range(256)), "encoding"),
        (xlsx(NUMBERS)[:-200], "damaged"),
        (zipped({"a.csv": "1", "b.csv": "2"}), "2 CSV files"),
        (zipped({"[Content_Types].xml": "<a/>", "word/document.xml": "<a/>"}), "not a spreadsheet"),
        (xlsx(NUMBERS, change=far_away), "cells"),
        (b"1," * 5_000_001, "cells"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(UserError, match=cause):
        read_upload(content, "table")


def test_a_zip_is_judged_by_its_unpacked_size(monkeypatch):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(UserError, match="over 1 MB"):
        read_upload(zipped({"a.csv": "0" * 1_000_001}), "table")


def test_a_missing_file(tmp_path):
    with pytest.raises(UserError, match="no file"):
        read_table(tmp_path / "nothing.csv")


@pytest.mark.parametrize("text", ["√", "λ²−10λ+9=0,±≈", "आशा,१\n", "", "a" * 3000 + "é"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_mathematics_is_not_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding), "file") == text


@given(st.text('12a,;\t "[]\n\r.', max_size=30))
def test_any_text_gives_a_rectangle_or_a_message(text):
    try:
        table = read_text(text)
    except UserError:
        return
    assert len({len(row.cells) for row in table.rows}) == 1
