import subprocess
import sys

import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from pypdf import PdfReader

from eigenpaper.classroom.answer_sheets import print_answer_sheets
from eigenpaper.classroom.making import Order, draw
from eigenpaper.cli import main
from eigenpaper.documents.answer_sheets.planning import key_of_fields, plan_sheets
from eigenpaper.gradebook.plan_file import plan_file
from eigenpaper.paper import Student
from eigenpaper.sheet_plan import MARK
from tests.school import QUIZ, quiz


def pages(path):
    return [page.extract_text() for page in PdfReader(path).pages]


def test_each_sheet_names_its_student_and_holds_no_answer(school):
    blank = pages(school.folder / "students" / "answer-sheets.pdf")
    key = pages(school.folder / "teacher" / "answer-sheets-key.pdf")
    assert len(blank) == len(key) == 4
    assert "Asha Rao" in blank[0] and "=Chitra" in blank[2]
    # Every student has other numbers, yet only the header differs.
    assert len(school.plan.layouts) == 1
    assert (
        blank[0].replace("Asha Rao", "Dev").replace("01", "10").replace("Set A", "Set D")
        == blank[3]
    )
    written = "".join(text for id, text in school.key().items() if id.startswith("Q2(a)"))
    assert written.replace("-", "−") in "".join(key[0].split())


def test_without_a_roster_one_sheet_serves_every_set(no_roster):
    (sheet,) = pages(no_roster.folder / "students" / "answer-sheets.pdf")
    assert "Roll no.: tens" in sheet and "The set on your question paper" in sheet
    assert len(pages(no_roster.folder / "teacher" / "answer-sheets-key.pdf")) == 2


def test_a_large_class_gets_numbered_files(tmp_path):
    students = tuple(Student(roll=str(roll), set="A") for roll in range(41))
    print_answer_sheets(replace(quiz(), students=students), tmp_path, "en")
    counts = {path.name: len(PdfReader(path).pages) for path in tmp_path.glob("students/*")}
    assert counts == {"answer-sheets-01.pdf": 40, "answer-sheets-02.pdf": 1}


def test_an_earlier_paper_gets_sheets_in_any_language_from_one_plan(tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(main, [*map(str, arguments), "--format", "txt"])
        assert result.exit_code == 0, result.output

    run("make", QUIZ, "--out", tmp_path / "old")
    assert not plan_file(tmp_path / "old").exists()
    run("print", tmp_path / "old", "--answer-sheets")
    stored = plan_file(tmp_path / "old").read_bytes()
    run("print", tmp_path / "old", "--answer-sheets", "--lang", "hi")
    assert plan_file(tmp_path / "old").read_bytes() == stored
    assert "उत्तर" in pages(tmp_path / "old" / "students" / "answer-sheets-hi.pdf")[0]


@pytest.mark.parametrize("seed", range(4))
def test_a_unit_test_fits_one_sheet_and_its_key_fits_the_boxes(seed):
    paper = draw(Order(blueprint="unit-test", seed=seed))
    (layout,) = plan_sheets(paper).layouts
    assert len(layout.pages) <= 2
    key = key_of_fields(paper.sets[0], layout)
    for page in layout.pages:
        assert all(len(key[box.id]) <= box.cells for box in page.boxes)
        assert all(f.x + f.width <= 192 and f.y + f.height <= 281 for f in page.fields)


def with_matrix(matrix):
    set_ = quiz().sets[0]
    question = next(question for question in set_.questions if question.id == "quiz-roots")
    changed = replace(question, givens={"covariance": matrix})
    return replace(
        quiz(), students=(), sets=(replace(set_, questions=(set_.questions[1], changed)),)
    )


def test_a_long_answer_widens_every_box_and_a_vast_one_is_the_teachers():
    def page(matrix):
        return plan_sheets(with_matrix(matrix)).layouts[0].pages[0]

    usual, wide = page([[5, 4], [4, 5]]), page([[5_000_000, 0], [0, 5]])
    assert {b.cells - a.cells for a, b in zip(usual.boxes, wide.boxes, strict=True)} == {2}
    assert page([[5 * 10**14, 0], [0, 5]]).bubbles[-1].id == f"Q3A {MARK}"


def test_without_the_extra_sheets_print_and_marking_says_what_to_install(tmp_path):
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["cv2", "PIL", "pypdfium2", "rapidocr", "zxingcpp"]))
from eigenpaper.cli import main
main(["make", {str(QUIZ)!r}, "--format", "txt"], standalone_mode=False)
main(["print", "papers", "--answer-sheets", "--format", "txt"], standalone_mode=False)
main(["mark", "papers", "papers/teacher/answer-sheets-key.pdf"])
"""
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert 'pip install ".[scan]"' in run.stderr and "Traceback" not in run.stderr
