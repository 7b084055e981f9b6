import json

from click.testing import CliRunner
from pypdf import PdfReader

from eigenpaper import Problem, solve
from eigenpaper.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["solve", *map(str, arguments)])


def test_json_is_the_solutions_dictionary_even_beside_a_file(tmp_path):
    result = run("--matrix", "5 4; 4 5", "--json", "--out", tmp_path / "a.html")
    assert json.loads(result.stdout) == solve(Problem(matrix=[[5, 4], [4, 5]])).to_dict()
    assert "<math" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_the_working_names_the_columns_and_the_divisor():
    shown = " ".join(run("--data", "iris", "--divisor", "n-1").stdout.split())
    for expected in ("Columns used: Sepal length", "divided by n − 1", "92.46%", "5.31%"):
        assert expected in shown


def test_a_threshold_is_a_percentage_or_a_share():
    results = (run("--data", "iris", "--json", "--threshold", given) for given in (95, 0.95))
    assert [json.loads(result.stdout)["k"]["threshold"] for result in results] == [2, 2]


def test_the_table_is_never_overwritten(tmp_path):
    table = tmp_path / "marks.txt"
    table.write_text("1,2\n3,5\n")
    result = run("--data", table, "--out", table)
    assert (result.exit_code, table.read_text()) == (1, "1,2\n3,5\n")


def test_bad_input_gets_one_sentence():
    result = run("--data", "1,2; 3,")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == "Error: Row 2, column 2 is empty; fill it in, or delete the row.\n"


def test_the_working_can_be_bilingual_and_its_pages_are_numbered(tmp_path):
    run("--matrix", "5 4; 4 5", "--lang", "both", "--out", tmp_path / "a.pdf")
    pages = PdfReader(tmp_path / "a.pdf").pages
    assert f"Page 1 of {len(pages)}" in pages[0].extract_text()
    assert "आइगेन मान / Eigenvalues" in run("--matrix", "5 4; 4 5", "--lang", "both").stdout
