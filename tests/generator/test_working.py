import random
import re
from fractions import Fraction
from itertools import islice, product

import pytest

from eigenpaper import Problem, generate
from eigenpaper.generator.draw import problems
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.shape import Shape
from eigenpaper.generator.working.layouts import Work, derive
from eigenpaper.notation.tree import Number
from eigenpaper.notation.walk import walk
from eigenpaper.notation.writers.plain import plain
from eigenpaper.wording.words import Words
from tests.generator.truth import Oracle, is_true, lines_of, swapped

SCHOOL = Problem([[68, 68], [66, 64], [64, 66], [62, 62]])
CLUMSY = re.compile(r"[+−×] ?[+−]|(?<![\d./√])[01][abcλ√]|−0(?![.\d])")


def steps_of(problem, everything=True):
    chain = problem.chain(EXACT).having({"threshold": EXACT.numbers("9/10")})
    ks = range(1, len(chain["covariance"]) + 1)
    asked = [f"pc{k}" for k in (ks if everything else ks[:1])] + (
        ["scores"] if problem.data else []
    )
    if chain["eigenvalues"][-1] >= 0:
        asked += ["explained"]
        if everything:
            asked += ["cumulative2", "k_by_threshold", "k_by_elbow", "k_by_kaiser", "loadings2"]
            asked += ["reconstruction_error1"]
            asked += ["scores2", "reconstruction1", "singular_values"] if problem.data else []
    return derive(Work.on(chain, Words()), asked)


def assert_sound(problem, everything=True):
    steps = steps_of(problem, everything)
    oracle = Oracle(problem, steps[0].work)
    for step in steps:
        known = oracle.letters(step.work)
        for line in lines_of(step):
            assert is_true(line, *known), (problem, plain(line))
            assert not CLUMSY.search(plain(line)), (problem, plain(line))


def text_of(problem):
    return [plain(line) for step in steps_of(problem) for line in lines_of(step)]


def awkward(rng):
    """A problem as a textbook or a teacher might bring it."""
    size, standardize = rng.choice([2, 2, 3, 3, 4]), rng.random() < 0.3
    entry = rng.choice(
        [
            lambda: rng.randint(-2, 2),
            lambda: rng.randint(0, 99),
            lambda: rng.randint(-50, 50) / 10,
            lambda: Fraction(rng.randint(-9, 9), rng.choice([1, 2, 3])),
        ]
    )
    if rng.random() < 0.5:
        upper = [[entry() for _ in range(size)] for _ in range(size)]
        rows = [[upper[min(i, j)][max(i, j)] for j in range(size)] for i in range(size)]
        rows[0][0] = rows[0][0] or 1
        return Problem(
            matrix=rows, standardize=standardize and min(rows[i][i] for i in range(size)) > 0
        )
    rows = [[entry() for _ in range(size)] for _ in range(rng.choice([1, 2, 4, 6, 14]))]
    rows.append([value + rng.randint(1, 3) for value in rows[0]])
    return Problem(rows, divisor=rng.choice(["n", "n-1"]), standardize=standardize)


def test_the_school_example_reads_as_on_the_board():
    assert {
        "x̄ = (68 + 66 + 64 + 62)/4 = 260/4 = 65",
        "Var(x) = (3² + 1² + (−1)² + (−3)²)/4 = 20/4 = 5",
        "C = [5, 4; 4, 5]",
        "λ² − 10λ + 9 = (λ − 9)(λ − 1) = 0",
        "[5 − 9, 4; 4, 5 − 9][a; b] = [0; 0] ⇒ −4a + 4b = 0",
        "PC1 = (1/√2)(1, 1) = (1/√2, 1/√2) ≈ (0.7071, 0.7071)",
        "t_A = ((3)(1) + (3)(1))/√2 = 6/√2 = 3√2 ≈ 4.243",
        "λ₁/(Σλ) = 9/(9 + 1) = 9/10 = 90%",
    } <= set(text_of(SCHOOL))


def test_surds_stay_exact_with_decimals_beside_them():
    lines = text_of(Problem([[4, 11], [8, 4], [13, 5], [7, 14]], divisor="n-1"))
    assert "λ₁ = (37 + √565)/2 ≈ 30.38" in lines


@pytest.mark.parametrize(
    ("size", "divisor", "level"), [*product((2, 3), ("n", "n-1"), ("easy", "medium", "hard"))]
)
def test_every_line_of_drawn_problems_is_true(size, divisor, level):
    count = 5 if size == 3 else 20 if level == "hard" else 110
    for seed in range(4):  # a stream keeps to one row count
        drawn = problems(Shape(size, level, divisor), random.Random(seed))
        for index, problem in enumerate(islice(drawn, count)):
            assert_sound(problem, everything=index == 0)


@pytest.mark.parametrize(
    ("size", "spectrum"), [(3, "repeated"), *product((2, 3), ("singular", "diagonal"))]
)
def test_every_line_is_true_for_special_spectra(size, spectrum):
    for problem in islice(
        problems(Shape(size, given="matrix", spectrum=spectrum), random.Random(1)), 15
    ):
        assert_sound(problem)


@pytest.mark.parametrize("seed", range(4))
def test_every_line_is_true_for_awkward_numbers(seed):
    rng = random.Random(seed)
    for _ in range(15):
        assert_sound(awkward(rng))


@pytest.mark.parametrize(
    "matrix",
    [
        [[3, 0], [0, 3]],
        [[0, 1], [1, 0]],
        [[2, 0, 0], [0, 2, 0], [0, 0, 2]],
        [[1, -2, 0], [-2, 5, 0], [0, 0, 2]],
        [[5, 4, 2], [4, 5, 2], [2, 2, 2]],
        [[4, 1, 2], [1, 3, 0], [2, 0, 6]],
        [[5, 0.01], [0.01, 5]],
    ],
)
def test_every_line_is_true_for_textbook_matrices(matrix):
    assert_sound(Problem(matrix=matrix))


@pytest.mark.parametrize(
    "problem", [generate(2, seed=3), Problem(matrix=[[8, -6, 2], [-6, 7, -4], [2, -4, 3]])]
)
def test_the_check_notices_a_changed_number_in_every_line(problem):
    for step in steps_of(problem):
        known = Oracle(problem, step.work).letters(step.work)
        for line in lines_of(step):
            numbers = [part for part in walk(line) if isinstance(part, Number)]
            spoilt = (
                swapped(line, lambda node, old=old: Number("777") if node is old else None)
                for old in numbers
                if old.digits not in "23"  # an exponent that large would overflow
            )
            verdicts = [is_true(wrong, *known) for wrong in spoilt]
            assert not verdicts or not all(verdicts) or {"≤", ">"} & set(line.signs), plain(line)
