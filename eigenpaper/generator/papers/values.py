"""What a question's `{{ placeholders }}` stand for: quantities, words and displays."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from msgspec.structs import replace

from eigenpaper.generator import formulas, working
from eigenpaper.generator.working.projection import over_one_length
from eigenpaper.generator.working.spread import IN_DECIMALS
from eigenpaper.generator.working.symbols import IDENTITY, C, divisor_in_letters, numbered
from eigenpaper.notation.blocks import Code, Scatter, as_text
from eigenpaper.notation.build import equal, integer, is_rounded, linear, square
from eigenpaper.notation.tree import Grid, Listing, Node, Number, Root, Symbol
from eigenpaper.pca import Chain, Kind, kind_of
from eigenpaper.wording.words import Words

SLIPPED = "slipped_"


@dataclass(frozen=True)
class Scene:
    """One draw of a question, in one language. It is looked up like a dictionary."""

    chain: Chain
    slipped: Chain
    words: Words
    story: Any
    variables: tuple[str, ...]
    labels: tuple[str, ...]
    roots: dict[int, str]
    decimals: bool

    def __getitem__(self, name: str) -> Any:
        if name in DISPLAYS:
            return DISPLAYS[name].make(self)
        quantity = name.removeprefix(SLIPPED)
        return self.shown(quantity, (self.chain if quantity == name else self.slipped)[quantity])

    def shown(self, quantity: str, value: Any) -> Node:
        if quantity == "threshold":
            return formulas.percent(value)
        if quantity == "polynomial":
            return linear(map(formulas.formula, value), (square(C), C, IDENTITY))
        if quantity == "weights":
            return linear(map(formulas.formula, value), (numbered("v", 1), numbered("v", 2)))
        kind = kind_of(quantity)
        if (kind is Kind.COMPONENT or quantity == "unit_vector") and value @ value == 1:
            return over_one_length(value)
        if quantity not in IN_DECIMALS and not (
            self.decimals and kind in (Kind.VALUES, Kind.NUMBER)
        ):
            return formulas.answer(quantity, value)
        node = formulas.formula(value, decimals=True)
        return (
            Listing(node.items, "") if kind is Kind.VALUES and isinstance(node, Listing) else node
        )

    def keyed(self, quantity: str, value: Any) -> Node:
        """With both of the forms that students may give: 38/63 ≈ 60.32%, or 7/√10 ≈ 2.214."""
        shown = self.shown(quantity, value)
        if kind_of(quantity) is Kind.SHARE and is_rounded(shown):
            exact = formulas.formula(value)
            return shown if is_rounded(exact) else equal(exact, shown)
        if self.roots and not np.ndim(value) and not formulas.is_rational(value):
            return equal(shown, formulas.decimal(value))
        return shown


@dataclass(frozen=True)
class Display:
    make: Callable[[Scene], Any]
    needs: tuple[str, ...] = ()
    tells: tuple[str, ...] = ()  # what a student can read from it exactly


def _roots(scene: Scene) -> Node:
    taken = (equal(Root(integer(n)), Number(root, rounded=True)) for n, root in scene.roots.items())
    return Listing(tuple(taken), "")


def _with_gap(scene: Scene) -> Node:
    """The covariance matrix, with k for its last entry."""
    *above, last = (tuple(map(formulas.formula, row)) for row in scene.chain["covariance"])
    return Grid((*above, (*last[:-1], Symbol("k"))))


def _scatter(scene: Scene) -> Scatter:
    """Its text alternative lists the points, so that the question can be answered from it."""
    plot = working.scatter(scene.chain, scene.variables, scene.labels, scene.words, axes=False)
    points = as_text(
        (Listing(tuple(formulas.formula(row[:2]) for row in scene.chain["data"]), ""),)
    )
    alt = scene.words.text("questions.scatter", x=plot.x_label, y=plot.y_label, points=points)
    return replace(plot, alt=alt)


def _console_session(*calls: tuple[str, Any]) -> Code:
    lines = []
    for call, value in calls:
        lines.append(f">>> {call}")
        if value is not None:
            numbers = np.array(value, dtype=float) + 0.0  # adding zero turns −0 into 0
            lines.append(np.array2string(numbers, precision=3))
    return Code("\n".join(lines))


def _components(scene: Scene) -> list[Any]:
    count = len(scene.chain["eigenvalues"])
    return [formulas.as_floats(scene.chain[f"pc{k + 1}"]) for k in range(count)]


def _numpy_output(scene: Scene) -> Code:
    return _console_session(
        ("values, vectors = np.linalg.eigh(C)", None),
        ("print(values)", scene.chain["eigenvalues"][::-1]),
        ("print(vectors.round(3))", np.transpose(_components(scene)[::-1])),
    )


def _sklearn_output(scene: Scene) -> Code:
    # scikit-learn signs each component so that its largest entry is positive.
    signed = [pc if max(pc, key=abs) > 0 else -pc for pc in _components(scene)]
    return _console_session(
        ("pca = PCA().fit(X)", None),
        ("print(pca.explained_variance_)", scene.chain["eigenvalues"]),
        ("print(pca.components_.round(3))", signed),
    )


def _column(index: int) -> Display:
    return Display(lambda scene: scene.variables[index])


DISPLAYS = {
    "story": Display(lambda scene: scene.story),
    "x": _column(0),
    "y": _column(1),
    "z": _column(2),
    "divide_by": Display(lambda s: divisor_in_letters(s.chain["divide_by"]), tells=("divide_by",)),
    "roots": Display(_roots),
    "data": Display(lambda s: working.data_table(s.chain, s.variables, s.labels), tells=("data",)),
    "scatter": Display(_scatter, ("data",)),
    "scree": Display(lambda s: working.scree(s.chain, s.words), tells=("eigenvalues",)),
    "covariance_with_gap": Display(_with_gap, tells=("covariance",)),
    "numpy_output": Display(_numpy_output, ("eigenvalues", "pc1"), ("eigenvalues",)),
    "sklearn_output": Display(_sklearn_output, ("eigenvalues", "pc1"), ("eigenvalues",)),
}
