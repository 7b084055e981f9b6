import pytest

import eigenpaper
from eigenpaper.paper import read_paper


def test_make_and_mark_take_the_options_of_the_command_line(tmp_path):
    (tmp_path / "class.csv").write_text("Roll,Name\n1,Asha\n2,Bala\n", encoding="utf-8")
    (tmp_path / "marks.csv").write_text("Roll,Total\n2,7\n", encoding="utf-8")
    folder = eigenpaper.make(
        "homework",
        out=str(tmp_path / "week"),
        roster=tmp_path / "class.csv",
        format="txt, HTML",
        class_="XII-B",
    )
    assert read_paper(folder).header.grade == "XII-B"
    assert {path.suffix for path in (folder / "students").iterdir()} == {".txt", ".html"}
    run = eigenpaper.mark(folder, tmp_path / "marks.csv", marks=True, format=["txt"])
    assert [(change.roll, change.after) for change in run.changes] == [("2", 7)]
    assert run.to_dict()["absent"] == ["1"]
    assert eigenpaper.mark(folder, undo=True, format="txt").to_dict()["students"] == []
    with pytest.raises(eigenpaper.UserError, match="no format"):
        eigenpaper.mark(folder, format="pptx")
