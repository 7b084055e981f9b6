from pathlib import Path

import pytest

from eigenpaper.classroom.bank_check import check_bank
from eigenpaper.generator.papers import draft_paper
from eigenpaper.notation.blocks import as_text
from eigenpaper.question_bank import load_bank, load_blueprint
from eigenpaper.wording.marks import marked_pieces
from eigenpaper.wording.words import Words

DOLLARS = Path(__file__).parents[1] / "cases" / "files" / "question-dollars.toml"


@pytest.mark.parametrize(
    "text",
    [
        "Pens cost $5-$10, or $5/$10, or $2.50, $3 and $ 4.",
        "A pen costs 5$ and a book 10$.",
        "Price ($) and cost ($) are both in $, not in US$.",
        "Compute x**2 + y**2, (a + b)**2 and 2 ** 3 ** 2.",
    ],
)
def test_prices_and_powers_are_plain_text(text):
    assert Words().spans(text, {}) == (text,)


def test_a_price_may_be_a_placeholder():
    spans = Words().spans("From ${{ low }} to ${{ high }}.", {"low": 5, "high": 10})
    assert as_text(spans) == "From $5 to $10."


def test_a_backslash_makes_a_mark_plain():
    assert Words().spans(r"\$x\$ and \*\*y\*\*", {}) == ("$x$ and **y**",)


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("It costs $5. Find $x$.", [("$", "x")]),
        ("It costs $5, $x$ say.", [("$", "x")]),
        ("Solve $ λ^2 − 3λ = 0 $ and $2x $ now.", [("$", " λ^2 − 3λ = 0 "), ("$", "2x ")]),
        (r"**Pay \$5** for 2**3", [("**", "Pay $5")]),
    ],
)
def test_marks_beside_them_still_count(text, marked):
    assert [piece for piece in marked_pieces(text) if piece[0]] == marked


def test_a_teachers_question_prints_as_typed():
    draft = draft_paper(load_bank([DOLLARS]), load_blueprint("worksheet"), ["A"], 1, topics=["t"])
    [part] = draft.paper().sets[0].questions[0].parts
    assert part.text["en"][0].spans == (
        "A pen costs $5 and a book costs $10. Compute 2**3 and 3**2.",
    )
    assert [checked.fault for checked in check_bank([DOLLARS], 1)] == [""]
