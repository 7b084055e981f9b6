import random

import pytest

from eigenpaper.generator.papers import draw_question
from eigenpaper.grader import echo, mark_question
from eigenpaper.paper import Option, Part, Question
from eigenpaper.question_bank import load_bank

CHAPTER = {"data": [[68, 68], [66, 64], [64, 66], [62, 62]], "divide_by": "n"}


def question(*parts, **fields):
    return Question(id="q", number=1, topic="", level="", kind="", text={}, parts=parts, **fields)


def asking(*quantities, givens=CHAPTER, **fields):
    parts = (Part(label=name, ask=name, marks=1, key={}) for name in quantities)
    return question(*parts, givens=givens, **fields)


def statuses(asked, **answers):
    return [verdict.status for verdict in mark_question(asked, answers).values()]


OPTIONS = (
    Option(text={"en": ("12",)}, mistake="other-divisor"),
    Option(text={"en": ("9",)}, right=True),
    Option(text={"en": ("1/2",)}),
    Option(text={"en": ("A is true, but R is false.",), "hi": ("A सत्य है",)}),
)
MCQ = question(Part(label="Q1", marks=1, options=OPTIONS, key={}))


@pytest.mark.parametrize(
    "text",
    [
        "b",
        "(B)",
        "option b",
        "b) 9",
        "9",
        "9.0",
        "Ans: B.",
        "ख",
        "(ब)",
        "बी",
        "B is correct",
        "B - 9",
    ],
)
def test_ways_to_choose_the_right_option(text):
    assert statuses(MCQ, Q1=text) == ["correct"]


@pytest.mark.parametrize(
    ("text", "status", "read_as"),
    [
        ("0.5", "wrong", "(C)"),
        ("a is true but r is false", "wrong", "(D)"),
        ("A सत्य है", "wrong", "(D)"),
        ("b or c", "wrong", "(B), (C)"),
        ("b) 12", "unreadable", ""),
        ("not b", "unreadable", ""),
        ("b is wrong", "unreadable", ""),
        ("e", "unreadable", ""),
        ("see page 3, I had 12", "unreadable", ""),
        (" ", "blank", ""),
    ],
)
def test_other_choices(text, status, read_as):
    verdict = mark_question(MCQ, {"Q1": text})["Q1"]
    assert (verdict.status, verdict.read_as) == (status, read_as)


@pytest.mark.parametrize("text", ["no idea", "2"])
def test_an_option_in_words_is_not_chosen_by_a_figure_in_it(text):
    wordy = Option(text={"en": ("predicting a student's mark from 2 of the tests",)})
    asked = question(Part(label="Q1", marks=1, options=(*OPTIONS[:2], wordy), key={}))
    assert statuses(asked, Q1=text) == ["unreadable"]


def test_a_wrong_option_names_its_mistake():
    assert mark_question(MCQ, {"Q1": "a"})["Q1"].mistakes == ("other-divisor",)


def test_a_written_answer_is_left_for_the_teacher():
    written = question(Part(label="Q1", marks=2, key={}))
    verdict = mark_question(written, {"Q1": "Because it spreads most."})["Q1"]
    assert (verdict.review, verdict.marks(2)) == (True, 0)
    assert statuses(written) == ["blank"]


@pytest.mark.parametrize("score", ["4.23", "4.255"])
@pytest.mark.parametrize("pc1", ["", "(1, 1)/√2"])
def test_a_value_worked_from_a_printed_root_is_right(score, pc1):
    answers = {"pc1": pc1, "scores": f"{score}, 0, 0, -{score}"}
    assert statuses(asking("pc1", "scores", roots={2: "1.41"}), **answers)[1] == "correct"
    assert statuses(asking("pc1", "scores"), **answers)[1] == "wrong"


def test_a_told_component_settles_the_sign_of_the_scores():
    assert statuses(asking("scores"), scores="-4.24, 0, 0, 4.24") == ["correct"]
    assert statuses(asking("scores", told=("pc1",)), scores="-4.24, 0, 0, 4.24") == ["wrong"]


def test_the_variables_name_the_entries_in_any_language():
    givens = {"data": [[1, 10], [3, 30]], "divide_by": "n"}
    names = {"en": ("Study hours", "Test marks"), "hi": ("घंटे", "अंक")}
    asked = asking("means", givens=givens, variables=names)
    assert statuses(asked, means="test marks = 20, hours = 2") == ["correct"]
    assert statuses(asked, means="अंक: 20, घंटे: 2") == ["correct"]
    assert statuses(asked, means="marks = 2, hours = 20") == ["wrong"]


def test_an_echo_reads_without_judging():
    asked = asking("covariance")
    assert echo(asked, "covariance", "1 2 2 1").read_as == "[1, 2; 2, 1]"
    assert "stops short" in echo(asked, "covariance", "[[1, 2], [").problem
    assert echo(MCQ, "Q1", "12").read_as == "(A)"


def test_every_wrong_option_of_an_mcq_in_the_bank_has_a_reason():
    rng = random.Random(1)
    for id in load_bank().questions:
        if not all(part.written for part in load_bank().entry(id).parts):
            parts = draw_question(load_bank(), id, rng).parts
            options = (option for part in parts if part.is_mcq for option in part.options)
            assert all(option.right or option.why.keys() == {"en", "hi"} for option in options), id
