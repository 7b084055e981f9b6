"""A gradebook in format 2 must always open with its marks. Never write this one anew."""

import shutil
from pathlib import Path

from eigenpaper.classroom import marking
from eigenpaper.gradebook import verdicts

HERE = Path(__file__).parent


def test_a_stored_gradebook_gives_its_marks_without_the_grader(tmp_path, monkeypatch):
    """It holds answers, hand marks, a typed mark, an assignment, an undo and a regrade."""
    folder = shutil.copytree(HERE / "format_2", tmp_path / "quiz")
    shutil.copytree(HERE / "format_1" / "teacher", folder / "teacher")
    monkeypatch.delattr(verdicts, "mark_question")
    totals = {r.student.roll: r.total for r in marking.load(folder).classwork().results}
    assert totals == {"01": 11.5, "02": 7, "03": 10, "10": 6}
