import errno
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from eigenpaper.cli import main
from tests.school import School, quiz


def test_findings_are_no_error_and_only_json_is_on_standard_output(tmp_path):
    school = School(tmp_path, quiz())
    path = school.save([school.row("1"), school.row("1"), school.row("2", changes={"Roll": "9"})])
    result = CliRunner().invoke(
        main, ["mark", str(tmp_path), str(path), "--json", "--format", "txt"]
    )
    assert result.exit_code == 0
    found = json.loads(result.stdout)
    [student] = found["students"]
    shown = [student[key] for key in ("roll", "name", "set", "total", "out_of")]
    assert shown == ["01", "Asha Rao", "A", 10, 12]
    assert (student["parts"]["Q1"]["status"], student["parts"]["Q1"]["marks"]) == ("correct", 1)
    assert (found["absent"], found["duplicates"]) == (["02", "03", "10"], ["01"])
    assert found["unknown"] == ["9"]
    assert "not on the roster" in result.stderr


SLOW_DISK = """
import time
from eigenpaper import files
from eigenpaper.cli import main
save = files.save
files.save = lambda *file: time.sleep(0.3) or save(*file)
main()
"""


def test_two_runs_at_once_both_count(tmp_path):
    school = School(tmp_path, quiz())
    files = [school.save([school.row(roll)], f"{roll}.csv") for roll in "12"]
    command = [sys.executable, "-c", SLOW_DISK, "mark", "--format=txt", tmp_path]
    runs = [subprocess.Popen([*command, file]) for file in files]
    assert [run.wait() for run in runs] == [0, 0]
    assert [row["Total"] for row in school.cells("marks.xlsx")[:2]] == [10, 10]
    assert school.mark() == {"01": 10, "02": 10}


def invoke(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--format=txt"])


def test_a_run_says_what_it_changed_and_can_be_undone(school):
    first = invoke("mark", school.folder, school.save([school.row("1"), school.row("2")]))
    assert "New totals. 01 Asha Rao: 10; 02 बाला: 10." in first.output
    fix = school.save([{"Roll": "1", "Q3A": "1000, 2000"}], "fix.csv")
    assert "01 Asha Rao: from 10 to 8 (Q3A)." in invoke("mark", school.folder, fix).output
    assert "No total has changed." in invoke("mark", school.folder, fix).output
    assert "01 Asha Rao: from 8 to 10 (Q3A)." in invoke("mark", school.folder, "--undo").output
    assert "02 बाला: from 10 to absent." in invoke("mark", school.folder, "--undo").output
    assert "no import to undo" in invoke("mark", school.folder, "--undo").output


@pytest.mark.parametrize("where", ["tempfile.mkstemp", "os.fsync"])
def test_a_full_disk_gets_a_sentence_and_loses_no_mark(school, monkeypatch, where):
    def full(*_args, **_options):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = school.save([school.row("1")])
    monkeypatch.setattr(where, full)
    result = invoke("mark", school.folder, path)
    assert result.exit_code == 1
    assert "Every mark is saved" in result.output
    assert "No space left" in result.output
    assert school.totals() == {"01": 10}
