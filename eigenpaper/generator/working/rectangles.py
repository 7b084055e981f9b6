"""The steps of a singular value decomposition."""

from eigenpaper.generator.working.layouts import Layout, Setup, Work, layout
from eigenpaper.generator.working.matrices import each_eigenvalue
from eigenpaper.generator.working.symbols import C, numbered
from eigenpaper.notation.blocks import Formulas
from eigenpaper.notation.build import column, equal
from eigenpaper.notation.tree import Node, Power, Product, Root, Symbol, Text

A = Symbol("A")


def transpose(matrix: Node) -> Node:
    return Power(matrix, Text("T"))


@layout("gram", phrases="steps")
def gram(work: Work) -> Layout:
    put_in = Product((work.show(work["rectangle"].T), work.show(work["rectangle"])))
    in_letters = Product((transpose(A), A))
    yield Setup(Formulas((equal(C, in_letters, put_in),)))
    yield Formulas((equal(C, in_letters, put_in, work.show(work.value)),))


@layout("rectangle_singular_values", phrases="steps")
def rectangle_singular_values(work: Work) -> Layout:
    yield from each_eigenvalue(work, work["eigenvalues"], Root)


@layout("greatest_stretch", phrases="steps")
def greatest_stretch(work: Work) -> Layout:
    put_in = Root(work.show(work["eigenvalues"][0]))
    yield Formulas((equal(numbered("σ", 1), put_in, work.show(work.value)),))


@layout("left_vector", phrases="steps")
def left_vector(work: Work) -> Layout:
    image = Product((A, numbered("v", work.k)))
    put_in = Product((work.show(work["rectangle"]), column(map(work.show, work["eigenvector"]))))
    yield Setup(Formulas((equal(image, put_in),)))
    yield Formulas((equal(image, put_in, column(map(work.show, work.value))),))
