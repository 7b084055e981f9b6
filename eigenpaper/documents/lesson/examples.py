"""The numbers of a lesson, drawn and worked as those of a paper are."""

import math
import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

import numpy as np

from eigenpaper.generator.draw import problems
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import as_floats
from eigenpaper.generator.papers import draw_question
from eigenpaper.generator.shape import Shape
from eigenpaper.generator.working.layouts import Work, Worked, derive
from eigenpaper.notation.blocks import Formulas
from eigenpaper.notation.tree import Node
from eigenpaper.pca import Chain
from eigenpaper.question_bank import load_bank
from eigenpaper.wording.words import Words

DRAWS_OF_ONE_SIZE = 12  # `problems` keeps one number of rows, and that may never suit the lesson
LEAST_POINTS = 5


@dataclass(frozen=True)
class Examples:
    marks: Chain  # the table that the text works through
    exercise: Chain  # the table that the quick questions work through
    spectrum: Chain  # the eigenvalues of many variables, for the text
    exercise_spectrum: Chain


@lru_cache(maxsize=32)
def draw_examples(seed: int, divisor: str) -> Examples:
    rng = random.Random(seed)
    marks = _table(Shape(level="medium", divisor=divisor, correlation="positive"), _plots_well, rng)

    def is_another(chain: Chain) -> bool:
        return _needs_every_step(chain) and not np.allclose(chain["pc1"], as_floats(marks["pc1"]))

    exercise = _table(Shape(level="easy", divisor=divisor), is_another, rng)
    asked = {"direction": EXACT.numbers([3, 4]) / 5, "point": exercise["data"][0]}
    return Examples(marks, exercise.having(asked), _spectrum(rng), _spectrum(rng))


def _table(shape: Shape, is_suitable: Callable[[Chain], bool], rng: random.Random) -> Chain:
    while True:
        for problem in islice(problems(shape, rng), DRAWS_OF_ONE_SIZE):
            if is_suitable(problem.chain()):
                return problem.chain(EXACT)


def _needs_every_step(chain: Chain) -> bool:
    """PC1 cannot be guessed and has a surd, and the first observation is worth rebuilding."""
    across, up = chain["whole_eigenvector1"]
    is_off_both_lines = min(abs(chain["scores1"][0]), abs(chain["scores2"][0])) > 0.5
    has_surd = not math.hypot(across, up).is_integer()
    return bool(abs(across) != abs(up) and has_surd and is_off_both_lines)


def _plots_well(chain: Chain) -> bool:
    """The points are apart and near a line, which is visibly steeper than the regression line."""
    return bool(
        _needs_every_step(chain)
        and chain["count"] >= LEAST_POINTS
        and all(len(set(column)) == len(column) for column in chain["data"].T)
        and 0.85 <= chain["explained1"] <= 0.95
        and 1 < chain["pc_slope"] < 2.5
    )


def _spectrum(rng: random.Random) -> Chain:
    """Eigenvalues with a plain elbow, of which every rule keeps more than one."""
    while True:
        chain = draw_question(load_bank(), "k-by-elbow", rng).chain(EXACT)
        chain = chain.having({"threshold": EXACT.numbers(9) / 10})
        if min(chain[f"k_by_{name}"] for name in ("threshold", "elbow", "kaiser")) > 1:
            return chain


def worked(chain: Chain, quantity: str, words: Words, known: Iterable[str] = ()) -> Worked:
    """One step as a solution lays it out, for a reader who has seen the steps that lead to it."""
    shown = frozenset((*chain.route(quantity)[:-1], *known))
    return derive(replace(Work.on(chain, words), shown=shown), [quantity])[-1]


def lines(step: Worked) -> tuple[Node, ...]:
    """Its formulas, without the sentences between them."""
    return tuple(item for line in step.lines if isinstance(line, Formulas) for item in line.items)


def rule(step: Worked) -> Node:
    """Its formula in letters."""
    assert step.method.formula
    return step.method.formula(step.work)
