import json

from click.testing import CliRunner

from eigenpaper.cli import main
from tests.classroom.marking.school import School, quiz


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
