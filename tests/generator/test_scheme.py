from itertools import product

import pytest

from eigenpaper import generate
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import answer
from eigenpaper.generator.working import hints, solve_question
from eigenpaper.notation.blocks import Beside, Formulas, Item, Paragraph, Scatter, as_text
from eigenpaper.notation.writers.plain import plain
from eigenpaper.paper import Part, Question
from eigenpaper.wording.words import Words

SCHOOL = {"data": [[68, 68], [66, 64], [64, 66], [62, 62]], "divide_by": "n"}
DRILL = ("means", "covariance", "charpoly", "eigenvalues", "pc1", "scores", "explained")


def question(asks, givens=SCHOOL, marks=1, letters="abcdefg", told=()):
    parts = tuple(
        Part(label=str(i), letter=letters[i], marks=marks, ask=ask, key={})
        for i, ask in enumerate(asks)
    )
    facts = {"id": "q", "number": 1, "topic": "t", "level": "easy", "kind": "long", "text": {}}
    return Question(**facts, givens=givens, told=told, parts=parts)


def flat(blocks):
    for block in blocks:
        if isinstance(block, Item | Beside):
            yield from flat(block.blocks)
        yield block.side if isinstance(block, Beside) else block


def text(blocks):
    shown = (block for block in flat(blocks) if isinstance(block, Paragraph | Formulas))
    lines = (map(plain, b.items) if isinstance(b, Formulas) else [as_text(b.spans)] for b in shown)
    return "\n".join(line for group in lines for line in group)


def schemes(*args, **kwargs):
    return list(solve_question(question(*args, **kwargs), Words()).values())


@pytest.mark.parametrize(("ask", "marks"), [*product(DRILL, (0.5, 1, 2.5, 5, 12))])
def test_the_steps_marks_add_up_and_the_answer_earns_some(ask, marks):
    (items,) = schemes([ask], marks=marks)
    awarded = [int(item.marks.rstrip("½") or 0) + item.marks.count("½") / 2 for item in items]
    assert sum(awarded) == marks
    assert min(awarded) > 0
    assert text(items) == text(schemes([ask], marks=1)[0])


def test_a_step_is_shown_once():
    whole = "\n".join(map(text, schemes(DRILL)))
    assert [whole.count(line) for line in ("x̄ = (68", "C = [", "λ₂ = 1")] == [1, 1, 1]


def test_what_the_question_tells_is_not_worked():
    (working,) = schemes(["pc1"], told=("covariance", "eigenvalues"))
    assert text(working).startswith("For an eigenvector")


def test_a_quantity_passed_on_the_way_is_stated_again():
    assert text(schemes(["explained", "eigenvalues"])[1]).endswith("9, 1")


def test_each_alternative_is_complete_and_later_parts_lean_on_neither_alone():
    first, second, later = map(text, schemes(["eigenvalues", "covariance", "pc1"], letters="aab"))
    assert ("C = [" in first, "C = [" in second, "C = [" in later) == (True, True, False)
    assert "λ₁ = 9" in later


def test_a_table_of_two_columns_gets_one_plot_with_its_axes():
    plots = [b for scheme in schemes(DRILL) for b in flat(scheme) if isinstance(b, Scatter)]
    assert [[line.direction for line in plot.lines] for plot in plots] == [[(1, 1), (1, -1)]]


def test_hints_come_as_idea_formula_and_numbers():
    asked = question(["means"])
    idea, rule, numbers = map(text, hints(asked, asked.parts[0], Words()))
    assert "centre" in idea
    assert "x̄ = Σx/n" in rule
    assert numbers.startswith("x̄ = (68 + 66 + 64 + 62)/4 = ?")


@pytest.mark.parametrize(("size", "seed"), [*product((2, 3), range(6))])
def test_hints_hold_back_the_answer(size, seed):
    asked = question(DRILL, generate(size, seed=seed).givens)
    for part in asked.parts:
        staged = hints(asked, part, Words())
        key = plain(answer(part.ask, asked.chain(EXACT)[part.ask]))
        assert len(staged) == 3
        assert not any(key in text(stage) for stage in staged)


def test_a_diagonal_matrix_is_read_off():
    working = text(schemes(["eigenvalues"], {"covariance": [[2, 0], [0, 7]]})[0])
    assert working.endswith("its diagonal entries.\nλ₁ = 7\nλ₂ = 2")


def test_k_is_worked_from_bare_eigenvalues():
    givens = {"eigenvalues": [40, 30, 20, 8, 2], "threshold": "9/10"}
    assert text(schemes(["k_by_threshold"], givens)[0]).endswith("90/100 = 90% ≥ 90%\nk = 3")
