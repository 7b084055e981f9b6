"""The solution of every bundled question, line by line."""

import random

import numpy as np
import pytest

from eigenpaper import Problem
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import LAMBDA, answer
from eigenpaper.generator.papers import draw_question
from eigenpaper.generator.working import hints, solve_question
from eigenpaper.generator.working.layouts import METHODS, Work, derive
from eigenpaper.generator.working.symbols import summed
from eigenpaper.notation.build import square
from eigenpaper.notation.tree import Number, Symbol
from eigenpaper.notation.walk import walk
from eigenpaper.notation.writers.plain import plain
from eigenpaper.pca import FLOATING, Chain
from eigenpaper.pca.quantities import split
from eigenpaper.question_bank import load_bank
from eigenpaper.wording.words import Words
from tests.generator.test_scheme import text
from tests.generator.truth import Oracle, is_true, lines_of, swapped

BANK = load_bank()
COMPUTED = [id for id, entry in BANK.questions.items() if any(part.ask for part in entry.parts)]


def drawn(id, seed=0):
    return draw_question(BANK, id, random.Random(seed), divisor=("n", "n-1")[seed % 2])


def steps_of(question):
    work = Work.on(question.chain(EXACT), Words(), question.labels)
    return derive(work, [part.ask for part in question.parts if part.ask])


def oracle_of(question):
    """Bare eigenvalues stand for their diagonal matrix, and vectors alone need none."""
    givens = question.givens
    if "data" in givens:
        problem = Problem(givens["data"], divisor=givens["divide_by"])
    elif "rectangle" in givens:
        problem = Problem(matrix=np.transpose(givens["rectangle"]) @ givens["rectangle"])
    else:
        values = FLOATING.numbers(givens.get("eigenvalues", [2, 1]))
        problem = Problem(matrix=givens.get("covariance", np.diag(values).tolist()))
    return Oracle(problem, Work.on(problem.chain(EXACT), Words()))


def further_letters(question, oracle, step):
    """The letters of the steps beyond the main chain, by NumPy from the givens."""
    given = Chain.of(question.givens, FLOATING).givens
    matrix, k, family = oracle.known["C"], step.work.k, split(step.work.name)[0]
    var_x, var_y, cov = matrix[0, 0], matrix[1, 1], matrix[0, 1]
    r = cov / np.sqrt(var_x * var_y)
    known = {"r": r, "R": np.array([[1, r], [r, 1]]), "b_yx": cov / var_x}
    known |= {"σ_x": np.sqrt(var_x), "σ_y": np.sqrt(var_y), "u": given.get("direction")}
    known["v"] = oracle.vectors[k - 1]
    if "rectangle" in given:
        known |= {"A": given["rectangle"], "σ₁": np.linalg.norm(given["rectangle"], 2)}
    if "point" in given:
        point, means, unit = given["point"], given["means"], oracle.units[0]
        score = (point - means) @ unit
        known |= {"p": point, "m": means, "t": score, "p̂": means + score * unit}
    if "count" in given:
        count = given["count"] - (given["divide_by"] == "n-1")
        known |= dict(zip(("s₁", "s₂"), np.sqrt(count * oracle.roots), strict=True))
    if "data" in given:
        known["n"] = float(len(given["data"]))
    if family == "singular_entry":
        known["k"] = var_y
    if family == "pc_slope":
        known["m"] = (oracle.roots[0] - var_x) / cov
    if family == "perpendicular":  # of either sign
        known["PC2"] = oracle.units[1] * np.sign(oracle.units[1] @ step.work.value.astype(float))
    if family.startswith("correlation_"):
        roots = np.linalg.eigvalsh(known["R"])[::-1]
        return known | {"λ₁": roots[0], "λ₂": roots[1]}, roots
    return known, oracle.roots


def checked_lines(question):
    oracle = oracle_of(question)
    for step in steps_of(question):
        further, roots = further_letters(question, oracle, step)
        known = oracle.letters(step.work)[0] | further
        for line in lines_of(step):
            yield filled_in(line, oracle, step), known, roots


def filled_in(line, oracle, step):
    """The λ of Cv = λv is one number, and the sum of the squared scores is no formula."""
    family, k = split(step.work.name)
    if family == "stretch":
        name, value = LAMBDA, oracle.roots[k - 1]
    elif family == "score_variance":
        name, value = summed(square(Symbol("t"))), np.sum((oracle.table @ oracle.units[k - 1]) ** 2)
    else:
        return line
    return swapped(line, lambda node: Number(repr(float(value))) if node == name else None)


@pytest.mark.parametrize("id", COMPUTED)
def test_every_line_is_true(id):
    for seed in range(4):
        lines = list(checked_lines(drawn(id, seed)))
        assert lines
        for line, known, roots in lines:
            assert is_true(line, known, roots), (seed, plain(line))


@pytest.mark.parametrize("id", COMPUTED)
def test_a_wrong_result_would_be_noticed(id):
    for line, known, roots in checked_lines(drawn(id)):
        for last in [node for node in walk(line.sides[-1]) if isinstance(node, Number)][-1:]:
            if line.signs[-1] in "=≈":
                wrong = Number(str(float(last.digits) + 1))
                side = swapped(line.sides[-1], lambda n, a=last, b=wrong: b if n is a else None)
                spoilt = type(line)((*line.sides[:-1], side), line.signs)
                assert not is_true(spoilt, known, roots), plain(spoilt)


def test_the_bank_reaches_every_layout_that_solve_does_not():
    reached = {split(step.work.name)[0] for id in COMPUTED for step in steps_of(drawn(id))}
    assert set(METHODS) - reached == {"standardised", "reconstruction"}


@pytest.mark.parametrize("id", COMPUTED)
def test_no_hint_prints_a_vector_or_matrix_that_is_asked_for(id):
    question = drawn(id)
    for part in (part for part in question.parts if part.ask):
        value = question.chain(EXACT)[part.ask]
        staged = hints(question, part, Words())
        assert len(staged) >= 2
        if np.ndim(value):
            assert not any(plain(answer(part.ask, value)) in text(stage) for stage in staged)


@pytest.mark.parametrize("id", ["case-satellite", "direction-without-spread"])
def test_a_known_eigenvalue_is_not_found_again_from_the_cubic(id):
    working = "\n".join(map(text, solve_question(drawn(id), Words()).values()))
    assert "(C − λ₃I)v₃ = 0" in working
    assert "λ³" not in working


def test_the_rows_of_a_system_are_joined_by_a_word():
    (working,) = solve_question(drawn("first-component"), Words()).values()
    assert "= 0\nand\n" in text(working)
