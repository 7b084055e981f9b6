import random

import pytest

from eigenpaper.generator.papers import draw_question
from eigenpaper.notation.blocks import as_text
from eigenpaper.paper import key_text
from eigenpaper.pca import FLOATING
from eigenpaper.practice.attempt import Attempt, Progress
from eigenpaper.practice.own_problem import OwnProblem
from eigenpaper.question_bank import load_bank


@pytest.fixture(scope="module")
def question():
    return draw_question(load_bank(), "pca-from-table", random.Random(1))


def test_every_question_can_be_finished_a_part_at_a_time():
    rng = random.Random(1)
    for id in load_bank().questions:
        question, progress = draw_question(load_bank(), id, rng), Progress()
        for count, part in enumerate(question.parts, 1):
            attempt = Attempt(question, progress)
            step = attempt.steps[-1]
            assert (len(attempt.steps), attempt.finished, step.working) == (count, False, ()), id
            hinted = Attempt(question, progress.hinting(part.label)).steps[-1]
            assert len(hinted.hints) == step.hints_left, id
            if part.written:
                progress = progress.showing(part.label)
            else:
                progress = progress.answering({part.label: key_text(part)})
        assert Attempt(question, progress).finished, id


def test_a_wrong_answer_holds_the_next_part_back_until_it_is_shown(question):
    label = question.parts[0].label
    progress = Progress().answering({label: "0"})
    [step] = Attempt(question, progress).steps
    assert (step.verdict.status, step.working) == ("wrong", ())
    first, second = Attempt(question, progress.showing(label)).steps
    assert first.working
    assert not second.working


def test_hints_come_one_at_a_time_and_run_out(question):
    progress, seen = Progress(), []
    for _ in range(4):
        progress = progress.hinting(question.parts[0].label)
        [step] = Attempt(question, progress).steps
        seen.append((len(step.hints), step.hints_left))
    assert seen == [(1, True), (2, True), (3, False), (3, False)]


def test_a_slip_in_an_own_problem_is_charged_once():
    answers = {"covariance": "[20/3, 16/3; 16/3, 20/3]", "eigenvalues": "12, 4/3"}
    attempt = OwnProblem("68 68\n66 64\n64 66\n62 62").attempt(Progress(answers), "en")
    judged = {step.label: step.verdict.status for step in attempt.steps if step.verdict}
    assert judged == {"covariance": "wrong", "eigenvalues": "carried"}


def test_help_takes_the_students_sign_and_either_sign_that_was_shown_is_accepted(question):
    labels = {part.ask: part.label for part in question.parts}
    chain = question.chain(FLOATING)
    progress = Progress().answering({labels["pc1"]: str(-chain["pc1"])})

    def scores(progress):
        steps = Attempt(question, progress, in_order=False).steps
        return next(step for step in steps if step.label == labels["scores"])

    keys_sign = {labels["scores"]: str(chain["scores"].round(4))}
    assert not scores(progress.answering(keys_sign)).verdict.full
    assert scores(progress.showing(labels["pc1"]).answering(keys_sign)).verdict.full
    shown = as_text(scores(progress.showing(labels["scores"])).working[-1].spans)
    assert shown != as_text(scores(Progress().showing(labels["scores"])).working[-1].spans)
    assert scores(progress.answering({labels["scores"]: shown})).verdict.full


@pytest.mark.parametrize(
    ("scores", "is_right"),
    [("3√2, 0, 0, -3√2", True), ("-3√2, 0, 0, 3√2", True), ("3√2, 0, 0, 3√2", False)],
)
def test_an_own_problem_accepts_the_students_sign_and_that_of_its_working(scores, is_right):
    answers = {"pc1": "(-1, -1)/√2", "scores": scores}
    attempt = OwnProblem("68 68\n66 64\n64 66\n62 62").attempt(Progress(answers), "en")
    assert next(step for step in attempt.steps if step.label == "scores").verdict.full == is_right
