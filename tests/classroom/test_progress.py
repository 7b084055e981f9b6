import json

import openpyxl
import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from eigenpaper.classroom.progress import follow
from eigenpaper.classroom.retrying import retry
from eigenpaper.cli import main
from eigenpaper.errors import UserError
from eigenpaper.intake.roster import RosterRow
from tests.classroom.test_results import not_normalised
from tests.school import QUIZ, ROSTER, School, quiz


@pytest.fixture
def term(tmp_path):
    first, second = School(tmp_path / "one", quiz()), School(tmp_path / "two", quiz(ROSTER[:3]))
    first.mark([not_normalised(first, "01"), first.row("2"), not_normalised(first, "03")])
    second.mark([not_normalised(second, "01")])
    second.mark([{"Roll": "2", "Total": 6}], marks=True)
    return first, second


def progress(*arguments):
    return CliRunner().invoke(main, ["progress", *map(str, arguments)], catch_exceptions=False)


def test_each_student_by_paper_and_by_topic(term, tmp_path):
    tried = School(tmp_path / "three", quiz())
    tried.mark(tried.sheet("key.xlsx"))
    result = progress(*(school.folder for school in (*term, tried)), "--json")
    students = json.loads(result.stdout)["students"]
    assert [(s["roll"], s["papers"]) for s in students] == [
        ("01", [9, 9, None]),
        ("02", [10, 6, None]),
        ("03", [9, None, None]),
        ("10", [None, None, None]),
    ]
    # Neither a bare total nor the written part, which is pending, says anything of a topic.
    assert [list(s["topics"].values()) for s in students] == [[0.9], [1], [0.9], []]
    assert "three has no marks yet" in result.stderr


def test_the_files_name_a_retrys_parent_and_who_repeats_a_mistake(term, tmp_path):
    again, out = tmp_path / "again", tmp_path / "out"
    retry(term[0].folder, again, blueprint=QUIZ, formats=["txt"])
    renamed = term[0].folder.rename(tmp_path / "week-1")
    progress(renamed, term[1].folder, again, "--out", out)
    book = openpyxl.load_workbook(out / "progress.xlsx")
    header, *rows = book["Totals"].values
    assert header[2:] == ("week-1", "two", "again (second try of week-1)")
    assert rows[2][:3] == ("03", "=Chitra", 9)
    assert list(book["Recurring mistakes"].values)[1][1:] == (2, 2, "01 Asha Rao")
    text = " ".join(page.extract_text() for page in PdfReader(out / "progress.pdf").pages)
    assert "In more than one paper: 01 Asha Rao" in text

    book.save(out / "progress.xlsx")
    assert "kept as progress-edited-1.xlsx" in progress(renamed, "--out", out).output


def test_one_roll_in_two_sections_is_two_students(term, tmp_path):
    other = School(tmp_path / "other", quiz((RosterRow("1", "Imran Khan"),)))
    other.mark([other.row("1")])
    names = [one.student.name for one in follow([term[0].folder, other.folder]).students]
    assert (names[0], names[-1]) == ("Asha Rao", "Imran Khan")


def test_a_folder_named_twice_is_refused(term):
    with pytest.raises(UserError, match="named twice"):
        follow([term[0].folder, term[0].folder])
