import subprocess
import sys

import pytest
from xlsxwriter import Workbook

from eigenpaper import Problem, UserError
from eigenpaper.classroom.problems import columns_note, read_problem

MARKS = """Roll No.,Name,Section,Maths,Physics
1,Asha,A,68.5,68
2,René,B,66,64
3,Chitra,A,64,66.5
4,Dev,B,62,62
"""
CLEAN = Problem([[68.5, 68], [66, 64], [64, 66.5], [62, 62]])


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "marks.csv").write_bytes(text.encode(encoding))
        return str(tmp_path / "marks.csv")

    return save


def test_headers_name_variables_and_other_columns_label_and_group(saved):
    problem = read_problem(saved(MARKS))
    assert problem == CLEAN
    assert (problem.labels, problem.groups) == (("Asha", "René", "Chitra", "Dev"), tuple("ABAB"))
    assert columns_note(problem) == (
        "Columns used: Maths, Physics. Not used as variables: Roll No., Name, Section."
    )


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (MARKS.replace(",", ";").replace(".5", ",5"), "cp1252"),
        ("Class XII marks\n\n" + MARKS.replace("\n", "\r\n,,,,\r\n"), "utf-8-sig"),
        (MARKS.replace(",", "\t"), "utf-16"),
        (MARKS.replace("Maths,Physics", "2024,2025"), "utf-8"),
        (",0,1\n0,68.5,68\n1,66,64\n2,64,66.5\n3,62,62", "utf-8"),
        ("Goa,68.5%,68\nAssam,66%,64\nBihar,64%,66.5\nKerala,62%,62", "utf-8"),
    ],
)
def test_a_table_as_people_save_it_is_the_same_problem(saved, text, encoding):
    assert read_problem(saved(text, encoding)) == CLEAN


def test_thousands_may_be_parted_by_any_space(saved):
    problem = read_problem(saved("a;b;c\n1;2;1\u00a0520,5\n2;1;1\u202f610"))
    assert problem.data == ((1, 2, 1520.5), (2, 1, 1610))


def test_a_workbook(tmp_path):
    with Workbook(tmp_path / "marks.xlsx", {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for row, line in enumerate(MARKS.splitlines()):
            sheet.write_row(row + 2, 1, line.split(","))
    assert read_problem(tmp_path / "marks.xlsx") == CLEAN


@pytest.mark.parametrize("columns", ["physics, Maths", "5,4", ["Physics", "Maths"]])
def test_columns_are_chosen_by_header_or_position(saved, columns):
    assert read_problem(saved(MARKS), columns=columns).data[0] == (68, 68.5)


def test_a_column_that_counts_up_is_still_a_variable():
    assert read_problem("x y; 1 10; 2 7; 3 6").data == ((1, 10), (2, 7), (3, 6))


def test_a_matrix_may_have_names_along_both_edges(saved):
    problem = read_problem(matrix=saved(",a,b\na,5,4\nb,4,5"))
    assert (problem.matrix, problem.variables) == (((5, 4), (4, 5)), ("a", "b"))


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (MARKS.replace("66,64", "AB,64"), {}, 'Row 3, column "Maths" holds "AB"'),
        ("Marks\n\n" + MARKS.replace("66,64", "66,"), {}, 'Row 5, column "Physics" is empty'),
        (MARKS + ",Total,,260.5,260.5", {}, 'Row 6 is "Total"'),
        ("a,b,c\n1,2,5 kg\n2,4,6 kg\n4,1,8 kg", {}, 'Row 2, column "c" holds "5 kg"'),
        ("5,4O\n4,5\n3,1", {}, 'Row 1, column 2 holds "4O"'),
        ("a,b\n1,2\n3,2", {"standardize": True}, 'Column "b" is 2 in every row'),
        ("Roll,Maths\n1,2\n3,4", {}, "two columns of numbers"),
        (MARKS, {"columns": "Maths,Art"}, 'no column "Art"'),
    ],
)
def test_no_row_is_dropped_and_the_cause_is_named(saved, text, options, cause):
    with pytest.raises(UserError, match=cause):
        read_problem(saved(text), **options)


def test_a_missing_file_is_not_taken_for_typed_rows():
    with pytest.raises(UserError, match="no file"):
        read_problem("marks2.csv")


def test_typed_rows_load_neither_sympy_nor_a_spreadsheet_library():
    script = (
        "import sys; from eigenpaper.classroom.problems import read_problem;"
        "read_problem('5 4; 4 5'); print({'sympy', 'python_calamine'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
