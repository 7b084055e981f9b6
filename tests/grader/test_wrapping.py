"""Whatever stands around an answer, a right one never loses marks unseen, nor a wrong one wins."""

import random

import pytest

from eigenpaper import Problem, check

PROBLEM = Problem(data=[[56, 52], [62, 54], [62, 55], [64, 60], [66, 54]], divisor="n-1")
# For each part: its names, right answers and wrong ones. An answer is a list of its entries.
PARTS = {
    "means": (["means", "Mean", "μ"], ["62|55", "310/5|275/5"], ["55|62", "62|54", "62|5"]),
    "covariance": (
        ["C", "Covariance matrix", "cov"],
        ["[14 6; 6 9]", "[[14, 6], [6, 9]]", "14 6\n6 9"],
        ["[14 6; 6 8]", "[[14, -6], [-6, 9]]", "9 6\n6 14"],
    ),
    "charpoly": (
        ["Equation", "p(λ)", "char poly"],
        ["λ² - 23λ + 90 = 0", "x^2-23x+90", "(λ-18)(λ-5)=0"],
        ["λ² - 23λ + 9 = 0", "x^2+23x+90", "(λ-18)(λ-4)=0"],
    ),
    "eigenvalues": (["λ", "Eigen values", "roots"], ["18|5", "5.0|18.0"], ["18|4", "18|-5", "9|5"]),
    "pc1": (
        ["PC1", "PC 1", "v", "unit vector"],
        ["0.83|0.55", "(3, 2)/√13", "3/√13|2/√13", "(-0.832, -0.555)"],
        ["0.55|0.83", "(3, 2)/13", "(0.83, -0.55)"],
    ),
    "scores": (["scores", "z"], ["-6.66|-0.55|0|4.44|2.77"], ["-6.66|-0.55|0|4.44|2.17"]),
    "explained": (
        ["PC 1", "PC1", "Share", "variance explained"],
        ["78.26%", "18/23", "0.78", "78.3"],
        ["21.74%", "5/23", "0.87"],
    ),
}
BEFORE = ["Ans", "Q3", "Q3(b)", "1)", "(a)", "Sir", "I got", "Step 2", "so", "After 2 tries", "*"]
AFTER = [
    *("approx", "2 d.p.", "2 marks", "n = 5", "see page 12", "thanks", "so we keep 1 component"),
    *("I think", "Sent from my phone", "roll no 7", "1", "by calculator", "hence proved", "10/10"),
]
LINKS = [
    " = ",
    ": ",
    " - ",
    "-",
    " – ",
    " — ",
    ":- ",
    ":-",
    " is ",
    " ",
    "\n",
    " -> ",
    " -\n",
    ". ",
]
BREAKS = [", ", ",", " and ", "; ", "\n", " ", " & ", " - ", "\n\n", "\n- "]
UNITS = ["", "", "", " marks", " units", " cm", "kg", " sq units"]
BRACKETS = ["{}", "{}", "{}", "({})", "[{}]", '"{}"', "**{}**", "- {} -", "({}"]
REMARKS = [" {}", ", {}", " ({})", "\n{}", " - {}", ". {}", " [{}]", "\n- {}", " ... {}"]


def wrapped(answer, names, rng):
    unit = rng.choice(UNITS)
    text = rng.choice(BREAKS).join(entry + unit for entry in answer.split("|"))
    text = rng.choice(BRACKETS).format(text)
    for words in (names, BEFORE):
        if rng.random() < 0.5:
            text = rng.choice(words) + rng.choice(LINKS) + text
    while rng.random() < 0.4:
        text += rng.choice(REMARKS).format(rng.choice(AFTER))
    return text


def verdicts(part, answers, count=500, seed=0):
    rng = random.Random(seed)
    texts = [wrapped(rng.choice(answers), PARTS[part][0], rng) for _ in range(count)]
    return {text: check(PROBLEM, {part: text})[part] for text in texts}


@pytest.mark.parametrize("part", PARTS)
def test_a_right_answer_gets_full_marks_or_goes_to_review(part):
    found = verdicts(part, PARTS[part][1])
    assert [text for text, verdict in found.items() if not (verdict.full or verdict.review)] == []
    assert sum(verdict.full for verdict in found.values()) > len(found) / 3


@pytest.mark.parametrize("part", PARTS)
def test_a_wrong_answer_never_gets_full_marks(part):
    assert [text for text, verdict in verdicts(part, PARTS[part][2]).items() if verdict.full] == []
