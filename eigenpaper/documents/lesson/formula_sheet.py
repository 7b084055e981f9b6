"""One page with every term that the papers use, and its formula."""

from eigenpaper.documents.lesson import letters
from eigenpaper.documents.lesson.examples import rule, worked
from eigenpaper.generator.working.symbols import C, component
from eigenpaper.notation.blocks import Block, Blocks, Heading, Paragraph, Spans, Table
from eigenpaper.notation.build import equal
from eigenpaper.notation.parser import parse
from eigenpaper.notation.tree import Node, Symbol
from eigenpaper.pca import Chain
from eigenpaper.wording.words import Words


def formula_sheet(marks: Chain, words: Words) -> Blocks:
    blocks: list[Block] = [Paragraph(words.say("lesson.formulas.data"))]
    for group, terms in _formulas(marks, words).items():
        key = f"lesson.formulas.{group}"
        rows = tuple((words.say(f"{key}.{term}"), _with_semicolons(terms[term])) for term in terms)
        blocks += (Heading(words.say(f"{key}.title"), 2), Table((), rows, prose=True))
    return tuple(blocks)


def _formulas(marks: Chain, words: Words) -> dict[str, dict[str, list[Node]]]:
    def stated(quantity: str) -> Node:
        return rule(worked(marks, quantity, words))

    statistics = {
        "mean": [stated("means"), parse("x − x̄")],
        "variance": [stated("variances"), stated("standard_deviations")],
        "covariance": [stated("covariance")],
        "matrix": [equal(C, letters.COVARIANCE_MATRIX)],
        "standardised": [letters.STANDARDISED, equal(Symbol("r"), letters.CORRELATION)],
        "regression": [letters.REGRESSION_SLOPE],
    }
    algebra = {
        "dot": [parse("(a, b) · (c, d) = a c + b d")],
        "length": [parse("‖(a, b)‖ = √(a^2 + b^2)")],
        "determinant": [parse("trace(C) = λ_1 + λ_2"), parse("det(C) = λ_1 λ_2")],
        "eigenvalue": [parse("C v = λ v")],
        "equation": [parse("det(C − λ I) = 0")],
    }
    pca = {
        "component": [equal(component(1), parse("v_1/‖v_1‖"))],
        "along": [parse("(u · (C u))/(u · u)")],
        "score": [stated("scores1")],
        "projection": [letters.REBUILT],
        "share": [stated("explained1")],
        "error": [parse("E = λ_2")],
        "scree": [parse("λ_1 ≥ λ_2")],
        "singular": [stated("singular_values")],
    }
    return {"statistics": statistics, "algebra": algebra, "pca": pca}


def _with_semicolons(formulas: list[Node]) -> Spans:
    spans: Spans = (formulas[0],)
    for formula in formulas[1:]:
        spans += (";\u2003", formula)
    return spans
