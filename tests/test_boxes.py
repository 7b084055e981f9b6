from math import sqrt

import numpy as np
import pytest

from eigenpaper.boxes import PLAIN_NUMBER, boxes_of
from eigenpaper.classroom.making import Order, draw
from eigenpaper.grader import mark_question
from eigenpaper.pca import FLOATING


@pytest.mark.parametrize(
    ("quantity", "value", "text"),
    [
        ("trace", 18, "18"),
        ("trace", sqrt(2), "1.41"),
        ("trace", sqrt(2) / 100, "0.014"),
        ("pc_slope", -1 / 3, "-1/3"),
        ("explained", 0.9, "0.9"),
        ("length", sqrt(54), "3*sqrt(6)"),
        ("length", sqrt(29), "sqrt(29)"),
        ("length", 1, "1"),
        ("eigenvalues", [9, 1], "9, 1"),
        ("inverse_eigenvalues", [1 / 24, 1 / 34], "1/24, 1/34"),
        ("eigenvector2", [0.6, -0.8], "(3, -4)"),
        ("pc1", np.array([1, -2]) / sqrt(5), "(1, -2)/sqrt(5)"),
        ("pc1", np.array([7, -1]) / sqrt(50), "(7, -1)/(5*sqrt(2))"),
        ("pc1", [0.6, 0.8], "(3, 4)/5"),
        ("covariance", np.array([[20, 16], [16, 20]]) / 3, "[[20, 16], [16, 20]]/3"),
        ("charpoly", [2, -20, 18], "λ^2 - 10λ + 9 = 0"),
    ],
)
def test_a_value_goes_into_its_boxes_and_comes_out_as_text(quantity, value, text):
    boxes = boxes_of(quantity, np.shape(value))
    assert boxes.text(boxes.fill(value)) == text


def test_an_empty_entry_keeps_its_place_and_empty_boxes_are_no_answer():
    boxes = boxes_of("means", (3,))
    assert boxes.text({"entry1": "4", "entry3": "5"}) == "(4, _, 5)"
    assert boxes.text(dict.fromkeys(boxes.names, "")) == ""


@pytest.mark.parametrize("blueprint", ["board", "university", "prerequisites"])
def test_the_key_in_its_boxes_is_plain_numbers_and_is_marked_correct(blueprint):
    (set_,) = draw(Order(blueprint=blueprint, seed=2)).sets
    for question in set_.questions:
        answers = {}
        for part in question.parts:
            if part.ask and not part.options:
                value = question.chain(FLOATING)[part.ask]
                boxes = boxes_of(part.ask, np.shape(value))
                filled = boxes.fill(value)
                assert all(PLAIN_NUMBER.fullmatch(text) for text in filled.values() if text)
                answers[part.label] = boxes.text(filled)
        verdicts = mark_question(question, answers)
        assert all(verdicts[label].status == "correct" for label in answers), answers
