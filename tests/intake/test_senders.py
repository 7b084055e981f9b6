"""Whose each row of responses is, and forms that are laid out in unusual ways."""

import pytest

from eigenpaper.errors import UserError
from eigenpaper.intake.responses import Upload
from eigenpaper.intake.roster import RosterRow
from eigenpaper.intake.sources import read_responses
from tests.school import School, quiz
from tests.tables.test_files import xlsx

WITH_EMAILS = (
    RosterRow("2101", "Asha", "a.rao@x.example"),
    RosterRow("2102", "Bala", "arao@x.example"),
)
BY_EMAIL = tuple(student._replace(roll=student.email) for student in WITH_EMAILS)


def senders(roster, text, choices=None):
    read = read_responses(quiz(roster), Upload("r.csv", text.encode()), choices)
    return [(script.roll, script.name) for script in read.rows]


@pytest.mark.parametrize(
    ("roster", "text", "sender"),
    [
        (WITH_EMAILS, "Email Address,Q1\nARao@x.example,a", ("2102", "Bala")),
        (WITH_EMAILS, "Username,Q1\narao@x.example,a", ("2102", "Bala")),
        (WITH_EMAILS, "Email,Roll,Q1\narao@x.example,,a", ("2102", "Bala")),
        (WITH_EMAILS, "Email,Q1\nstranger@x.example,a", ("stranger@x.example", "")),
        (WITH_EMAILS, "Email,Roll,Q1\nanonymous,2101,a", ("2101", "")),
        (WITH_EMAILS, "Kennung,Wer,Q1\n2102,bala,a", ("2102", "bala")),
        (BY_EMAIL, "Email,Roll,Q1\narao@x.example,7,a", ("arao@x.example", "Bala")),
        ((), "Email,Name,Q1\narao@x.example,Bala,a", ("arao@x.example", "Bala")),
    ],
)
def test_who_sent_a_row(roster, text, sender):
    assert senders(roster, text) == [sender]


def test_a_mistyped_roll_with_ones_own_email_displaces_nobody(tmp_path):
    school = School(tmp_path, quiz(WITH_EMAILS))
    own = school.row("2101", changes={"Email": "a.rao@x.example"})
    mistyped = school.row("2102", changes={"Roll": "2101", "Email": "arao@x.example"})
    assert school.mark([own, mistyped])["2101"] == 10


@pytest.mark.parametrize("name", ["नाम / Name", "Name (in capital letters)", "Who are you?"])
def test_a_mistyped_roll_with_ones_own_name_displaces_nobody(school, name):
    own = school.row("1", changes={name: "ASHA RAO"})
    mistyped = school.row("10", changes={"Roll": "1", name: "DEV"})
    assert school.mark([own, mistyped])["01"] == 10


def test_a_microsoft_form_with_a_section_for_each_set(school):
    rows = []
    for roll, suffix in (("1", ""), ("2", "2"), ("3", "3")):
        answers = school.row(roll)
        rows.append({"Roll": answers.pop("Roll")} | {q + suffix: a for q, a in answers.items()})
    assert school.mark(rows, "form.xlsx") == {"01": 10, "02": 10, "03": 10}


def test_responses_on_two_worksheets_are_refused_by_name():
    content = xlsx([["Roll", "Q1"], [1, "a"]], [["Roll", "Q1"], [2, "b"]])
    with pytest.raises(UserError, match='worksheets "Sheet", "Sheet1"'):
        read_responses(quiz(), Upload("r.xlsx", content))


def test_emails_alone_cannot_be_matched_to_a_roster_that_has_none():
    roster = tuple(student._replace(email="") for student in WITH_EMAILS)
    with pytest.raises(UserError, match="no column of rolls"):
        senders(roster, "Email,Q1\narao@x.example,a")


def test_lost_names_are_refused_where_they_would_be_printed():
    with pytest.raises(UserError, match="letters were lost"):
        senders((), "Roll,Name,Q1\n1,???,a")
    assert senders(WITH_EMAILS, "Roll,Name,Q1\n2101,???,a") == [("2101", "???")]


def test_chosen_columns_also_find_the_header_under_a_title():
    text = "Test one,,\nToken,Who,First\n7,Asha,a"
    assert senders((), text, {"roll": "Token", "name": "B", "Q1": "First"}) == [("7", "Asha")]


def test_a_sheet_of_marks_may_know_students_by_email(tmp_path):
    school = School(tmp_path, quiz(WITH_EMAILS))
    assert school.mark([{"Email": "arao@x.example", "Total": "7"}], marks=True) == {"2102": 7}
