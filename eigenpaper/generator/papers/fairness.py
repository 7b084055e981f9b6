"""What makes one draw of a question less fair than another. Floats decide, as in acceptance.

These are wishes, not rules: a large class is better served by a flawed draw than by a repeated one.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from eigenpaper.generator.papers.recipe import Recipe
from eigenpaper.generator.working.spread import IN_DECIMALS
from eigenpaper.pca import Chain, Kind, kind_of
from eigenpaper.pca.arithmetic import Vector
from eigenpaper.pca.mistakes import value_if_any
from eigenpaper.pca.quantities import split
from eigenpaper.pca.sameness import DIRECTIONS, floats
from eigenpaper.question_bank.schema import Story

LEAST_CORRELATION = 0.4  # where a story says that two things go together
FAINT_CORRELATION = 0.3  # under this is a second flaw, so such draws are used last
LARGEST_EASY = 200  # under a root sign, or on top of a fraction that is no short decimal
MOST_TIMES_LARGER = 4  # one set's answer, over another's
SMALL = 5  # numbers up to this are all of one size

_DENOMINATORS = np.arange(1, 1000)
_RATIOS = {"unit_vector", "pc_slope", "regression_slope"}
# These come out whole only by chance. If the first set's did, too few other sets could match it.
_USUALLY_DECIMALS = {"variance_along", "mixed_variance", "point_rebuilt", "point_error"}
# Answers that are eigenvalues by their nature.
_MAY_BE_EIGENVALUES = {"eigenvalue", "stretch", "score_variance", "last_by_trace"}


class Look(NamedTuple):
    """How hard an answer is to reach and to write."""

    form: str
    size: float

    def is_like(self, other: "Look") -> bool:
        small, large = sorted((max(self.size, SMALL), max(other.size, SMALL)))
        return self.form == other.form and large <= MOST_TIMES_LARGER * small


@dataclass
class Fairness:
    """Of one question, through its sets."""

    recipe: Recipe
    story: Story | None
    first: dict[str, Look] = field(default_factory=dict)  # the first set's answers

    def accept(self, rough: Chain) -> None:
        self.first = self.first or {name: _look_of(name, v) for name, v in self._answers(rough)}

    def flaws(self, rough: Chain) -> Iterator[str]:
        strength = self._story_correlation(rough)
        if strength < LEAST_CORRELATION:
            yield "its story's variables are only weakly correlated"
        if strength < FAINT_CORRELATION:
            yield "its story's variables are barely correlated"
        for name, value in self._answers(rough):
            look = _look_of(name, value)
            if name in self.first and not look.is_like(self.first[name]):
                yield f"{name} differs in form or size from one set to the next"
            if name in _USUALLY_DECIMALS and look.form != "short decimal":
                yield f"{name} is no short decimal"
            elif kind_of(name) is not Kind.SHARE and _needs_calculator(name, look, value):
                yield f"{name} needs a calculator"
            if self._is_largest_eigenvalue(rough, name, value):
                yield f"{name} is also the largest eigenvalue, so a wrong method would score"

    def _answers(self, rough: Chain) -> Iterator[tuple[str, Vector]]:
        """Directions, slopes and scores are left out: each is just left as a ratio."""
        for name in self.recipe.asked:
            is_a_ratio = name in _RATIOS or kind_of(name) in (*DIRECTIONS, Kind.SCORES)
            if not is_a_ratio and (value := value_if_any(rough, name)) is not None:
                yield name, floats(value).ravel()

    def _story_correlation(self, rough: Chain) -> float:
        """The size of the correlation, or 1 if no story claims that there is one."""
        if not self.story or self.story.correlation == "any":
            return 1
        correlation = value_if_any(rough, "correlation")
        return 1 if correlation is None else float(abs(correlation))

    def _is_largest_eigenvalue(self, rough: Chain, name: str, value: Vector) -> bool:
        if kind_of(name) is not Kind.NUMBER or split(name)[0] in _MAY_BE_EIGENVALUES:
            return False
        is_one_answer = self.recipe.entry.kind in ("mcq", "long-mcq", "numerical")
        largest = value_if_any(rough, "eigenvalue1") if is_one_answer else None
        return largest is not None and abs(value[0] - largest) < 1e-6


def _look_of(name: str, value: Vector) -> Look:
    if kind_of(name) is Kind.SHARE:  # each is one division, to two places
        form = "percentage"
    elif _is_whole(value * 100):
        form = "whole" if _is_whole(value) else "short decimal"
    else:
        form = "fraction" if _denominator(value) else "surd"
    if kind_of(name) is Kind.POLYNOMIAL:  # it is as hard as its roots are large, so take their sum
        return Look(form, float(abs(value[1])))
    return Look(form, max(map(abs, value.tolist())))


def _needs_calculator(name: str, look: Look, value: Vector) -> bool:
    if look.form == "fraction":
        return name in IN_DECIMALS or look.size * _denominator(value) > LARGEST_EASY
    return look.form == "surd" and look.size**2 > LARGEST_EASY


def _denominator(value: Vector) -> int:
    """The least that all the entries share, or 0 if there is no small one."""
    multiples = np.outer(_DENOMINATORS, value)
    are_whole = (np.abs(multiples - multiples.round()) < 1e-7).all(axis=1)
    return int(_DENOMINATORS[are_whole.argmax()]) if are_whole.any() else 0


def _is_whole(value: Vector) -> bool:
    return all(abs(entry - round(entry)) < 1e-6 for entry in value.tolist())
