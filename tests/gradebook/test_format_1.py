"""A folder in format 1 must always be marked as it was. Never write this one anew."""

import json
import shutil
from pathlib import Path

from eigenpaper.classroom import marking
from eigenpaper.classroom.printing import reprint
from eigenpaper.gradebook.format_1 import migrated
from eigenpaper.pca import kind_of
from tests.school import AS_TEXT

STORED = Path(__file__).with_name("format_1")


def test_a_stored_folder_gives_its_stored_marks(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "quiz")
    expected = json.loads((folder / "marks.json").read_bytes())
    for responses in ([], [folder / "responses.csv"]):
        found = marking.mark(folder, responses, edition=AS_TEXT).work.to_dict()
        assert json.loads(json.dumps(found)) == expected
    assert [student["total"] for student in expected["students"]] == [11.5, 7]


def test_a_stored_folder_prints_again(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "quiz")
    reprint(folder, ["txt"])
    question = json.loads((folder / "teacher/paper.json").read_bytes())["sets"][0]["questions"][1]
    printed = (folder / "teacher/solution-set-A.txt").read_text(encoding="utf-8")
    assert " + ".join(str(row[0]) for row in question["givens"]["data"]) in printed


def test_every_quantity_that_a_stored_paper_may_name_still_has_its_step():
    names = (STORED / "quantities.txt").read_text(encoding="utf-8").split()
    assert [name for name in names if not kind_of(name)] == []


def test_the_first_run_keeps_the_old_files_and_lists_the_totals_that_differ(tmp_path):
    """Release 0.2 wrote these results. Its second file, with one cell, had erased roll 1's answers,
    and its review sheet holds a mark that was typed after the last run."""
    folder = shutil.copytree(STORED.with_name("format_1_later"), tmp_path / "quiz")
    shutil.copytree(STORED / "teacher", folder / "teacher")
    results = folder / "results"
    old = {path.name: path.read_bytes() for path in results.iterdir()}
    run = marking.mark(folder)
    assert [result.total for result in run.work.results] == [10, 10]
    assert run.remarks[1] == "These totals differ from the old register:"
    assert run.remarks[2:] == ["01 Asha Rao: from 1 to 10."]
    assert "No total has changed." not in run.messages
    assert "अंक" in (results / "slips.txt").read_text(encoding="utf-8")
    assert (results / "record.json").read_bytes() == old.pop("record.json")
    assert {path.name: path.read_bytes() for path in (results / "format-1").iterdir()} == old
    again = marking.mark(folder)
    assert (again.remarks, again.changes) == ([], [])


def test_a_mark_given_to_a_student_whose_roll_is_an_email_stays_theirs(tmp_path):
    row = {"file": "r.csv", "row": 2, "roll": "a.rao07@x.in", "set": "A", "answers": {"Q1": "a"}}
    ruling = {"value": "1", "set": "A", "answer": "a"}
    record = {"format": 1, "scripts": [row], "rulings": {"a r a o 7 x i n": {"Q1": ruling}}}
    (tmp_path / "results").mkdir()
    (tmp_path / "results" / "record.json").write_text(json.dumps(record), encoding="utf-8")
    [_, mark], _ = migrated(tmp_path)
    assert mark.roll == "a.rao07@x.in"
