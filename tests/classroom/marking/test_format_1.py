"""A folder in format 1 must always be marked as it was.

Until format 1 is released, `python -m tests.classroom.marking.test_format_1` writes it anew.
"""

import json
import shutil
from pathlib import Path

from eigenpaper.classroom import marking
from tests.classroom.marking.school import School, quiz

STORED = Path(__file__).with_name("format_1")


def test_a_stored_folder_gives_its_stored_marks(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "quiz")
    expected = json.loads((folder / "marks.json").read_bytes())
    for responses in (None, folder / "responses.csv"):
        found = marking.mark(folder, responses, formats=["txt"]).work.to_dict()
        assert json.loads(json.dumps(found)) == expected
    assert [student["total"] for student in expected["students"]] == [11.5, 7]


def write_anew():
    shutil.rmtree(STORED, ignore_errors=True)
    school = School(STORED, quiz())
    second = school.row("2", changes={"Q3A": "1000, 2000", "Q2(d)": "05-Mar"})
    stray = school.row("3", changes={"Roll": "99"})
    school.mark(
        [school.row("1", changes={"Q4": "To measure spread."}), school.row("2"), second, stray]
    )
    school.type_mark("01", "Q4", 1.5)
    school.mark()
    (STORED / "marks.json").write_text(json.dumps(school.found, indent=1) + "\n", encoding="utf-8")
    for path in school.results.glob("*.txt"):
        path.unlink()


if __name__ == "__main__":
    write_anew()
