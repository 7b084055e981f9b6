"""Tables whose rows and columns are not all data, or that lie on their side."""

from pathlib import Path

import pytest

from eigenpaper import Problem, UserError, generate, solve
from eigenpaper.practice.problems import read_problem
from eigenpaper.tables import read_upload
from tests.tables.test_files import xlsx

FILES = Path(__file__).parents[1] / "cases" / "files"
THREE = ((1, 5), (3, 2), (4, 9))
FOUR = ((4, 11), (8, 4), (13, 5), (7, 14))
MARKS = "Name,a,b\nAsha,61,52\nBala,43,77\nChitra,58,69\n"


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("table-sum-row.csv", 'Row 5 is "Sum"'),
        ("table-maximum-marks.csv", 'Row 2 .*"MM".* maximum marks'),
        ("table-numeric-header.csv", "Row 1 could be a header"),
        ("table-thousands-point.csv", r"row 2 .* 1200 or 1\.200"),
        ("table-one-comma.csv", r"row 2 .* 1250 or 1\.250"),
    ],
)
def test_files_with_two_readings_are_refused_by_row(file, cause):
    with pytest.raises(UserError, match=cause):
        read_problem(FILES / file)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MARKS + "Gesamt,162,198", "Row 5 .* totals"),
        (MARKS + "Together,162,198\nEach,54,66", "Row 5 .* totals"),
        (MARKS + "Typical,54,66", "Row 5 .* averages"),
        (MARKS.replace("\n", "\nIndia,162,198\n", 1), "Row 2 .* totals"),
        (MARKS.replace("\n", "\nCeiling,70,80\n", 1), "Row 2 .* maximum marks"),
        ("a,b\n1,5\n3,2\n4,9\n8,16", "Row 5 .* totals"),
        ("a,b\n1,5\n3,2\n4,9\n2.67,5.33", "Row 5 .* averages"),
        ("Roll,a,b\n1,1,5\n2,3,2\n3,4,9\nAll,8,16", "Row 5 .* totals"),
        ("400,450,500\n.1,.5,.2\n.3,.2,.6\n.4,.9,.1", "Row 1 could be a header"),
        ("2021,2022,2023\n900,1500,1200\n400,300,800\n1700,950,600", "Row 1 could be a header"),
        ("1,2,3,4,5\n2,0,5,3,1\n4,4,1,2,0\n0,3,3,5,2", "Row 1 could be a header"),
        ("0,1,2\n.5,1.3,2.2\n.1,.7,3.4\n.9,1.8,1.6", "Row 1 could be a header"),
        ("1,2,3\n45,80,62\n90,35,71\n58,66,40", "Row 1 could be a header"),
        ("Who,1,2,3\nAsha,2,5,1\nBala,3,2,2\nDev,4,1,0", "Row 1 could be a header"),
        ("Name,a,b\nA,1,5\nB,3,2\nΣ,4,7", "Row 4 .* totals"),
        ("Name,a,b\nA,1,5\nB,3,2\nC,4,9\nMax,4,9", "Row 5 .* highest"),
        (MARKS + "Spread,9.64,12.77", "Row 5 .* standard deviations"),
        ("a,b\n1.200,3\n12.000,4\n950,9", "1200 or"),
        ("a;b\n1.200;3\n12.000;4\n2.500;9", "1200 or"),
        ('a,b\n1.5,3\n"2,500",4\n3.25,9', "2500 or"),
        ("Maths 90 60 30 45\nPhysics 60 90 30 50\nArt 20 40 70 10", "--rows variables"),
        ("Subject,Asha,Bala,Dev\nMaths,1,3,4\nPhysics,5,2,9", "--rows variables"),
        ("sepal length sepal width\n1 5\n3 2\n4 9", "4 words for 2 columns"),
    ],
)
def test_other_tables_of_those_kinds_are_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        read_problem(text)


@pytest.mark.parametrize(
    "text",
    [
        "1 5; 3 2; 4 9; 8 16",
        "1950 2010; 1870 2100; 2040 1995; 1800 1920",
        "x,y\n1,5\n3,2\n5,8\n3,5",
        "Name,a,b\nA,1,5\nB,3,2\nC,5,8\nD,3,5",
        "Name,a,b\nAsha,90,80\nBala,60,70\nChitra,30,45\nDev,50,55",
        "x,y,z\n1,5,2\n2,2,7\n3,9,1\n4,1,1",
        "a,b\n1.250,3\n2.500,4\n3.125,9\n4.375,2",
        "A: 1, 5; B: 3, 2; C: 4, 9; D: 2, 2",
        "Plot 1, 1, 5\nPlot 2, 3, 2\nPlot 3, 4, 9\nPlot 4, 2, 2",
    ],
)
def test_observations_that_only_resemble_them_are_kept(text):
    problem = read_problem(text)
    assert len(problem.data) == 4
    assert len(problem.data[0]) == (3 if "z" in text else 2)


@pytest.mark.parametrize("seed", range(20))
def test_a_drawn_table_reads_back_as_our_papers_print_it(seed):
    drawn = generate(size=2 + seed % 2, divisor="n-1", seed=seed)
    lines = ["  ".join("ABCDEF"[: len(drawn.data)]), "----  ---  ---"]
    for symbol, column in zip("xyz", zip(*drawn.data, strict=True), strict=False):
        lines.append(f"height of jump ({symbol})  " + "  ".join(map(str, column)))
    assert read_problem("\n".join(lines)).data == drawn.data


@pytest.mark.parametrize("file", ["table-month.csv", "table-ids.csv"])
def test_months_and_ids_are_no_variables(file):
    problem = read_problem(FILES / file)
    assert (problem.variables, problem.data) == (("a", "b"), THREE)


@pytest.mark.parametrize(
    "cells",
    [
        "1 2 3",
        "2021 2022 2023",
        "0417 0032 0950",
        "9000000001 8000000047 7000000023",
        "2023-24 2024-25 2025-26",
        "2026/09 2026/10 2026/12",
        "04/09/2026 05/09/2026 07/09/2026",
    ],
)
def test_a_column_shows_by_its_cells_that_it_is_no_variable(cells):
    rows = (f"{cell},{a},{b}" for cell, (a, b) in zip(cells.split(), THREE, strict=True))
    problem = read_problem("Kunde,a,b\n" + "\n".join(rows))
    assert (problem.data, problem.unused) == (THREE, ("Kunde",))


@pytest.mark.parametrize(
    "text",
    [
        "x: 4, 8, 13, 7; y: 11, 4, 5, 14",
        "X = 4, 8, 13, 7; Y = 11, 4, 5, 14",
        "x=4,8,13,7\ny=11,4,5,14",
        "x = [4, 8, 13, 7], y = [11, 4, 5, 14]",
        "X1 = {4, 8, 13, 7} and X2 = {11, 4, 5, 14}",
        "a = c(4, 8, 13, 7); b = c(11, 4, 5, 14)",
        "| x | 4 | 8 | 13 | 7 |\n|---|---|---|---|---|\n| y | 11 | 4 | 5 | 14 |",
        "Maths 4 8 13 7\nPhysics 11 4 5 14",
        "Maths 4, 8, 13, 7; Physics 11, 4, 5, 14",
        "Maths marks 4 8 13 7\nArt 11 4 5 14",
        "Student,A,B,C,D\nMaths,4,8,13,7\nPhysics,11,4,5,14",
        "Day 1 2 3 4\nRain 4 8 13 7\nSun 11 4 5 14",
        "Feature,Example 1,Example 2,Example 3,Example 4\nX1,4,8,13,7\nX2,11,4,5,14",
    ],
)
def test_a_row_for_each_variable(text):
    assert read_problem(text).data == FOUR


def test_the_user_may_say_what_the_rows_are():
    text = "Subject,Asha,Bala,Dev\nMaths,1,3,4\nPhysics,5,2,9"
    problem = read_problem(text, rows="variables")
    assert (problem.data, problem.variables) == (THREE, ("Maths", "Physics"))
    assert read_problem(text, rows="observations") == Problem([[1, 3, 4], [5, 2, 9]])


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("Height (cm) Weight (kg)", ("Height (cm)", "Weight (kg)")),
        ("Sepal length Sepal width", ("Sepal length", "Sepal width")),
        ("sepal length   sepal width", ("sepal length", "sepal width")),
        ("sepal length, width", ("sepal length", "width")),
    ],
)
def test_a_typed_header_may_have_spaces_in_its_names(header, names):
    problem = read_problem(f"{header}\n1 5\n3 2\n4 9")
    assert (problem.variables, problem.data) == (names, THREE)


def test_points_part_thousands_once_a_number_shows_it():
    problem = read_problem("a;b\n1.200;3,5\n2.500,0;4,25\n12.000;9,75\n950;1,5")
    assert solve(problem).to_dict()["means"][0] == 4162.5


def test_data_on_two_worksheets_is_refused_by_name():
    with pytest.raises(UserError, match='worksheets "Sheet", "Sheet1"'):
        read_upload(xlsx(THREE, FOUR), "data.xlsx")


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3; 4 6 5; 7 8 10; 2 1 9",
        "0 1 2; 4 6 5; 7 8 10; 2 1 9",
        "1 2 3 4 5; 2 3 4 5 6; 5 1 2 2 0; 4 4 1 7 3",
    ],
)
def test_a_first_observation_may_count_up(text):
    assert len(read_problem(text).data) == 4
