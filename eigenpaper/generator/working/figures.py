"""Tables and plots of a problem."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from eigenpaper.generator.formulas import as_floats, formula, is_decimal
from eigenpaper.generator.working.symbols import (
    BY_HAND,
    MOST_COLUMNS,
    MOST_ROWS,
    abridged,
    component,
    row_names,
    variable_symbols,
)
from eigenpaper.notation.blocks import Chart, Line, Scatter, Series, Spans, Table, as_text
from eigenpaper.notation.build import DOTS
from eigenpaper.notation.tree import Group, Node
from eigenpaper.pca import Chain
from eigenpaper.wording.words import Words

MOST_POINTS = 1500
MOST_LISTED = 30  # variables or components


def table_of(
    values: Any,
    heads: Sequence[Spans],
    names: Sequence[str],
    show: Callable[[Any], Node],
    across: bool = True,
    most: int = MOST_ROWS,
) -> Table:
    """A row for each name, abridged. A small table runs `across` the page instead, to save room."""
    count, width = values.shape

    def row(name: str, cell: Callable[[int], Spans]) -> tuple[Spans, ...]:
        gap: Spans = (DOTS,)
        return ((name,), *abridged(width, MOST_COLUMNS, cell, gap))

    def observation(i: int) -> tuple[Spans, ...]:
        return row(names[i], lambda j: (show(values[i, j]),))

    rows = [row("", heads.__getitem__)]
    rows += abridged(count, most, observation, row("…", lambda _: (DOTS,)))
    if across and width <= BY_HAND and sum(max(len(name), 5) for name in names) <= 50:
        rows = list(zip(*rows, strict=True))
    return Table(rows[0], tuple(rows[1:]))


def variable_heads(chain: Chain, variables: Sequence[str]) -> list[Spans]:
    """A heading for each variable: "Maths (x)", or only "x" if it has no name."""
    symbols = variable_symbols(chain)
    return [
        (symbol,) if name in ("", symbol.name) else (f"{name} ", Group(symbol))
        for symbol, name in zip(symbols, [*variables, *[""] * len(symbols)], strict=False)
    ]


def data_table(
    chain: Chain, variables: Sequence[str], labels: Sequence[str], across: bool = True
) -> Table:
    data = chain["data"]
    decimals = any(map(is_decimal, data.flat))
    names = row_names(labels, len(data))
    heads = variable_heads(chain, variables)
    return table_of(data, heads, names, lambda value: formula(value, decimals), across)


def scatter(
    chain: Chain, variables: Sequence[str], labels: Sequence[str], words: Words, axes: bool = True
) -> Scatter:
    """The data with its principal axes, or the scores if the axes cannot be drawn on the data."""
    data = as_floats(chain["data"])
    if axes and (data.shape[1] > 2 or chain.givens.get("standardize")):
        return score_plot(chain, labels, (), words)
    x, y = map(as_text, variable_heads(chain, variables)[:2])
    lines = tuple(
        Line(point(data.mean(axis=0)), point(chain[f"eigenvector{k}"]), component(k).name, k > 1)
        for k in ((1, 2) if axes else ())
    )
    alt = words.text("working.plot.axes" if axes else "working.plot.points", x=x, y=y)
    return Scatter(alt, x, y, _series(data, labels, ()), lines)


def score_plot(chain: Chain, labels: Sequence[str], groups: Sequence[str], words: Words) -> Scatter:
    directions = as_floats(chain["eigensystem"].vectors[:2])
    points = as_floats(chain["prepared"]) @ directions.T / np.linalg.norm(directions, axis=1)
    x, y = component(1).name, component(2).name
    return Scatter(words.text("working.plot.scores"), x, y, _series(points, labels, groups))


def scree(chain: Chain, words: Words) -> Chart:
    values = as_floats(chain["eigenvalues"][:MOST_LISTED]).tolist()
    listed = ", ".join(as_text((formula(value),)) for value in values)
    return Chart(
        words.text("working.plot.scree", values=listed),
        words.text("working.plot.component"),
        words.text("working.plot.eigenvalue"),
        tuple(str(k + 1) for k in range(len(values))),
        tuple(values),
    )


def plotted(count: int) -> range:
    """The rows that a plot has room for, evenly spaced."""
    return range(0, count, math.ceil(count / MOST_POINTS))


def _series(points: Any, labels: Sequence[str], groups: Sequence[str]) -> tuple[Series, ...]:
    names = row_names(labels, len(points)) if len(points) <= MOST_ROWS else ()
    members: dict[str, list[int]] = {}
    for i in plotted(len(points)):
        members.setdefault(groups[i] if groups else "", []).append(i)
    return tuple(
        Series(tuple(map(point, points[rows])), group, tuple(names[i] for i in rows if names))
        for group, rows in members.items()
    )


def point(vector: Any) -> tuple[float, float]:
    return float(vector[0]), float(vector[1])
