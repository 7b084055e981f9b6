import shutil
import subprocess
from pathlib import Path

import openpyxl
import pytest

from eigenpaper.errors import UserError
from tests.school import School, quiz


@pytest.fixture
def rows(school):
    rows = [
        school.row(roll, changes={"Q4": f"=Spread,\n<r>said {roll}</r>"}) for roll in ("1", "2")
    ]
    assert school.mark(rows) == {"01": 10, "02": 10}
    return rows


def test_marks_and_overrides_survive_later_runs(school, rows):
    listed = school.listed()["01", "Q4"]
    assert listed["Typed"].strip() == "=Spread, <r>said 1</r>"
    assert "spread about the mean" in listed["Key"]
    school.type_mark("01", "Q4", "1½")
    school.type_mark("02", "Q1", 0)
    assert school.mark() == {"01": 11.5, "02": 9}
    assert [row["Pending"] for row in school.cells("marks.xlsx")[:2]] == [None, 2]
    (school.results / "review.xlsx").unlink()
    assert school.mark([*rows, school.row("3")]) == {"01": 11.5, "02": 9, "03": 10}
    school.type_mark("02", "Q1", None)
    assert school.mark()["02"] == 10


def test_a_mark_is_flagged_when_its_answer_changes_until_it_is_retyped(school, rows):
    school.type_mark("01", "Q4", 2)
    rows[0]["Q4"] = "No idea."
    for _ in range(2):
        assert school.mark(rows)["01"] == 12
        assert "said 1" in school.listed()["01", "Q4"]["Why"]
        assert school.students["01"]["parts"]["Q4"]["pending"]
    school.type_mark("01", "Q4", 2)
    assert school.mark()["01"] == 12
    assert not school.students["01"]["parts"]["Q4"]["pending"]


@pytest.mark.parametrize("mark", [2.5, -1, 0.3, "two", "1/2", "nan"])
def test_an_impossible_mark_stops_the_run_and_loses_nothing(school, rows, mark):
    school.type_mark("01", "Q4", 1)
    school.type_mark("02", "Q4", mark)
    with pytest.raises(UserError, match=r"Row 3 of .* from 0 to 2"):
        school.mark()
    school.type_mark("02", "Q4", "0,5")
    assert school.mark() == {"01": 11, "02": 10.5}


def test_a_sorted_sheet(school, rows):
    school.type_mark("01", "Q4", 2)
    book = openpyxl.load_workbook(school.results / "review.xlsx")
    book.active.move_range("A2:L2", rows=5)
    book.save(school.results / "review.xlsx")
    assert school.mark() == {"01": 12, "02": 10}


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_sheet_saved_by_libreoffice_in_its_own_format(school, rows, tmp_path):
    school.type_mark("01", "Q4", 2, save_as="../review.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "ods", "../review.xlsx"]
    subprocess.run(command, cwd=school.results, check=True, capture_output=True)
    assert school.mark()["01"] == 12
    assert not school.students["01"]["pending"]
    school.type_mark("01", "Q4", 1)
    assert school.mark()["01"] == school.mark()["01"] == 11


def test_the_sheet_and_the_browser_do_not_undo_each_other(school, rows):
    school.type_mark("01", "Q4", 2)
    school.give("02", "Q4", "1")
    school.give("01", "Q4", "0.5")
    assert school.mark() == {"01": 10.5, "02": 11}


def test_the_sheet_restores_a_deleted_record(school, rows):
    school.type_mark("01", "Q4", 2)
    school.mark()
    (school.results / "gradebook.sqlite").unlink()
    assert school.mark(rows)["01"] == 12


@pytest.mark.parametrize("name", ["review.xlsx", "gradebook.sqlite", "../teacher/paper.json"])
def test_a_damaged_file_is_refused_and_left_alone(school, rows, name):
    path = school.results / name
    path.write_bytes(cut := path.read_bytes()[:2000])
    with pytest.raises(UserError, match="damaged"):
        school.mark(rows)
    assert path.read_bytes() == cut


def failing_at(monkeypatch, error, fails):
    moves = []
    replace = Path.replace

    def move(draft, target):
        moves.append(target.name)
        if fails(moves):
            raise error
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", move)


@pytest.mark.parametrize("step", range(1, 6))
def test_a_run_killed_at_any_write_loses_nothing(school, rows, monkeypatch, step):
    school.type_mark("01", "Q4", 2)
    failing_at(monkeypatch, KeyboardInterrupt, lambda moves: len(moves) >= step)
    with pytest.raises(KeyboardInterrupt):
        school.mark(rows)
    monkeypatch.undo()
    assert school.cells("marks.xlsx")[1]["Total"] == 10
    assert school.mark() == {"01": 12, "02": 10}


def test_files_open_in_excel_hold_up_nothing_else(school, rows, monkeypatch):
    school.type_mark("01", "Q4", 2)
    failing_at(monkeypatch, PermissionError(13, "denied"), lambda moves: ".xlsx" in moves[-1])
    with pytest.raises(UserError, match=r"marks\.xlsx, review\.xlsx .* close"):
        school.mark()
    assert "12 out of 12" in school.text("slips.txt")
    monkeypatch.undo()
    school.type_mark("01", "Q4", None)
    assert school.mark()["01"] == 10


def test_clearing_a_cell_in_a_sheet_that_stayed_open_hands_the_part_back(school, rows):
    path = school.results / "review.xlsx"
    still_open = openpyxl.load_workbook(path)
    for typed, total in ((2, 12), (None, 10), (2, 12)):
        still_open.active["H2"] = typed
        still_open.save(path)
        assert school.mark()["01"] == total


@pytest.mark.parametrize("name", ["review-old.xlsx", "review (1).xlsx", "review.xlsx"])
@pytest.mark.parametrize("typed_in", [False, True])
def test_a_backup_of_the_sheet_changes_nothing(school, rows, name, typed_in):
    backup = (school.results / "review.xlsx").read_bytes()
    school.type_mark("01", "Q4", 2)
    if typed_in:
        backup = (school.results / "review.xlsx").read_bytes()
    school.mark()
    school.type_mark("01", "Q4", 1)
    school.mark()
    (school.results / name).write_bytes(backup)
    assert school.mark()["01"] == 11


def test_a_copy_of_the_sheet_is_read_when_it_is_named(school, rows):
    school.type_mark("01", "Q4", 2, save_as="review2.xlsx")
    assert school.mark()["01"] == 10
    assert "review2.xlsx was not read" in school.run.remarks[0]
    assert school.mark(school.results / "review2.xlsx")["01"] == 12


@pytest.mark.parametrize("where", ["worksheet", "column", "cell"])
def test_what_else_the_teacher_adds_to_the_sheet_is_kept(school, rows, where):
    school.type_mark("01", "Q4", 1)
    school.mark()
    assert not list(school.results.glob("*edited*"))
    book = openpyxl.load_workbook(school.results / "review.xlsx")
    sheet = book.create_sheet("Mine") if where == "worksheet" else book.active
    sheet[{"worksheet": "A1", "column": "N2", "cell": "K2"}[where]] = "Ask Dev"
    book.save(school.results / "review.xlsx")
    school.mark()
    kept = openpyxl.load_workbook(school.results / "old-reviews/review-2.xlsx")
    assert any("Ask Dev" in row for sheet in kept for row in sheet.values)


def test_the_sheet_of_another_paper_is_refused(school, rows, tmp_path):
    other = School(tmp_path / "other", quiz((), 2))
    other.mark([other.row("1", "A")])
    school.type_mark("01", "Q4", 2)
    with pytest.raises(UserError, match="another paper"):
        other.mark(school.results / "review.xlsx")
