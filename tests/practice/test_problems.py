import subprocess
import sys

import pytest
from xlsxwriter import Workbook

from eigenpaper import Problem, UserError, solve
from eigenpaper.practice.problems import columns_note, read_problem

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
        "import sys; from eigenpaper.practice.problems import read_problem;"
        "read_problem('5 4; 4 5'); print({'sympy', 'python_calamine'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


@pytest.mark.parametrize(
    "header", ["Total", "Grand Total (200)", "%", "Percentage (%)", "Rank", "Mobile No.", "DOB"]
)
def test_what_is_not_a_mark_is_left_out_and_listed(saved, header):
    first, *rest = MARKS.splitlines()
    file = saved("\n".join([f"{first},{header}", *(f"{r},{n}" for n, r in enumerate(rest))]))
    assert read_problem(file) == CLEAN
    assert columns_note(read_problem(file)).endswith(f"Section, {header}.")
    assert read_problem(file, columns="4,6").variables == ("Maths", header)


def test_a_total_stays_if_it_is_one_of_only_two_variables(saved):
    assert read_problem(saved(MARKS.replace("Physics", "Total"))) == CLEAN


def test_a_column_may_be_chosen_by_the_start_of_its_header(saved):
    file = saved(MARKS.replace("Maths", "Maths (100)"))
    assert read_problem(file, columns="maths, physics") == CLEAN


def test_a_header_may_take_two_rows(saved):
    problem = read_problem(saved(MARKS.replace("Maths,Physics", "Marks,\n,,,Maths,Physics")))
    assert (problem, problem.variables) == (CLEAN, ("Marks Maths", "Physics"))


@pytest.mark.parametrize("names", [("x:", "y:"), ("X1", "X2")])
def test_a_textbooks_rows_are_variables(names):
    assert read_problem("{} 68.5 66 64 62; {} 68 64 66.5 62".format(*names)) == CLEAN


@pytest.mark.parametrize("typed", ["1 -√3; -√3 3", "[[1, -sqrt(3)], [-sqrt(3), 3]]"])
def test_roots_are_read_and_their_rounding_makes_no_eigenvalue_negative(typed):
    found = solve(read_problem(matrix=typed)).to_dict()
    assert found["eigenvalues"] == [pytest.approx(4), 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2\n3 4 5\n6 7", "ragged: rows 1 and 2 have 2 and 3 entries"),
        (MARKS.replace("66,64", "66"), 'ragged: rows 1 and 3 .* column "Physics"'),
        ("x,y\n" + "1,2\n3,5\n" * 300 + "4,5,6\n1,2", "ragged: rows 1 and 602"),
        (MARKS.replace("1,Asha", ",Max. Marks,,70,70\n1,Asha"), 'Row 2 is "Max. Marks"'),
        (MARKS + ",,Class average,65,65", 'Row 6 is "Class average"'),
        (MARKS + ",,,260.5,260.5", "Row 6 alone has no name"),
        (MARKS.replace("68.5,68", "AB,AB"), 'Row 2, column "Maths" holds "AB"'),
    ],
    ids=range(7),
)
def test_a_row_that_is_no_observation_is_named(saved, text, message):
    with pytest.raises(UserError, match=message):
        read_problem(saved(text))
