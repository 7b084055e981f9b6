import pytest

from eigenpaper.errors import UserError
from tests.school import School, quiz

BY_PART = {"Q1": 1, "Q2(a)": "1½", "Q2(b)": 2, "Q2(c)": "0,5", "Q2(d)": "-", "Q3B": 2, "Q4": 1}


def test_our_own_sheet_feeds_the_register_the_slips_and_the_report(school):
    cells = {("01", label): mark for label, mark in BY_PART.items()} | {("02", "Q1"): "AB"}
    assert school.mark(school.sheet("hand-marks.xlsx", cells), marks=True) == {"01": 8}
    assert (school.students["01"]["pending"], school.found["absent"]) == (0, ["02", "03", "10"])
    assert school.cells("marks.xlsx", 1)[0]["Q2(a)"] == 1.5
    assert "Q2(a) [1½/2]" in school.text("slips.txt")
    assert "75%" in school.text("report.txt")


@pytest.mark.parametrize(
    "row",
    [
        {"Roll No.": 1, **BY_PART, "Total": 8},
        {"Roll No.": 1, "Q1": 1, "Q2": 4, "Q3": 2, "Q4": 1},
        {"Roll No.": 1, "1": 1, "2": 4, "3": 2, "4": 1, "Total (12)": 8},
        {"Roll No.": 1, "Q.1 (1)": 1, "Question 2 /7": 4, "Q3A": 0, "Q3B": 2, "Q4": 1},
        {"Roll No.": 1, "Q4": 1, "Total": 8},
        {"Roll No.": 1, "Name": "Asha Rao", "Marks": 8},
        {"Roll No.": 1, "Total marks": 12, "Marks obtained": 8},
        {"Roll No.": 1, "Marks": 8, "Total marks": 12},
        {"Roll No.": 1, "Score": "8/12"},
        {"Roll No.": 1, "Q1": "", "Q2": 6, "Q3": 2, "Q4": "", "Total": 8},
        {"Name": "asha rao", "Total": 8},
    ],
)
def test_by_part_by_question_or_as_totals(school, row):
    assert school.mark([row], marks=True) == {"01": 8}
    assert school.students["01"]["pending"] == 0


def test_sums_and_summary_rows_are_no_marks(school):
    rows = [
        {"Roll": "Max marks", "Q1": 1, "Q4": 2, "Total": 3},
        {"Roll": 1, "Q1": 1, "Q4": 1, "Total": 2},
        {"Roll": 2, "Q1": "-", "Q4": "-", "Total": "-"},
        {"Roll": 3, "Total": 0},
        {"Roll": "Average", "Q1": 0.33},
    ]
    rows[3] |= {"Q1": "AB"}
    assert school.mark(rows, marks=True) == {"01": 2}
    assert school.students["01"]["pending"] == 9  # a blank is not a silent zero


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([{"Roll": 1, "Q1": 2}], "Row 2 .* from 0 to 1"),
        ([{"Roll": 1, "Q2(b)": "9, 1"}], "Row 2 .* from 0 to 2"),
        ([{"Roll": 1, "Total": 7.25}], "in halves"),
        ([{"Roll": 1, **BY_PART, "Total": 9}], "add up to 8"),
        ([{"Roll": 1, "Total (10)": 7}], "out of 12"),
        ([{"Roll": 1, "Total": 7}, {"Roll": "01", "Total": 6}], "Row 3 .* Row 2 has the same"),
        ([{"Roll": 1, "Total 5": 4}], "out of 12"),
        ([{"Roll": 1, "Marks obtained": 4, "Max marks": 5}], "out of 12"),
        ([{"Roll": 1, "Marks": 4, "Total": 7}, {"Roll": 2, "Marks": 4, "Total": 6}], "2 columns"),
        ([{"Roll": 1, "Q4": "1/2"}], "in halves"),
        ([{"Roll": 1, **BY_PART, "Q3A": 1, "Total": 9}], "add up to 8"),
        ([{"Roll": "", "Q2": "a", "": "b"}, {"Roll": 1, "Q2": 1, "": 2}], "Column C .* no header"),
        ([{"Roll": 1, "Total": 7, "Out of": 12, "Pending": 2}], "register"),
        ([{"Roll": 1, "Grade": "B"}], '"Total"'),
    ],
)
def test_a_mark_that_cannot_be_is_refused_with_its_row(school, rows, cause):
    with pytest.raises(UserError, match=cause):
        school.mark(rows, marks=True)
    assert not school.results.exists()


def test_hand_marks_complete_typed_answers_and_a_new_version_takes_one_back(school):
    school.mark([school.row(roll) for roll in "123"])
    rows = [{"Roll": roll, "Q4": 2} for roll in "123"]
    assert set(school.mark(rows, "mine.csv", marks=True).values()) == {12}
    school.give("02", "Q4", "1")
    rows[0]["Q4"] = ""
    assert school.mark(rows, "mine.xlsx", marks=True) == {"01": 10, "02": 11, "03": 12}


def test_a_total_counts_until_all_its_parts_are_marked_since(school):
    school.mark([{"Roll": 1, "Total": 5}], marks=True)
    assert school.students["01"]["groups"] == {"Total": 5}
    assert school.mark([{"Roll": 1, "Q1": 1}], marks=True) == {"01": 5}
    assert school.mark([{"Roll": 1, **BY_PART}], marks=True) == {"01": 8}
    assert school.mark([{"Roll": 1, "Q2": 7}], marks=True) == {"01": 11}


def test_without_a_roster_the_set_is_not_needed(tmp_path):
    school = School(tmp_path, quiz((), 3))
    assert school.mark([{"Roll": 7, "Name": "Zoë", "Total": 9}], marks=True) == {"7": 9}
    assert school.found["doubtful_sets"] == []


def test_ab_takes_back_a_mark_that_was_given_by_mistake(school):
    school.mark([{"Roll": 1, "Total": 5}, {"Roll": 2, "Total": 6}], marks=True)
    assert school.mark([{"Roll": 1, "Total": "AB"}, {"Roll": 2, "Total": 5}], marks=True) == {
        "02": 5
    }
