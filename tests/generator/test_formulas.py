import numpy as np
import pytest
from sympy import Rational, sqrt

from eigenpaper import Problem, check, generate
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import answer, as_float, formula
from eigenpaper.notation.build import is_rounded
from eigenpaper.notation.writers.plain import plain


@pytest.mark.parametrize(
    ("value", "text", "rounded"),
    [
        (1 / sqrt(2), "1/√2", False),
        (3 * sqrt(2), "3√2", False),
        (-7 / sqrt(13), "−7/√13", False),
        (2 / sqrt(6), "2/√6", False),
        ((37 + sqrt(565)) / 2, "(37 + √565)/2", False),
        (Rational(8, 3), "8/3", False),
        (Rational(5549, 1000), "5.549", False),
        (Rational(5549, 9000), "0.6166", True),
        (sqrt(2) + sqrt(3), "3.146", True),
        (0.13 * sqrt(42), "0.8425", True),
        (0.1 + 0.2, "0.3", False),
        (12345.678912, "12345.68", True),
        (1 / 3e9, "3.333e-10", True),
    ],
)
def test_a_value_is_written_as_a_teacher_would(value, text, rounded):
    assert (plain(formula(value)), is_rounded(formula(value))) == (text, rounded)


def test_decimal_data_keep_their_points():
    assert plain(formula(EXACT.numbers([2.5, "8/3"]), decimals=True)) == "(2.5, 8/3)"


def test_a_small_surd_loses_no_figures():
    assert as_float(10**8 - sqrt(10**16 - 1)) == pytest.approx(5e-9, rel=1e-12)


PROBLEMS = [
    *(generate(size, divisor, "hard", 5) for size in (2, 3) for divisor in ("n", "n-1")),
    *(
        Problem(
            np.random.default_rng(seed).normal(size=(5, size)).round(2) * scale, None, "n", scaled
        )
        for seed, (size, scale) in enumerate([(2, 1), (3, 1), (4, 100), (2, 0.01), (3, 1000)])
        for scaled in (False, True)
    ),
]


@pytest.mark.parametrize("problem", PROBLEMS)
def test_the_grader_reads_each_answer_back_as_correct(problem):
    chain = problem.chain(EXACT)
    for part in ("means", "covariance", "charpoly", "eigenvalues", "pc2", "scores", "explained"):
        text = plain(answer(part, chain[part]))
        assert check(problem, {part: text})[part].status == "correct", text
