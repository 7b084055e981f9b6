import pytest

from eigenpaper.intake.columns import find_columns

LABELS = ["Q1", "Q3(a)", "Q3(b)", "Q10", "Q21A", "Q21B", "Q36(c)A"]


@pytest.mark.parametrize(
    ("header", "label"),
    [
        ("Q1", "Q1"),
        ("Q10", "Q10"),
        ("Q1 A matrix has trace 10 ", "Q1"),
        ("Q1. 10 students roll a die", "Q1"),
        (" q3 (B) Find the eigenvalues", "Q3(b)"),
        ("Question 3b", "Q3(b)"),
        ("Q.3.a", "Q3(a)"),
        ("3(a)", "Q3(a)"),
        ("Q21B A data set", "Q21B"),
        ("Q36(c)A", "Q36(c)A"),
        ("Q11", None),
        ("Q1(b)", None),
        ("Q3 A matrix", None),
        ("Q1 Find it [Score]", None),
        ("Q1 [Feedback]", None),
        ("Points - Q1", None),
        ("Feedback - Q1", None),
    ],
)
def test_which_part_a_header_names(header, label):
    columns = find_columns(["Roll", header], LABELS)
    assert columns.parts == ({label: [1]} if label else {})
    assert (columns.roll, columns.set) == ([0], [])


def test_a_form_s_own_columns_are_not_taken_for_the_roll_or_a_part():
    headers = ["ID", "Start time", "Completion time", "Name", "1. Roll No.", "Points - Roll No."]
    columns = find_columns([*headers, "Which set did you get?", "Q1"], LABELS)
    assert (columns.time, columns.roll, columns.name, columns.set) == ([2], [4], [3], [6])
    assert columns.parts == {"Q1": [7]}
