import pytest

from eigenpaper.errors import UserError
from eigenpaper.gradebook.rolls import roll_key
from eigenpaper.intake.roster import pasted_roster, read_roster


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
    assert pasted_roster(text) == [("1", "Asha Rao"), ("2", "आशा")]


def test_a_file_keeps_its_spelling_of_a_roll(tmp_path):
    (tmp_path / "class.csv").write_bytes("Roll;Name\n07;=José\n".encode("cp1252"))
    assert read_roster(tmp_path / "class.csv") == [("07", "=José")]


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
    assert pasted_roster(f"Roll,Name\n1,Asha\nXII A 2,\n{note},") == [
        ("1", "Asha"),
        ("XII A 2", ""),
    ]
