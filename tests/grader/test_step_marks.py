import random

import numpy as np
import pytest
from msgspec.structs import replace

from eigenpaper.classroom.making import Order, draw
from eigenpaper.classroom.retrying import retry
from eigenpaper.generator.papers import draw_question
from eigenpaper.generator.working import solve_question
from eigenpaper.grader import mark_question
from eigenpaper.notation.build import halves
from eigenpaper.paper import Part, Question, key_of
from eigenpaper.pca import FLOATING
from eigenpaper.pca.scheme import marks_by_line, steps_to
from eigenpaper.question_bank import load_bank
from eigenpaper.wording.words import Words
from tests.school import ROSTER, School

# Means 62, 55; C = [14 6; 6 9]; λ = 18, 5; PC1 along (3, 2).
TABLE = {"data": [[56, 52], [62, 54], [62, 55], [64, 60], [66, 54]], "divide_by": "n-1"}
BLUEPRINT = (
    'title = "T"\nstep_marks = {}\n[[section]]\nquestions = [{{ ids = ["pca-from-table"] }}]'
)


def asking(**marks):
    parts = tuple(Part(label=a, letter=a, ask=a, marks=m, key={}) for a, m in marks.items())
    facts = {"id": "q", "number": 1, "topic": "", "level": "", "kind": "", "text": {}}
    return Question(**facts, givens=TABLE, parts=parts)


@pytest.mark.parametrize(
    ("ask", "out_of", "text", "marks", "step"),
    [
        ("covariance", 2, "14 7; 7 9", 1.5, "entries of the covariance matrix"),
        ("covariance", 2, "11.2 4.8; 4.8 7.2", 1.5, "entries of the covariance matrix"),
        ("eigenvalues", 3, "14.4, 4", 2.5, "entries of the covariance matrix"),
        ("eigenvalues", 3, "-18, -5", 2.5, "solving for the eigenvalues"),
        ("pc1", 4, "(2, 3)/√13", 3.5, "solving for the eigenvector"),
        ("covariance", 0.5, "14 7; 7 9", 0, ""),
        ("covariance", 2, "3 7; 7 30", 0, ""),
    ],
)
def test_a_slip_costs_its_step(ask, out_of, text, marks, step):
    verdict = mark_question(asking(**{ask: out_of}), {ask: text})[ask]
    assert (verdict.status, verdict.marks(out_of)) == ("wrong", marks)
    assert ("Marks were lost" in verdict.feedback) == bool(step)
    assert step in verdict.feedback


@pytest.mark.parametrize(
    ("ask", "text"),
    [
        ("covariance", "14 0; 0 9"),
        ("covariance", "14 6; 7 9"),
        ("charpoly", "x² - 23x"),
        ("eigenvalues", "14, 9"),
        ("eigenvalues", "18, 0"),
        ("eigenvector1", "(3, 0)"),
        ("eigenvector1", "(3, 3)"),
    ],
)
def test_an_answer_that_shows_no_work_earns_nothing_and_is_reviewed(ask, text):
    verdict = mark_question(asking(**{ask: 3}), {ask: text})[ask]
    assert (verdict.status, verdict.marks(3), verdict.review) == ("wrong", 0, True)


def test_steps_that_a_mistake_does_without_earn_nothing():
    question = asking(covariance=1, explained=3)
    verdict = mark_question(question, {"explained": "14/23"})["explained"]
    assert (verdict.mistakes, verdict.marks(3)) == (("column-share",), 0)


def test_the_printed_scheme_has_the_marks_that_the_grader_uses():
    for id in load_bank().questions:
        question = draw_question(load_bank(), id, random.Random(1))
        printed = solve_question(question, Words())
        chain = question.chain(FLOATING)
        for part in (part for part in question.parts if part.ask):
            steps = steps_to(chain, [part.ask], question.shown_before(chain)[part.label])
            lines = marks_by_line(steps or [part.ask], part.marks).values()
            assert [item.marks for item in printed[part.label]] == [
                halves(m) for m in lines if m
            ], id


@pytest.mark.parametrize("switch", ["true", "false"])
def test_step_marks_reach_the_slips_unless_the_blueprint_turns_them_off(tmp_path, switch):
    (blueprint := tmp_path / "one.toml").write_text(BLUEPRINT.format(switch), encoding="utf-8")
    paper = draw(Order(blueprint=str(blueprint), roster=ROSTER[:1], seed=1))
    (question,) = paper.sets[0].questions
    part = next(part for part in question.parts if part.ask == "covariance")
    slipped = question.chain(FLOATING)["covariance"] + np.diag([1, 0])
    row = {"Roll": "01", **key_of(paper.sets[0]), part.label: str(slipped.tolist())}
    school = School(tmp_path / "paper", paper)
    lost = paper.sets[0].marks - school.mark([row])["01"]
    assert lost == (0.5 if switch == "true" else part.marks)
    assert ("Marks were lost for" in school.text("slips.txt")) == (switch == "true")
    again = retry(school.folder, tmp_path / "again", formats=["txt"], seed=1).paper
    assert again.sets[0].questions[0].step_marks == (switch == "true")


def test_a_guess_that_is_not_right_is_shown_for_review(school):
    school.mark([school.row("01", changes={"Q2(a)": "I got 11 12 and 12 13"})])
    assert school.students["01"]["parts"]["Q2(a)"]["status"] == "unreadable"
    assert "[11, 12; 12, 13]" in str(school.listed()["01", "Q2(a)"])


def test_a_wrong_length_keeps_half_without_step_marks():
    question = replace(asking(pc1=4), step_marks=False)
    assert mark_question(question, {"pc1": "(3, 2)"})["pc1"].marks(4) == 2


def test_the_product_of_the_diagonal_earns_nothing_for_a_determinant():
    question = draw_question(load_bank(), "determinant-3", random.Random(0))
    product = question.chain(FLOATING)["covariance"].diagonal().prod()
    verdict = mark_question(question, {"Q1": f"{product:g}"})["Q1"]
    assert "diagonal-product" in verdict.mistakes
    assert verdict.slip.marks(2) == 0
