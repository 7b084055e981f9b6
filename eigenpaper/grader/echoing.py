"""An answer as it was read, for the student to see."""

from eigenpaper.grader.expected import Claim, Expected
from eigenpaper.notation.printers.plain import plain
from eigenpaper.notation.tree import MINUS, Node
from eigenpaper.pca import Kind


def as_typed(nodes: list[Node]) -> str:
    return ", ".join(map(plain, nodes))


def shown_as(nodes: list[Node], claim: Claim, expected: Expected, both: bool) -> str:
    """The entries in their places, after the formula if there was one. `both` is for a ±."""
    if not expected.shape:
        return as_typed(nodes)
    figures = [
        format(entry.value * 100, ".10g") + "%"
        if entry.percent
        else format(entry.value + 0.0, ".5g" if entry.places is None else ".12g")
        for entry in claim
    ]
    if len(expected.shape) == 2:
        width = expected.shape[1]
        rows = (", ".join(figures[n : n + width]) for n in range(0, len(figures), width))
        values = f"[{'; '.join(rows)}]"
    else:
        values = ", ".join(figures) if expected.kind is Kind.VALUES else f"({', '.join(figures)})"
    values = values.replace("-", MINUS)
    worked = both or None in [entry.places for entry in claim]
    return f"{as_typed(nodes)} ≈ {values}" if worked else values
