from eigenpaper.paper import key_of
from eigenpaper.practice.attempt import Progress
from eigenpaper.practice.self_check import SelfCheck
from tests.school import quiz

SET = quiz().sets[0]
KEY = key_of(SET)


def status(check, label, answer, device="phone"):
    question = next(question for question, part in SET.parts() if part.label == label)
    attempt = check.attempt(question, Progress({label: answer}), "en", device)
    verdict = next(step.verdict for step in attempt.steps if step.label == label)
    return verdict and verdict.status


def test_letters_cannot_be_guessed_until_solutions_are_on():
    assert {status(SelfCheck(quiz()), "Q1", letter) for letter in "ABCD"} == {None}
    assert status(SelfCheck(quiz(), solutions=True), "Q1", KEY["Q1"]) == "correct"


def test_a_device_has_three_tries_at_a_part():
    check = SelfCheck(quiz())
    tries = ["1, 2", "((", "1, 2", "1, 3", "1, 4", KEY["Q3A"], "1, 3"]
    assert [status(check, "Q3A", answer) for answer in tries] == [
        *("wrong", "unreadable", "wrong", "wrong", "wrong"),
        *(None, "wrong"),
    ]
    assert status(check, "Q3A", KEY["Q3A"], device="another") == "correct"
    assert status(check, "Q3B", KEY["Q3B"]) == "correct"


def test_the_same_value_in_other_words_costs_no_try():
    check = SelfCheck(quiz())
    tries = ["1, 2", "1,2", "2 , 1", "1.0 and 4/2", "1, 3", "1, 4"]
    assert {status(check, "Q3A", answer) for answer in tries} == {"wrong"}
    assert status(check, "Q3A", "1, 5") is None
