"""Numerical and multiple-select parts, and a third off for a wrong MCQ, from paper to marks."""

import re
from functools import cache
from pathlib import Path

import openpyxl
import pytest

from eigenpaper.classroom.making import Order, draw, make
from eigenpaper.classroom.retrying import retry
from eigenpaper.errors import UserError
from eigenpaper.exports.moodle import moodle_xml
from eigenpaper.gradebook.groups import groups_of
from eigenpaper.gradebook.marks import required_mark
from eigenpaper.grader import mark_question
from eigenpaper.notation.blocks import Choices
from eigenpaper.notation.build import halves
from eigenpaper.paper import key_of
from eigenpaper.practice.attempt import Attempt, Progress
from eigenpaper.question_bank import load_bank
from tests.school import ROSTER, School
from tests.school import quiz as school_quiz

QUIZ = Path(__file__).parents[1] / "linear-algebra.toml"


@cache
def quiz():
    return draw(Order(blueprint=str(QUIZ), roster=ROSTER, sets=1, seed=1))


def verdict(number, text):
    question = quiz().sets[0].questions[number - 1]
    return mark_question(question, {f"Q{number}": text})[f"Q{number}"]


def wrong_letter(label):
    return "B" if key_of(quiz().sets[0])[label] == "A" else "A"


def row(roll, **changes):
    return {"Roll": roll, **key_of(quiz().sets[0]), **changes}


@pytest.mark.parametrize(
    ("number", "text", "status", "review"),
    [
        *((2, text, "correct", False) for text in ("55", "55.0", "110/2", "५५", "It is 55.")),
        *((2, text, "wrong", False) for text in ("54", "55.1", "-55", "15")),
        (2, "55 or 15", "wrong", True),
        (2, "55, 0", "wrong", True),
        (2, "no idea", "unreadable", True),
        *((4, text, "correct", False) for text in ("1.4", "1.42", "√2", "1.414")),
        *((4, text, "wrong", False) for text in ("1.39", "1.421", "1")),
    ],
)
def test_a_numerical_answer(number, text, status, review):
    assert (verdict(number, text).status, verdict(number, text).review) == (status, review)


@pytest.mark.parametrize("form", ["{}, {}", "{1}{0}", "({});({})", "Options {} and {}", "{} & {}."])
def test_multiple_select_takes_its_letters_in_any_order_and_form(form):
    letters = key_of(quiz().sets[0])["Q3"].split(", ")
    assert verdict(3, form.format(*letters)).full
    assert verdict(3, form.format(*letters).lower()).full


def test_multiple_select_is_all_or_nothing():
    first, second = key_of(quiz().sets[0])["Q3"].split(", ")
    for text in (first, "A, B, C, D"):
        assert (verdict(3, text).status, verdict(3, text).marks(2)) == ("wrong", 0)
    for text in (f"{first} or {second}", "A-D", "A, F", "all"):
        assert verdict(3, text).status == "unreadable"


def test_only_a_wrong_option_costs_marks_and_totals_are_exact(tmp_path):
    school = School(tmp_path / "quiz", quiz())
    wrong = {"Q1": wrong_letter("Q1"), "Q5": wrong_letter("Q5")}
    rows = [
        row("1", **wrong),
        row("2", Q1=wrong["Q1"], Q5="", Q2="7", Q3="A, B, C, D"),
        row("3", Q1="perhaps", Q5="A or B"),
        row("10", **wrong, Q2="", Q3="", Q4="", Q6=""),
    ]
    school.mark(rows)
    results = school.run.work.results
    assert [result.total for result in results] == [5, 5 / 3, 6, -1]
    assert [result.pending for result in results] == [0, 0, 1, 0]
    register = openpyxl.load_workbook(school.results / "marks.xlsx")["Register"]
    assert [cell.value for cell in register["C"][1:]] == [5, 1.67, 6, -1]
    assert "−⅓" in "".join(p.read_text("utf-8") for p in school.results.rglob("*slips*.txt"))
    again = retry(school.folder, tmp_path / "again", blueprint=QUIZ, formats=["txt"]).paper
    assert [part.third_off for _, part in again.sets[0].parts()] == [True, True]


def test_a_teacher_gives_the_penalty_by_hand(tmp_path):
    school = School(tmp_path / "quiz", quiz())
    marks = {"Q1": "-1/3", "Q2": 2, "Q3": 0, "Q4": 1, "Q5": -0.67, "Q6": 1}
    rows = [{"Roll": "1", **marks, "Total": 3}, {"Roll": "2", "Total": "4 2/3"}]
    assert list(school.mark(rows, marks=True).values()) == [3, 14 / 3]


@pytest.mark.parametrize("text", ["-1/3", "−⅓", "-0.33", "-.333", "-0,33", "- 1/3"])
def test_a_third_off_may_be_typed_in_many_ways_but_only_for_an_mcq(text):
    groups = groups_of(quiz().sets[0])
    assert required_mark(text, groups["Q1"], "1") == -1 / 3
    with pytest.raises(UserError, match="from 0 to 2 in halves"):
        required_mark(text, groups["Q3"], "1")


@pytest.mark.parametrize("text", ["-1", "-0.25", "1 1/3", "1/0"])
def test_no_other_penalty_can_be_given(text):
    with pytest.raises(UserError, match="from −⅓ to 1"):
        required_mark(text, groups_of(quiz().sets[0])["Q1"], "1")


def test_marks_print_as_fractions():
    assert list(map(halves, (0, 0.5, -1 / 3, 38 / 3, -1, 7 / 6))) == [
        "0",
        "½",
        "−⅓",
        "12⅔",
        "−1",
        "1⅙",
    ]


def test_moodle_gets_a_blank_for_a_number_and_the_options_of_a_multiple_select():
    xml = moodle_xml(quiz(), "en").decode()
    assert "NUMERICAL:=55:0.005" in xml
    assert "NUMERICAL:=1.41:0.01" in xml
    assert "(D) " in xml.partition('type="essay"')[2].partition("</questiontext>")[0]


def test_moodle_takes_a_third_off_for_each_wrong_option():
    choices = re.findall(r"MULTICHOICE_V:(.*?)\}", moodle_xml(quiz(), "en").decode())
    assert [choice.count("%-33.33333%") for choice in choices] == [3, 3]
    assert "%-33" not in moodle_xml(school_quiz(), "en").decode()


def test_practice_lists_the_options_of_a_multiple_select_and_takes_typed_letters():
    answers = {"Q3": key_of(quiz().sets[0])["Q3"]}
    (step,) = Attempt(quiz().sets[0].questions[2], Progress(answers)).steps
    assert isinstance(step.text[-1], Choices)
    assert (step.options, step.done) == ({}, True)


def test_the_practice_sheet_and_the_answer_sheets_take_the_new_kinds(tmp_path):
    make(Order(blueprint=str(QUIZ), seed=1, practice=True, answer_sheets=True), tmp_path / "quiz")
    assert (tmp_path / "quiz" / "teacher" / "answer-sheets-key.pdf").exists()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ('right = "many"', "is not one number"),
        ('right = "1/0"', "is not one number"),
        ('right = "5", range = [6, 7]', "must hold the answer"),
        ('right = "5", wrong = ["6"], range = [4, 6]', "belongs to a numerical answer"),
        ('right = ["5"]', "2 to 6 options"),
        ('right = [], wrong = ["5", "6"]', "both `right` and `wrong`"),
        ('right = "5", rests_on = ["a"]', "earlier parts"),
    ],
)
def test_a_faulty_part_is_refused(tmp_path, fields, message):
    text = f'[[question]]\nid = "mine"\nparts = [{{ text = "How many?", {fields} }}]'
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=message):
        load_bank([tmp_path])
