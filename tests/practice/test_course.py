import pytest

from eigenpaper.classroom.making import Order, draw
from eigenpaper.errors import UserError
from eigenpaper.generator.papers.drawing import fingerprint
from eigenpaper.practice.course import Course, Withheld
from eigenpaper.question_bank import load_bank

BANK = load_bank()


def test_a_course_goes_round_its_topic_and_comes_back_with_fresh_numbers():
    course = Course(3, ("eigenvalues",), "medium")
    ids = [entry.id for entry in BANK.on(course.topics) if entry.level == "medium"]
    questions = [course.question(BANK, number + 1) for number in range(2 * len(ids))]
    assert sorted(question.id for question in questions[: len(ids)]) == sorted(ids)
    assert len({repr(question.givens) for question in questions}) > len(ids)
    assert course.question(BANK, 2) == questions[1]


def test_practice_shares_no_question_and_no_matrix_with_a_printed_paper():
    paper = draw(Order(blueprint="unit-test", sets=12, seed=1, level="easy"))
    printed = tuple(question for set_ in paper.sets for question in set_.questions)
    ids, numbers = {q.id for q in printed}, {fingerprint(q.givens) for q in printed if q.givens}

    def shared(course):
        drawn = [course.question(BANK, number) for number in range(1, 80)]
        return any(q.id in ids for q in drawn), any(fingerprint(q.givens) in numbers for q in drawn)

    assert shared(Course(1)) == (True, True)
    assert shared(Course(1, withheld=Withheld(printed))) == (False, False)


def test_a_topic_that_is_all_printed_says_so():
    course = Course(1, ("pca",))
    levels = [Course(1, ("pca",), level) for level in ("easy", "medium", "hard")]
    printed = tuple(c.question(BANK, number) for c in levels for number in range(1, 12))
    with pytest.raises(UserError, match="every question on this topic"):
        Course(1, course.topics, withheld=Withheld(printed)).question(BANK, 1)
