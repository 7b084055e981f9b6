"""The lesson's sections. Each fills its text in phrases/lesson.toml with numbers and figures."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from eigenpaper.documents.lesson import figures, letters
from eigenpaper.documents.lesson.examples import Examples, lines, rule, worked
from eigenpaper.generator.formulas import answer, decimal, formula, percent
from eigenpaper.generator.working import data_table, scree
from eigenpaper.generator.working.layouts import Work
from eigenpaper.generator.working.projection import as_direction
from eigenpaper.generator.working.summary import shares_table
from eigenpaper.generator.working.symbols import C, lam
from eigenpaper.notation.blocks import Beside, Blocks, Formulas, Item, Paragraph, Spans, Table
from eigenpaper.notation.build import add, column, equal, over, square, subtract, times
from eigenpaper.notation.parser import parse
from eigenpaper.notation.tree import Listing, Node, Root, Symbol
from eigenpaper.pca import FLOATING, Chain
from eigenpaper.pca.arithmetic import Vector
from eigenpaper.wording.words import Words, phrase

RESCALING = 10


@dataclass(frozen=True)
class SectionContent:
    body: Blocks
    values: dict[str, Any]  # for its quick question and the answer


def why(examples: Examples, words: Words) -> SectionContent:
    marks = examples.marks
    table = data_table(marks, figures.subjects(words), ())
    example = _text("why.example", words, n=marks["count"], table=table)
    return SectionContent(
        (*_text("why.text", words), Beside(example, figures.points_plot(marks, words))), {}
    )


def spread(examples: Examples, words: Words) -> SectionContent:
    marks, exercise = examples.marks, examples.exercise
    means, variances = worked(marks, "means", words), worked(marks, "variances", words)
    covariance = worked(marks, "covariance", words, known=["variances"])
    centred = worked(marks, "centred", words).lines
    body = _text(
        "spread.text",
        words,
        sample=marks["divide_by"] == "n-1",
        means=Formulas(lines(means)),
        centred=next(block for block in centred if isinstance(block, Table)),
        variances=Formulas((rule(variances), *lines(variances))),
        covariance=Formulas((rule(covariance), lines(covariance)[0])),
        matrix=Formulas((equal(C, letters.COVARIANCE_MATRIX, formula(marks["covariance"])),)),
    )
    points = Listing(tuple(map(formula, exercise["data"])), "")
    return SectionContent(
        body, {"points": points, **_answers(exercise, means="means", matrix="covariance")}
    )


def direction(examples: Examples, words: Words) -> SectionContent:
    marks, exercise = examples.marks, examples.exercise
    turning = (*_text("direction.turning", words), figures.angles_table(marks, words))
    body = (
        *_text("direction.text", words, score=Formulas((letters.SCORE,))),
        Beside(turning, figures.turning_plot(marks, words)),
        *_text("direction.peak", words, total=formula(marks["trace"])),
        *_text(
            "direction.eigen",
            words,
            products=Formulas(_products(marks)),
            variance=Formulas((letters.VARIANCE_ALONG,)),
            proof=Formulas((letters.PROOF,)),
        ),
    )
    values = {
        **_answers(exercise, matrix="covariance", unit="direction"),
        "image": equal(parse("C u"), formula(exercise["image"], decimals=True)),
        "variance": equal(parse("u · (C u)"), formula(exercise["variance_along"], decimals=True)),
    }
    return SectionContent(body, values)


def _products(marks: Chain) -> tuple[Node, Node]:
    """C times a vector that it turns, and C times one that it only stretches."""
    matrix, eigenvector = marks["covariance"], marks["eigenvector1"]

    def upright(vector: Vector) -> Node:
        return column(map(formula, vector))

    def product(vector: Vector, *also: Node) -> Node:
        factors = times(formula(matrix), upright(vector), sign="")
        return equal(factors, upright(matrix @ vector), *also)

    stretched = times(formula(marks["eigenvalue1"]), upright(eigenvector), sign="")
    return product(np.array([1, 1])), product(eigenvector, stretched)


def example(examples: Examples, words: Words) -> SectionContent:
    marks, exercise = examples.marks, examples.exercise
    start = _text("example.start", words, matrix=equal(C, formula(marks["covariance"])))
    quantities = ("charpoly", "eigenvalues", "eigenvector1", "pc1", "perpendicular")
    steps = [start]
    for place, quantity in enumerate(quantities):
        steps.append(worked(marks, quantity, words, known=quantities[:place]).blocks)
    numbered = (Item(f"({number})", step) for number, step in enumerate(steps, 1))
    body = _text(
        "example.text",
        words,
        steps=Item("", tuple(numbered)),
        shortcut=letters.QUADRATIC,
        cubic=letters.CUBIC,
        determinant=Formulas((letters.DETERMINANT_OF_THREE,)),
    )
    values = _answers(
        exercise, matrix="covariance", equation="charpoly", eigenvalues="eigenvalues", pc="pc1"
    )
    return SectionContent(body, values)


def scores(examples: Examples, words: Words) -> SectionContent:
    marks, exercise = examples.marks, examples.exercise
    whole, length = as_direction(marks["pc1"])
    step = worked(marks, "scores1", words, known=["eigenvalues"])
    working = Item("", step.blocks[1:])  # the text has already given its rule
    body = (
        *_text("scores.text", words, direction=formula(whole), length=length, scores=working),
        Beside(_rebuilding(marks, words), figures.projection_plot(marks, words)),
    )
    values = _answers(
        exercise, means="means", pc="pc1", point="point", offset="offset", score="point_score1"
    )
    return SectionContent(
        body, {**values, "rebuilt": formula(exercise["point_rebuilt"], decimals=True)}
    )


def _rebuilding(marks: Chain, words: Words) -> Blocks:
    first = marks.having({"point": marks["data"][0]})
    score = formula(first["point_score1"])
    rebuilt = add(formula(marks["means"]), times(score, formula(marks["pc1"])))
    from_centre = add(*(square(formula(entry)) for entry in first["offset"]))
    return _text(
        "scores.rebuilding",
        words,
        rule=Formulas((letters.REBUILT,)),
        first=Formulas((equal(rebuilt, decimal(first["point_rebuilt"])),)),
        marks=formula(first["point"]),
        distance=equal(subtract(from_centre, square(score)), decimal(first["point_error"])),
        error=equal(lam(2), formula(marks["reconstruction_error1"])),
    )


def choosing(examples: Examples, words: Words) -> SectionContent:
    spectrum, exercise = examples.spectrum, examples.exercise_spectrum
    size, share = len(spectrum["eigenvalues"]), percent(spectrum["threshold"])
    mean = decimal(spectrum["eigenvalue_sum"] / size)
    elbow = spectrum["k_by_elbow"]
    body = (
        *_text(
            "choosing.text",
            words,
            share=Formulas(lines(worked(examples.marks, "explained1", words))),
            size=size,
            table=Beside((shares_table(Work.on(spectrum, words)),), scree(spectrum, words)),
        ),
        _bullet(words.say("lesson.choosing.threshold", share=share, k=spectrum["k_by_threshold"])),
        _bullet(words.say("lesson.choosing.elbow", elbow=elbow + 1, k=elbow)),
        _bullet(words.say("lesson.choosing.kaiser", mean=mean, k=spectrum["k_by_kaiser"])),
    )
    kept = exercise["k_by_threshold"]
    shares = Listing(tuple(percent(exercise[f"cumulative{k + 1}"]) for k in range(kept)), "")
    values = {**_answers(exercise, eigenvalues="eigenvalues"), "share": share}
    return SectionContent(body, {**values, "shares": shares, "k": kept})


def scaling(examples: Examples, words: Words) -> SectionContent:
    marks = examples.marks
    rescaled = marks.having({"factor": RESCALING})["rescaled_covariance"]
    rescaled_pc1 = Chain.of({"covariance": rescaled.astype(float)}, FLOATING)["pc1"]
    (variance_x, covariance), (_, variance_y) = (map(formula, row) for row in marks["covariance"])
    put_in = over(covariance, Root(times(variance_x, variance_y)))
    correlation = equal(Symbol("r"), letters.CORRELATION, put_in, decimal(marks["correlation"]))
    matrix = equal(Symbol("R"), parse("[1, r; r, 1]"))
    body = _text(
        "scaling.text",
        words,
        factor=RESCALING,
        square=RESCALING**2,
        rescaled=formula(rescaled),
        before=decimal(marks["pc1"]),
        after=decimal(rescaled_pc1),
        z=letters.STANDARDISED,
        correlation=Formulas((correlation, matrix)),
    )
    return SectionContent(body, {})


def regression(examples: Examples, words: Words) -> SectionContent:
    marks, exercise = examples.marks, examples.exercise
    (variance, covariance), _ = marks["covariance"]
    put_in = over(formula(covariance), formula(variance))
    across, up = marks["eigenvector1"]
    distances = (*_text("regression.caption", words), figures.distances_table(marks, words))
    body = _text(
        "regression.text",
        words,
        regression=equal(letters.REGRESSION_SLOPE, put_in, decimal(marks["regression_slope"])),
        direction=formula(marks["eigenvector1"]),
        pc=equal(over(formula(up), formula(across)), decimal(marks["pc_slope"])),
    )
    conclusion = _text("regression.conclusion", words)
    plot = Beside((*distances, *conclusion), figures.regression_plot(marks, words))
    values = _answers(
        exercise,
        matrix="covariance",
        direction="eigenvector1",
        regression="regression_slope",
        pc="pc_slope",
    )
    return SectionContent((*body, plot), values)


def limits(examples: Examples, words: Words) -> SectionContent:
    cases = ("curve", "groups", "round", "outlier")
    body = (
        *_text("limits.text", words),
        Beside((figures.curve_plot(words),), figures.groups_plot(words)),
        *(_bullet(words.say(f"lesson.limits.{case}")) for case in cases),
    )
    return SectionContent(body, {})


# In the order in which they are read. A name is also the section's table in phrases/lesson.toml.
SECTIONS: dict[str, Callable[[Examples, Words], SectionContent]] = {
    section.__name__: section
    for section in (why, spread, direction, example, scores, choosing, scaling, regression, limits)
}


def _text(key: str, words: Words, **values: Any) -> Blocks:
    return words.blocks(phrase(f"lesson.{key}"), values)


def _answers(chain: Chain, **quantities: str) -> dict[str, Node]:
    """Each placeholder's quantity, as an answer key shows it."""
    return {name: answer(quantity, chain[quantity]) for name, quantity in quantities.items()}


def _bullet(spans: Spans) -> Item:
    return Item("•", (Paragraph(spans),))
