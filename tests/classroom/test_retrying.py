import re

import msgspec
import pytest

from eigenpaper.classroom import marking
from eigenpaper.classroom.making import Order, draw
from eigenpaper.classroom.printing import reprint
from eigenpaper.classroom.retrying import retry
from eigenpaper.errors import UserError
from eigenpaper.paper import Paper
from tests.school import AS_TEXT, QUIZ, ROSTER, School, quiz


@pytest.fixture
def school(tmp_path):
    school = School(tmp_path / "quiz", quiz())
    school.mark(
        [
            school.row("1"),
            school.row("2", changes={"Q2(c)": "", "Q1": ""}),
            school.row("3", changes={"Q3A": "", "Q3B": "λ² = 1000", "Q2(d)": "05-Mar"}),
        ]
    )
    return school


def labels(paper):
    return [[part.label for _, part in set_.parts()] for set_ in paper.sets]


def test_each_student_gets_what_they_lost_with_fresh_numbers_and_it_can_be_marked(school, tmp_path):
    out = tmp_path / "again"
    made = retry(school.folder, out, blueprint=QUIZ, formats=["txt"], seed=1)
    assert [student.roll for student in made.paper.students] == ["02", "03"]
    assert made.remarks == [
        "No paper, as they lost nothing so far, but wait for review: 01 Asha Rao.",
        "No paper, as they were absent: 10 Dev.",
        "Not counted as lost: 4 still waiting for review.",
    ]
    # PC1 needs the covariance matrix. What waits for review is not lost.
    assert labels(made.paper) == [["Q1", "Q2(a)", "Q2(c)"], ["Q3B"]]
    assert made.paper.sets[0].questions[1].givens != school.paper.sets[1].questions[1].givens
    results = marking.mark(out, [out / "teacher" / "key.xlsx"], edition=AS_TEXT).work.results
    assert [(r.total, r.set.marks, r.to_review) for r in results] == [(5, 5, 0), (2, 2, 0)]


def test_a_trial_of_the_key_does_not_stand_in_for_the_class(school, tmp_path):
    school.mark(school.sheet("key.xlsx"))
    made = retry(school.folder, tmp_path / "again", blueprint=QUIZ, formats=["txt"])
    assert [student.roll for student in made.paper.students] == ["02", "03"]


def test_a_short_paper_keeps_the_costliest_question(school, tmp_path):
    made = retry(school.folder, tmp_path / "again", blueprint=QUIZ, most_marks=1, formats=["txt"])
    assert labels(made.paper)[0] == ["Q2(a)", "Q2(c)"]
    assert "Only their costliest questions, to fit a 1-mark paper: 02 बाला." in made.remarks


def test_a_part_that_another_speaks_of_is_kept(tmp_path):
    blueprint = tmp_path / "hence.toml"
    wording = '"explained", marks = 1, text = "Hence find the share."'
    text = QUIZ.read_text(encoding="utf-8").replace('"explained", marks = 1', wording)
    blueprint.write_text(text, encoding="utf-8")
    school = School(tmp_path / "quiz", draw(Order(blueprint=str(blueprint), roster=ROSTER, seed=1)))
    school.mark([school.row("1", changes={"Q2(d)": ""})])
    made = retry(school.folder, tmp_path / "again", blueprint=blueprint, formats=["txt"])
    assert labels(made.paper) == [["Q2(a)", "Q2(b)", "Q2(c)", "Q2(d)"]]


def test_a_paper_that_does_not_say_what_rests_on_what_keeps_the_earlier_parts(tmp_path):
    stored = re.sub(rb',"rests_on":\[.*?\]', b"", quiz().to_json())
    school = School(tmp_path / "quiz", msgspec.json.decode(stored, type=Paper))
    school.mark([school.row("1", changes={"Q2(c)": ""})])
    made = retry(school.folder, tmp_path / "again", blueprint=QUIZ, formats=["txt"])
    assert labels(made.paper) == [["Q2(a)", "Q2(b)", "Q2(c)"]]


def test_it_says_what_it_needs(school, tmp_path):
    with pytest.raises(UserError, match=r"quiz-choice.*--bank"):
        retry(school.folder, tmp_path / "again")
    with pytest.raises(UserError, match="eigenpaper mark"):
        retry(School(tmp_path / "unmarked", quiz()).folder, tmp_path / "again")
    assert not (tmp_path / "again").exists()


def test_a_retry_keeps_the_format_of_its_paper(school, tmp_path):
    reprint(school.folder, ["html"])
    retry(school.folder, tmp_path / "again", blueprint=QUIZ)
    assert {path.suffix for path in (tmp_path / "again" / "students").iterdir()} == {".html"}


def test_shared_sets_give_everyone_something_that_they_lost(tmp_path):
    school = School(tmp_path / "quiz", quiz())
    lost = {"1": "Q1", "2": "Q3A", "3": "Q3A", "10": "Q2(a)"}
    school.mark([school.row(roll, changes={label: ""}) for roll, label in lost.items()])
    wishes = {"blueprint": QUIZ, "formats": ["txt"], "shared_sets": 2, "most_marks": 2}
    paper = retry(school.folder, tmp_path / "again", **wishes).paper
    asked = dict(zip((set_.name for set_ in paper.sets), labels(paper), strict=True))
    assert len(asked) == 2
    for student, label in zip(paper.students, lost.values(), strict=True):
        assert label in asked[student.set]


def test_marks_given_by_hand_decide_a_retry(tmp_path):
    school = School(tmp_path / "quiz", quiz())
    rows = [
        {"Roll": "1", "Q1": 1, "Q2": 7, "Q3": 2, "Q4": 2},
        {"Roll": "2", "Q1": 0, "Q2": 4, "Q3": 2, "Q4": 2},
    ]
    school.mark(rows, marks=True)
    made = retry(school.folder, tmp_path / "again", blueprint=QUIZ, formats=["txt"])
    assert labels(made.paper) == [["Q1", "Q2(a)", "Q2(b)", "Q2(c)", "Q2(d)"]]
