"""Saying which column is which, and output as Windows needs it."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from eigenpaper import make, mark
from eigenpaper.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_make_asks_for_the_column_and_then_shows_what_it_read(tmp_path):
    (roster := tmp_path / "class.csv").write_bytes(b"Name,Library,Exam\nAsha,L1,2101\nDev,L2,2107")
    order = ("make", "homework", "--format=txt", "--roster", roster, "--out", tmp_path / "p")
    assert "--column roll=C" in run(*order).output
    assert "names no column" in run(*order, "--column", "roll").output
    assert "2 students, from 2101 Asha to 2107 Dev" in run(*order, "--column", "roll=C").output
    folder = make("homework", roster=roster, column={"roll": "B"}, out=tmp_path / "q", format="txt")
    assert (folder / "students" / "roll-L1-Asha.txt").exists()


def test_mark_takes_the_teachers_columns(school):
    row = school.row("1")
    row["Token"], row["First"] = row.pop("Roll"), row.pop("Q1")
    order = ("mark", school.folder, school.save([row]), "--format=txt", "--json")
    assert "--column roll=B" in run(*order).output
    marked = run(*order, "--column", "roll=Token", "--column", "Q1=First")
    assert json.loads(marked.stdout)["students"][0]["total"] == 10


def test_a_sheet_of_marks_takes_them_too(school):
    sheet = school.save([{"Token": "1", "Got": "7"}])
    column = {"roll": "Token", "total": "Got"}
    marked = mark(school.folder, sheet, marks=True, column=column, format="txt")
    assert marked.to_dict()["students"][0]["total"] == 7


@pytest.mark.parametrize("as_json", [False, True])
def test_redirected_output_on_windows(as_json):
    program = (
        "import sys, types, eigenpaper.cli as cli;"
        "cli.sys = types.SimpleNamespace(**vars(sys) | {'platform': 'win32'}); cli.main()"
    )
    order = ["solve", "--data", "गणित,b; 1,5; 3,2; 4,9", *["--json"] * as_json]
    output = subprocess.check_output([sys.executable, "-c", program, *order])
    if as_json:
        assert json.loads(output.decode("ascii"))["variables"] == ["गणित", "b"]
    else:
        assert output.startswith(b"\xef\xbb\xbf")
        assert "λ" in output.decode("utf-8")
