"""The whole singular value decomposition of a small matrix, worked as by hand."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from eigenpaper.generator.formulas import as_floats
from eigenpaper.generator.working.layouts import Work, derive
from eigenpaper.generator.working.rectangles import A, transpose
from eigenpaper.generator.working.symbols import hat, numbered
from eigenpaper.notation.blocks import Block, Formulas, Heading
from eigenpaper.notation.build import column, equal, over
from eigenpaper.notation.tree import Node, Product, Symbol
from eigenpaper.pca import Chain
from eigenpaper.pca.arithmetic import Matrix, Vector
from eigenpaper.wording.words import Words

U, SIGMA, V = Symbol("U"), Symbol("Σ"), Symbol("V")


class Factors(NamedTuple):
    """Of A = UΣVᵀ, without the singular values that are 0."""

    left: Matrix  # a column for each value
    values: Vector
    right: Matrix

    def transposed(self) -> "Factors":
        return Factors(self.right, self.values, self.left)


def factors_of(chain: Chain) -> Factors:
    values = chain["rectangle_singular_values"]
    values = values[as_floats(values) > 0]
    right = np.column_stack([chain[f"pc{k + 1}"] for k in range(len(values))])
    return Factors(chain["rectangle"] @ right / values, values, right)


def decomposition(chain: Chain, is_transposed: bool, words: Words) -> Iterator[Block]:
    """`is_transposed` says that the chain holds the transpose of the matrix that was given."""
    work, factors = Work.on(chain, words), factors_of(chain)
    ks = range(1, len(factors.values) + 1)

    def heading(name: str) -> Heading:
        return Heading(words.say(f"working.svd.{name}"), 2)

    def as_column(vector: Vector) -> Node:
        return column(map(work.show, vector))

    yield work.say("working.svd.transposed" if is_transposed else "working.svd.given")
    yield Formulas((equal(A, work.show(chain["rectangle"])),))
    yield heading("values")
    for step in derive(work, ["rectangle_singular_values", *(f"eigenvector{k}" for k in ks)]):
        if step.work.name == "eigenvector1":
            yield heading("vectors")
        yield from step.blocks
    yield work.say("working.svd.units")
    for k in ks:
        v, u = hat(numbered("v", k)), numbered("u", k)
        image = over(Product((A, v)), numbered("σ", k))
        right, left = as_column(factors.right[:, k - 1]), as_column(factors.left[:, k - 1])
        yield Formulas((equal(v, right), equal(u, image, left)))
    yield heading("factors")
    if is_transposed:
        yield work.say("working.svd.back")
        factors = factors.transposed()
    yield work.say("working.svd.thin", product=Product((U, SIGMA, transpose(V))))
    matrices = (factors.left, np.diag(factors.values), factors.right)
    yield Formulas(tuple(map(equal, (U, SIGMA, V), map(work.show, matrices))))
