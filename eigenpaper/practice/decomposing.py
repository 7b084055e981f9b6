"""The singular value decomposition of anyone's small matrix."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from eigenpaper.errors import UserError
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import as_floats
from eigenpaper.generator.working.decomposition import decomposition, factors_of
from eigenpaper.generator.working.symbols import BY_HAND, MOST_ROWS
from eigenpaper.notation.blocks import Blocks, Heading
from eigenpaper.pca import Chain
from eigenpaper.pca.arithmetic import Matrix
from eigenpaper.practice.problems import read_numbers
from eigenpaper.practice.worked import WorkedProblem
from eigenpaper.wording.words import Words, codes

LARGEST_ENTRY = 1000


def decompose(source: str, lang: str = "en") -> "Decomposition":
    """`source` is a file, or typed rows."""
    codes(lang)  # refuses an unknown language
    rows = read_numbers(source)
    narrow, long = sorted((len(rows), len(rows[0])))
    if not 2 <= narrow <= BY_HAND or long > MOST_ROWS:
        raise UserError(
            f"--svd works a matrix of 2 or {BY_HAND} columns and up to {MOST_ROWS} rows, or its "
            "transpose; for the singular values of a larger table, use --data."
        )
    matrix = EXACT.numbers(rows)
    if not 1 / LARGEST_ENTRY <= np.abs(as_floats(matrix)).max() <= LARGEST_ENTRY:
        raise UserError(
            f"--svd takes a matrix whose largest entry is from {1 / LARGEST_ENTRY} to "
            f"{LARGEST_ENTRY} in size; scale it, and scale the singular values back."
        )
    return Decomposition(matrix, lang)


@dataclass(frozen=True, eq=False)
class Decomposition(WorkedProblem):
    TITLE = "working.svd.title"

    matrix: Matrix
    lang: str

    def to_dict(self) -> dict[str, Any]:
        """Plain floats, with a vector of each kind for each singular value that is not 0."""
        factors = factors_of(self._chain)
        left, values, right = map(as_floats, factors.transposed() if self._is_wide else factors)
        return {
            "singular_values": values.tolist(),
            "left_vectors": left.T.tolist(),
            "right_vectors": right.T.tolist(),
        }

    def _working(self, words: Words) -> Blocks:
        return (Heading(words.say(self.TITLE)), *decomposition(self._chain, self._is_wide, words))

    @property
    def _is_wide(self) -> bool:
        """Its transpose then has the smaller AᵀA."""
        return len(self.matrix) < len(self.matrix.T)

    @cached_property
    def _chain(self) -> Chain:
        return Chain(EXACT, {"rectangle": self.matrix.T if self._is_wide else self.matrix})
