import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from eigenpaper.classroom import printing
from eigenpaper.cli import main
from eigenpaper.paper import read_paper


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def files(folder):
    paths = filter(Path.is_file, Path(folder).rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def refusal(*arguments):
    before = files("."), sorted(Path().rglob("*"))
    result = run(*arguments)
    assert result.exit_code == 1
    assert result.output.count("\n") == 1
    assert (files("."), sorted(Path().rglob("*"))) == before
    return result.output


def test_one_word_makes_a_worksheet_with_its_solution_and_key():
    assert run("make").exit_code == 0
    assert set(files("papers")) == {
        "students/set-A.pdf",
        "teacher/solution-set-A.pdf",
        "teacher/key.pdf",
        "teacher/paper.json",
        "teacher/answers.xlsx",
        "teacher/key.xlsx",
        "teacher/hand-marks.xlsx",
    }
    sheet = pages("papers/students/set-A.pdf")
    assert len(sheet) <= 2
    assert f"Printed pages: {len(sheet)}" in sheet[0]
    assert f"Maximum marks: {read_paper(Path('papers')).sets[0].marks:g}" in sheet[0]
    assert "you will see" in " ".join(pages("papers/teacher/key.pdf"))


def test_a_second_run_takes_the_next_free_folder():
    run("make", "--format", "html")
    first = files("papers")
    run("make", "--format", "html")
    assert files("papers") == first
    assert read_paper(Path("papers-2")).seed != read_paper(Path("papers")).seed


def test_a_seed_gives_the_same_files_in_any_process():
    for hashing in "12":
        command = [sys.executable, "-m", "eigenpaper", "make", "--seed=5", "--sets=2"]
        environment = {**os.environ, "PYTHONHASHSEED": hashing}
        subprocess.run([*command, "--out", hashing], env=environment, check=True)
    assert files("1") == files("2")


def test_a_seed_gives_the_same_files_on_any_number_of_cores(monkeypatch):
    for threads in (1, 3):
        monkeypatch.setattr(printing, "TYPESETTERS", threads)
        monkeypatch.setattr(printing, "MOST_WAITING", threads)
        run("make", "drill", "--sets=4", "--seed=5", "--format=pdf,html", f"--out={threads}")
    assert len(files("1")) == 24
    assert files("1") == files("3")


def test_a_print_file_holds_the_very_pages_of_each_paper():
    run("make", "unit-test", "--sets=2")
    printed = [page for page in pages("papers/students/print.pdf") if page]
    assert printed == pages("papers/students/set-A.pdf") + pages("papers/students/set-B.pdf")


def test_printing_again_needs_only_the_record():
    run("make", "drill", "--out", "p", "--format", "pdf,html", "--seed", "1")
    made = files("p")
    for name in made.keys() - {"teacher/paper.json"}:
        Path("p", name).unlink()
    record = json.loads(made["teacher/paper.json"])
    Path("p/teacher/paper.json").write_text(json.dumps({**record, "seed": 2}), encoding="utf-8")
    assert run("print", "p", "--format", "pdf,html").exit_code == 0
    assert {**files("p"), "teacher/paper.json": made["teacher/paper.json"]} == made


def test_printing_again_does_not_touch_an_unchanged_file_which_may_be_open():
    run("make", "--out", "p", "--sets", "2")
    made = files("p")
    Path("p/students/set-B.pdf").unlink()
    for name in ("teacher/key.pdf", "students/print.pdf"):
        os.utime(Path("p", name), (0, 0))
    run("print", "p")
    assert files("p") == made
    assert Path("p/teacher/key.pdf").stat().st_mtime == 0
    assert Path("p/students/print.pdf").stat().st_mtime == 0


def test_printing_again_spares_what_the_teacher_edited():
    run("make", "--out", "p", "--format", "docx")
    edited = [Path("p/students/set-A.docx"), Path("p/teacher/answers.xlsx")]
    for path in edited:
        path.write_bytes(b"my own work")
    output = run("print", "p", "--format", "docx").output
    assert [path.read_bytes() for path in edited] == [b"my own work"] * 2
    assert output.count("Kept") == 1


def test_a_roster_gets_named_papers_that_each_start_a_sheet():
    names = ["../../Asha", "आशा राव", '#panic("x") <b>$1$', "../../asha"]
    rows = "".join(f"{roll}\t{name}\n" for roll, name in enumerate(names, 1))
    Path("class.tsv").write_text(f"Roll\tName\n{rows}", encoding="utf-8")
    assert run("make", "homework", "--roster", "class.tsv", "--sets", "3").exit_code == 0
    assert [student.set for student in read_paper(Path("papers")).students] == list("ABCA")
    assert set(files("papers/students")) == {
        "print.pdf",
        "roll-1-Asha.pdf",
        "roll-2-आशा-राव.pdf",
        "roll-3-panic-x-b-1.pdf",
        "roll-4-asha.pdf",
    }
    printed = pages("papers/students/print.pdf")
    starts = [index for index, page in enumerate(printed) if "Maximum marks" in page]
    assert [start % 2 for start in starts] == [0] * 4
    assert names[2] in printed[starts[2]]


def test_print_files_hold_forty_papers_at_most():
    run("make", "homework", "--sets", "41", "--format", "html")
    made = files("papers/students")
    assert [made[f"print-0{n}.html"].count(b"Maximum marks") for n in "12"] == [40, 1]


def test_answers_for_home_are_made_only_on_request_and_kept_apart():
    run("make", "--out", "p", "--format", "html")
    assert not any(b"<details" in content for content in files("p").values())
    handouts = files("p/students")
    run("print", "p", "--format", "html", "--practice")
    assert files("p/students") == handouts
    page = files("p/practice")["set-A.html"]
    assert b"<details" in page
    assert b" src=" not in page


def test_an_earlier_paper_is_never_overwritten():
    run("make", "--out", "p", "--format", "html")
    assert "already holds a paper" in refusal("make", "--out", "p")


def test_other_files_in_the_folder_are_left_alone():
    Path("notes.txt").write_text("mine")
    assert run("make", "--out", ".", "--format", "html").exit_code == 0
    assert sorted(path.name for path in Path().iterdir()) == ["notes.txt", "students", "teacher"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["make", "--out", "file"], "is a file"),
        (["make", "--out", "file/p"], "Cannot write"),
        (["make", "--format", "pdf,rtf"], '"rtf"'),
        (["make", "--lang", "xx"], '"xx"'),
        (["make", "--sets", "0"], "from 1 to"),
        (["make", "--sets", "1000000000"], "from 1 to"),
        (["make", "bord"], "bord"),
        (["make", "--roster", "nobody.csv"], "nobody.csv"),
        (["make", "--title", "Caf\udce9"], "UTF-8"),
        (["print", "nowhere"], "paper.json"),
    ],
)
def test_bad_input_gets_one_sentence_and_changes_nothing(arguments, cause):
    Path("file").write_text("mine")
    assert cause in refusal(*arguments)


def test_a_run_that_fails_midway_leaves_no_folder(monkeypatch):
    def full_disk(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setitem(printing.SHEETS, "key.xlsx", full_disk)
    assert "No space left" in refusal("make", "--out", "new/p", "--format", "html")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:500], "damaged"),
        (lambda text: text.replace('"sets"', '"lost"'), "damaged"),
        (lambda text: text.replace('"data"', '"lost"'), "damaged"),
        (lambda text: text.replace('"ask":"', '"ask":"un'), "damaged"),
        (lambda text: text.replace('"format":1', '"format":2'), "newer format"),
    ],
)
def test_a_record_that_cannot_be_trusted_is_refused(damage, cause):
    run("make", "--out", "p", "--format", "html")
    record = Path("p/teacher/paper.json")
    record.write_text(damage(record.read_text(encoding="utf-8")), encoding="utf-8")
    assert cause in refusal("print", "p")


def test_only_the_first_set_may_be_worked_and_print_adds_the_rest():
    run("make", "homework", "--sets=3", "--worked=first", "--format=txt")
    solutions = [f"teacher/solution-set-{name}.txt" for name in "ABC"]
    assert [name for name in files("papers") if "solution" in name] == solutions[:1]
    assert "Set C" in Path("papers/teacher/key.txt").read_text(encoding="utf-8-sig")
    run("print", "papers", "--format=txt")
    assert sorted(name for name in files("papers") if "solution" in name) == solutions
