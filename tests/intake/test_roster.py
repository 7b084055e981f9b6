from pathlib import Path

import pytest

from eigenpaper.errors import UserError
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.intake.roster import pasted_roster, read_roster
from tests.tables.test_files import xlsx

FILES = Path(__file__).parents[1] / "cases" / "files"


def listed(roster):
    return [(student.roll, student.name) for student in roster.students]


@pytest.mark.parametrize(
    "roll", ["07", "7.0", " Roll no. 7", "ROLL NUMBER: 007", "#7", "७", "R.No 7"]
)
def test_ways_of_writing_one_roll(roll):
    assert roll_key(roll) == roll_key("7")


def test_different_rolls_stay_different():
    rolls = ["7", "70", "7A", "A7", "1-23", "12-3", "123", "7.5", "R7"]
    assert len(set(map(roll_key, rolls))) == len(rolls)
    assert roll_key("XII-A-07") == roll_key("xii a7")


@pytest.mark.parametrize(
    "text",
    [
        "Roll,Name\n1,Asha Rao\n2,आशा",
        "XII roll list\n\nS.No,Student's Name,Father's Name,Roll No.\n8,Asha Rao,X,1\n\n9,आशा,Y,2",
        "First name\tSurname\troll_number\nAsha\tRao\t1\nआशा\t\t2\n\t\tTotal",
        "Name\nAsha Rao\nआशा",
        "1 Asha Rao\n2 आशा",
        "Roll Name\n1. Asha  Rao\n2. आशा",
        "Asha Rao\t1\nआशा\t2",
        "Asha Rao\nआशा",
    ],
)
def test_rosters_as_teachers_paste_them(text):
    assert listed(pasted_roster(text)) == [("1", "Asha Rao"), ("2", "आशा")]


def test_a_file_keeps_its_spelling_of_a_roll(tmp_path):
    (tmp_path / "class.csv").write_bytes("Roll;Name\n07;=José\n".encode("cp1252"))
    assert listed(read_roster(tmp_path / "class.csv")) == [("07", "=José")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Roll,Name\n7,A\n07,B", 'Row 3 .* repeats the roll "07" of row 2'),
        ("Roll,Name\n7,A\n,B", 'Row 3 .* no roll for "B"'),
        ("Roll,Name\n", "0 students"),
        ("1,101,A\n2,102,B", "add a header"),
    ],
)
def test_a_faulty_roster_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        pasted_roster(text)


@pytest.mark.parametrize("note", ["Boys: 21", "Class teacher: Mrs Rao", "Signature", "Checked by"])
def test_a_note_under_the_rolls_is_not_a_student(note):
    assert listed(pasted_roster(f"Roll,Name\n1,Asha\nXII A 2,\n{note},")) == [
        ("1", "Asha"),
        ("XII A 2", ""),
    ]


def test_emails_that_differ_only_in_punctuation_are_two_people():
    assert roll_key("a.rao@school.example") != roll_key("arao@school.example")
    assert roll_key("rao07@school.example") != roll_key("rao7@school.example")
    assert roll_key(" A.Rao@School.example") == roll_key("a.rao@school.example")


@pytest.mark.parametrize(
    ("file", "students"),
    [
        ("roster-side-by-side.csv", [("1", "Asha"), ("2", "Bala"), ("3", "Chitra"), ("4", "Dev")]),
        ("roster-register-no.csv", [("2101", "Asha"), ("2102", "Bala")]),
        ("roster-bilingual.csv", [("11", "आरव"), ("12", "Bala")]),
        ("roster-title-over-names.csv", [("1", "Asha Rao"), ("2", "Bala Krishnan")]),
        ("roster-two-worksheets.xlsx", [("1", "Asha"), ("2", "Bala")]),
    ],
)
def test_rosters_as_schools_keep_them(file, students):
    assert listed(read_roster(FILES / file)) == students


@pytest.mark.parametrize(
    "text",
    [
        "S.No,Hall Ticket No,Name\n1,2101,Asha Rao\n2,2107,Bala",
        "#,Matrikel,Learner\n1,2101,Asha Rao\n2,2107,Bala",
        "Kennung,Vorname\n2101,Asha Rao\n2107,Bala",
        "Sl. No.,Name,Exam code,Mobile No.\n1,Asha Rao,2101,9876543210\n2,Bala,2107,9876501234",
        "Name (father),Name (in capital letters),Roll\nRavi,Asha Rao,2101\nMani,Bala,2107",
        "Roll,Name,DOB\n2101,Asha Rao,04/05/2009\n2107,Bala,06/07/2009",
        "Roll,Name,Roll.1,Name.1\n2101,Asha Rao,2107,Bala",
        "S.No,Roll,Name,,S.No,Roll,Name\n1,2101,Asha Rao,,2,2107,Bala",
        "Roll,Name\n2101,Asha Rao\n\nClass 12 B,\nRoll,Name\n2107,Bala",
        "Roll,Name,Name\n2101,Asha Rao,आशा\n2107,Bala,बाला",
        "S.No Roll Name\n1 2101 Asha Rao\n2 2107 Bala",
        "Class XII B\n2101 Asha Rao\n2107 Bala",
        "Sunrise School,\n2101,Asha Rao\n2107,Bala",
        "Asha Rao 2101\nBala - 2107",
    ],
)
def test_the_rolls_and_names_are_found_under_any_header(text):
    assert listed(pasted_roster(text)) == [("2101", "Asha Rao"), ("2107", "Bala")]


@pytest.mark.parametrize(
    "text",
    [
        "XII-B\nAsha V\nBala",
        "Sunrise Public School\nPhysics 2026-27\nAsha V\nBala",
        "Girls\nAsha V\nBoys\nBala",
        "कक्षा बारह\nAsha V\nBala",
        "Name,,Name\nAsha V,,Bala",
        "S.No,Name,Marks,Phone\n1,Asha V,45,9876543210\n2,Bala,67,9876501234",
        "S.No,Name,Maths,Art\n1,Asha V,45,60\n2,Bala,67,55",
        "Asha V\nBala\nDate: 4/5/2026",
        "Roll,Name\n,Asha V\n,Bala",
    ],
)
def test_a_list_of_names_is_numbered_without_its_headings(text):
    assert listed(pasted_roster(text)) == [("1", "Asha V"), ("2", "Bala")]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Email address\nAsha,a.rao@x.example\nBala,arao@x.example",
        "Asha,a.rao@x.example\nBala,arao@x.example",
        "Asha <a.rao@x.example>; Bala <arao@x.example>",
    ],
)
def test_a_class_may_be_known_by_email(text):
    assert listed(pasted_roster(text)) == [("a.rao@x.example", "Asha"), ("arao@x.example", "Bala")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Maths\nAsha,45\nBala,67", 'holds the rolls, among B "Maths"'),
        ("Name,Library,Exam\nAsha,L101,2101\nBala,L102,2107", "--column roll=C"),
        ("Roll,Learner,Mentor\n1,Asha,Mrs Rao\n2,Bala,Mr Sen", "holds the names"),
        ("Boys roll,Boys name,Girls roll,Girls name\n1,Bala,21,Asha", "holds the names"),
        ("Roll,Name,R.No,Student\n1,Asha,3,Chitra\n2,Bala,4,Dev", "Column C .* second list"),
        ("Asha,,Bala\nChitra,,Dev", "add a header"),
        ("B.Tech CSE\nAsha\nBala", "could be a title or a student"),
        ("Roll,Name,,,\n1,Asha,,3,Chitra\n2,Bala,,4,Dev", "Column D .* second list"),
        ("Boys,Girls\nBala,Asha\nDev,Chitra", "add a header"),
        ("Asha Rao,Chitra Nair\nBala Sen,Dev Roy", "add a header"),
        ("Physics Toppers\n\nAsha\nBala", "could be a title or a student"),
        ("Blue Lotus\nAsha\nBala\nChitra\nDev\nEsha", "could be a title or a student"),
        ("Physics Toppers\nDev\nAsha\nBala", "could be a title or a student"),
        ("Roll,Name\n1,Asha\n2,??? ???", "Row 3 .* letters were lost"),
        ("Roll,Name\n2.10152E+11,Asha", "lost digits"),
        ("Exam code,Name\n2101,Asha\n2102,Bala\n2102,Dev", "repeats the roll"),
    ],
)
def test_a_roster_with_two_readings_is_refused(text, cause):
    with pytest.raises(UserError, match=cause):
        pasted_roster(text)


@pytest.mark.parametrize(
    ("choices", "first"),
    [
        ({"roll": "exam"}, ("2101", "Asha")),
        ({"Roll": "b"}, ("L101", "Asha")),
        ({"roll": "none", "name": "Library"}, ("1", "L101")),
    ],
)
def test_the_teacher_may_say_which_column_is_which(choices, first):
    text = "Name,Library,Exam\nAsha,L101,2101\nBala,L102,2107"
    assert listed(pasted_roster(text, choices))[0] == first


@pytest.mark.parametrize(
    ("choices", "cause"), [({"roll": "Seat"}, 'A "Roll", B "Name"'), ({"age": "A"}, "roll, name")]
)
def test_a_choice_that_fits_nothing_lists_what_would(choices, cause):
    with pytest.raises(UserError, match=cause):
        pasted_roster("Roll,Name\n1,Asha", choices)


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ([["Roll", "Name"], [1, "Bala"]], '"Sheet1" .* repeats the roll "1" .* "Sheet"'),
        ([["Name", "Subject"], ["Mrs Rao", "Physics"]], 'worksheets "Sheet", "Sheet1"'),
        ([[2, "Bala"]], '"Sheet1" .* looks like more of "Sheet"'),
    ],
)
def test_worksheets_that_are_not_one_class_are_named(tmp_path, second, cause):
    (tmp_path / "class.xlsx").write_bytes(xlsx([["Roll", "Name"], [1, "Asha"]], second))
    with pytest.raises(UserError, match=cause):
        read_roster(tmp_path / "class.xlsx")


def test_the_summary_says_how_a_roster_was_read():
    assert read_roster(FILES / "roster-two-worksheets.xlsx").summary == (
        'Read 2 students, from 1 Asha to 2 Bala (rolls from "Roll"; names from "Name"; '
        'worksheets "A", "B").'
    )


def test_a_column_chosen_by_letter_serves_each_list_side_by_side():
    assert len(listed(read_roster(FILES / "roster-side-by-side.csv", {"roll": "A"}))) == 4
