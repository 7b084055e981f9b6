"""A folder in format 1 must always be marked as it was. Never write this one anew."""

import json
import shutil
from pathlib import Path

from eigenpaper.classroom import marking
from eigenpaper.classroom.printing import reprint
from eigenpaper.pca import kind_of
from tests.school import AS_TEXT

STORED = Path(__file__).with_name("format_1")


def test_a_stored_folder_gives_its_stored_marks(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "quiz")
    expected = json.loads((folder / "marks.json").read_bytes())
    for responses in (None, folder / "responses.csv"):
        found = marking.mark(folder, responses, printing=AS_TEXT).work.to_dict()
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
