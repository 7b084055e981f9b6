"""Solve anyone's problem: the numbers at once, and the working when it is looked at."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from eigenpaper.errors import UserError
from eigenpaper.generator.exact import EXACT, settled, workable_deviations
from eigenpaper.generator.formulas import as_floats
from eigenpaper.notation.blocks import Blocks, Heading, Paragraph
from eigenpaper.pca import FLOATING, Chain, Problem
from eigenpaper.pca.arithmetic import Eigensystem
from eigenpaper.practice.worked import WorkedProblem
from eigenpaper.wording.words import Words, codes

RULES = ("threshold", "elbow", "kaiser")


def solve(
    problem: Problem, threshold: float = 0.9, keep: int | None = None, lang: str = "en"
) -> "Solution":
    """`threshold` is the share of variance to keep. `keep` components rebuild the data."""
    if not isinstance(problem, Problem):
        raise UserError("solve takes a Problem; write solve(Problem(data=rows)).")
    size = len((problem.data or problem.matrix or ())[0])
    if not 0 < threshold <= 1:
        raise UserError(
            f"The threshold is a share of the variance; give 0.9, say, not {threshold}."
        )
    if keep is not None and keep not in range(1, size + 1):
        raise UserError(f"Cannot keep {keep} components; choose from 1 to {size}.")
    codes(lang)  # refuses an unknown language
    return Solution(problem, threshold, keep, lang)


@dataclass(frozen=True, repr=False)
class Solution(WorkedProblem):
    """Print it, show it in a notebook, or take its numbers with `to_dict`."""

    TITLE = "working.solution.title"

    problem: Problem
    threshold: float
    keep: int | None
    lang: str

    def to_dict(self) -> dict[str, Any]:
        """Plain floats. `components`, `scores` and `explained` have an entry for each component."""
        chain, problem = self._floats, self.problem
        values = chain["eigenvalues"]
        ks = range(1, len(values) + 1)

        def each(family: str) -> list[Any]:
            return [(chain[f"{family}{k}"] + 0.0).tolist() for k in ks]  # + 0.0 turns −0.0 into 0.0

        found = {name: chain[name].tolist() for name in ("covariance", "charpoly", "eigenvalues")}
        found["components"] = each("pc")
        no_total = abs(values.sum()) <= 1e-12 * np.abs(values).max()
        found["explained"] = [None] * len(ks) if no_total else each("explained")
        if problem.data:
            found = {"means": chain["means"].tolist(), **found, "scores": each("scores")}
            found["singular_values"] = chain["singular_values"].tolist()
        if self._is_covariance:
            found["cumulative"] = each("cumulative")
            found["reconstruction_error"] = each("reconstruction_error")
            found["k"] = {rule: int(chain[f"k_by_{rule}"]) for rule in RULES}
        if problem.variables:
            found |= {"variables": list(problem.variables), "unused": list(problem.unused)}
        return found

    def _working(self, words: Words) -> Blocks:
        # Imported here, so that a program that wants only the numbers starts sooner.
        from eigenpaper.generator.working.summary import whole_working
        from eigenpaper.practice.problems import columns_note

        keep = self.keep or 1
        if self._is_covariance and not self.keep:
            # With every component kept there would be no loss to show.
            keep = min(self._chain["k_by_threshold"], len(self._chain["eigenvalues"]) - 1)
        note = columns_note(self.problem, words)
        return (
            Heading(words.say(self.TITLE)),
            *([Paragraph((note,))] if note else []),
            *whole_working(self.problem, self._chain, keep, words),
        )

    def __repr__(self) -> str:
        return f"<Solution with the eigenvalues {self._floats['eigenvalues']}>"

    @cached_property
    def _chain(self) -> Chain:
        arithmetic = EXACT if self.problem.by_hand else FLOATING
        chain = self.problem.chain(arithmetic)
        chain = chain.having({"threshold": arithmetic.numbers(self.threshold)})
        if arithmetic is EXACT:
            return chain.swapping({"standard_deviations": workable_deviations})
        if self.problem.matrix:
            rough = chain["eigensystem"]
            return chain.having({"eigensystem": replace(rough, values=settled(rough.values))})
        return chain

    @cached_property
    def _floats(self) -> Chain:
        """The same chain in floats, with the working's own basis for a repeated eigenvalue."""
        if not self.problem.by_hand:
            return self._chain
        exact = self._chain["eigensystem"]
        return self.problem.chain().having(
            {
                "threshold": self.threshold,
                "covariance": as_floats(self._chain["covariance"]),
                "eigensystem": Eigensystem(**{k: as_floats(v) for k, v in vars(exact).items()}),
            }
        )

    @property
    def _is_covariance(self) -> bool:
        return bool(self._floats["eigenvalues"][-1] >= 0)
