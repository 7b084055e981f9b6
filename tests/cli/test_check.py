import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from eigenpaper.cli import main

CHECK = ["check", "--matrix", "5 4; 4 5"]


def test_each_part_shows_its_reading_verdict_and_feedback():
    output = CliRunner().invoke(main, [*CHECK, "eigenvalues=λ=9,1", "pc1=(1,1)"]).output
    assert "eigenvalues: correct\n  read as 9, 1\n" in output
    assert "pc1: partial" in output
    assert "Divide it by its length" in output


def test_a_file_is_checked_by_the_columns_that_it_names(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text("Roll,Maths,Physics\n1,4,11\n2,8,4\n3,13,5\n4,7,14\n", encoding="utf-8")
    result = CliRunner().invoke(main, ["check", "--data", str(path), "means=Physics 8.5, Maths 8"])
    assert result.output.startswith("Columns used: Maths, Physics.")
    assert "means: correct" in result.output


def test_hindi_alone_or_with_english():
    def lines(lang):
        arguments = [*CHECK, "--lang", lang, "eigenvalues=आइगेन मान ९ और १ हैं।"]
        return [line.strip() for line in CliRunner().invoke(main, arguments).output.splitlines()]

    hindi = ["ऐसे पढ़ा गया: 9, 1", "सही।"]
    assert lines("hi") == ["eigenvalues: सही", *hindi]
    assert lines("both") == ["eigenvalues: सही / correct", *hindi, "read as 9, 1", "Correct."]


def test_json():
    verdicts = json.loads(CliRunner().invoke(main, [*CHECK, "--json", "eigenvalues=5,5"]).output)
    assert verdicts["eigenvalues"]["status"] == "wrong"
    assert verdicts["eigenvalues"]["mistakes"] == ["dropped-bc"]


@pytest.mark.parametrize("answers", [["9,1"], ["pc3=1"], ["means=1"], ["pc1=1", "pc1=2"]])
def test_a_bad_part_gets_one_sentence(answers):
    result = CliRunner().invoke(main, [*CHECK, *answers])
    assert result.exit_code == 1
    assert result.output.startswith("Error: ")
    assert result.output.count("\n") == 1


def test_checking_loads_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "eigenpaper", *CHECK, "eigenvalues=9,2"]
    imports = subprocess.run(command, capture_output=True, check=True).stderr.decode()
    assert "numpy" in imports
    assert not [name for name in ("sympy", "jinja2", "calamine", "typst") if name in imports]
