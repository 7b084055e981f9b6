import pytest

from eigenpaper.errors import UserError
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


@pytest.mark.parametrize(
    "headers",
    [
        ["अनुक्रमांक / Roll no.", "नाम / Name"],
        ["Register Number", "Name (in capital letters)"],
        ["2. Hall Ticket No (as on your card)", "Student name - पूरा नाम"],
        ["Student ID Number", "பெயர் Name"],
        ["Enter your USN", "Name\nWrite it in full"],
    ],
)
def test_a_header_may_be_bilingual_or_carry_an_aside(headers):
    columns = find_columns([*headers, "Name (of your father)", "Q1"], LABELS)
    assert (columns.roll, columns.name) == ([0], [1])


def test_microsoft_numbers_the_titles_that_its_sections_repeat():
    headers = ["Roll", "Q1", "Q3(a)", "Q21A", "Roll2", "Q12", "Q3(a)2", "Q21A2", "Q13"]
    columns = find_columns(headers, LABELS)
    assert columns.parts == {"Q1": [1, 5, 8], "Q3(a)": [2, 6], "Q21A": [3, 7]}
    assert columns.roll == [0, 4]


@pytest.mark.parametrize("count", [3, 12, 38])
def test_a_twelfth_question_is_no_second_first_one(count):
    headers = [f"Q{number}" for number in range(1, 39)]
    parts = find_columns(headers, headers[:count]).parts
    assert parts == {label: [column] for column, label in enumerate(headers[:count])}


def test_sections_of_a_paper_that_has_a_twelfth_question_are_refused():
    labels = [f"Q{number}" for number in range(1, 13)]
    with pytest.raises(UserError, match='"Q12" could be that question, or a second "Q1"'):
        find_columns([*labels, "Q13", "Q22", "Q32"], labels)


def test_the_teachers_choice_comes_before_any_header():
    choices = {"roll": "Code", "q3a": "C", "Name": "none"}
    columns = find_columns(["Roll", "Code", "Q1", "Q1 again", "Name"], LABELS, choices)
    assert (columns.roll, columns.name, columns.parts) == ([1], [], {"Q1": [3], "Q3(a)": [2]})
