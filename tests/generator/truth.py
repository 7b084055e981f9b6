"""Checks a step's working line by line, with its letters standing for values found by NumPy."""

from itertools import combinations_with_replacement, pairwise
from string import ascii_uppercase

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from eigenpaper.generator.working.layouts import Setup
from eigenpaper.generator.working.symbols import bar, hat, sigma
from eigenpaper.notation.blocks import Formulas, Paragraph
from eigenpaper.notation.build import DOTS, ZERO
from eigenpaper.notation.evaluate import evaluate
from eigenpaper.notation.printers.plain import plain
from eigenpaper.notation.tree import Number, Relation, Symbol
from eigenpaper.notation.walk import walk

LAMBDA = Symbol("λ")


def lines_of(step):
    for line in step.lines:
        block = line.block if isinstance(line, Setup) else line
        if isinstance(block, Formulas | Paragraph):
            items = block.items if isinstance(block, Formulas) else block.spans
            yield from (item for item in items if isinstance(item, Relation))


def letters(problem, work):
    """Only the choice of eigenvectors comes from the product, and Cv = λv is checked for them."""
    known = {"Σ": 0.0}
    if problem.data:
        data = np.array(problem.data, dtype=float)
        ddof = int(problem.divisor == "n-1")
        spreads = data.std(axis=0, ddof=ddof)
        scales = spreads if problem.standardize else np.ones(len(spreads))
        table = (data - data.mean(axis=0)) / scales
        raw, matrix = np.cov(data.T, ddof=ddof), np.cov(table.T, ddof=ddof)
        for j, x in enumerate(work.symbols):
            known |= {plain(bar(x)): data[:, j].mean(), plain(sigma(x)): spreads[j]}
            known |= {plain(x): data[0, j], f"Var({plain(x)})": raw[j, j]}
            known[_numbered("z", j + 1)] = table[0, j]
        for i, j in combinations_with_replacement(range(len(raw)), 2):
            known[f"Cov({plain(work.symbols[i])}, {plain(work.symbols[j])})"] = raw[i, j]
            known[f"Cov({_numbered('z', i + 1)}, {_numbered('z', j + 1)})"] = matrix[i, j]
    else:
        matrix = np.array(problem.matrix, dtype=float)
        if problem.standardize:
            matrix = matrix / np.sqrt(np.outer(matrix.diagonal(), matrix.diagonal()))
    values = np.linalg.eigvalsh(matrix)[::-1]
    vectors = work["eigensystem"].vectors.astype(float)
    units = vectors / np.linalg.norm(vectors, axis=1)[:, None]
    assert np.allclose(units @ matrix, values[:, None] * units, atol=1e-9 * abs(values).max())
    known |= {"C": matrix, "I": np.eye(len(matrix)), "E": values[work.k :].sum()}
    known |= dict(zip("abc", vectors[work.k - 1], strict=False))
    for k, value in enumerate(values, 1):
        known |= {_numbered("λ", k): value, _numbered("v", k): vectors[k - 1]}
        known |= {f"PC{k}": units[k - 1], _numbered("S", k): np.poly(values)[k] * (-1) ** k}
    if problem.data:
        for k, value in enumerate(np.linalg.svd(table, compute_uv=False), 1):
            known[_numbered("s", k)] = value
        known |= {_numbered("s", k + 1): 0.0 for k in range(len(table), len(values))}
        names = ascii_uppercase if len(table) <= 12 else map(str, range(1, len(table) + 1))
        for name, score in zip(names, table @ units[work.k - 1], strict=False):
            known[plain(Symbol("t", name))] = score
        rebuilt = data.mean(axis=0) + table[0] @ units[: work.k].T @ units[: work.k] * scales
        known |= dict(zip(map(plain, map(hat, work.symbols)), rebuilt, strict=True))
    if work.name.startswith("k_by"):
        known["k"] = work.value
    return known, values


def _numbered(letter, k):
    return plain(Symbol(letter, str(k)))


def is_true(line, known, roots):
    """A line with λ in it is an identity, but where it ends in 0 or starts with λ: then it holds
    at the roots. Each side that is written in full is compared with the next."""
    if "⇒" in line.signs:
        return all(is_true(side, known, roots) for side in line.sides)
    line = swapped(line, lambda node: _total(node, roots))
    if LAMBDA not in walk(line):
        return _holds(line, known)
    if line.sides[0] == LAMBDA:
        return all(
            any(_holds(line, known | {"λ": root, "±": sign}) for root in roots) for sign in (1, -1)
        )
    identity = line
    if line.sides[-1] == ZERO:
        if not all(
            _holds(line, known | {"λ": root}, abs(roots).max() ** len(roots)) for root in roots
        ):
            return False
        identity = Relation(line.sides[:-1], line.signs[:-1])
    return all(_holds(identity, known | {"λ": trial}) for trial in (-1.7, 0.3, 11.9))


def _total(node, roots):
    if plain(node) == "Σλ":
        return Number(repr(float(roots.sum())))
    return None


def _holds(line, known, scale=0.0):
    scale = max(scale, abs(known["C"]).max())
    links = zip(pairwise(line.sides), line.signs, strict=True)
    for (left, right), sign in links:
        if DOTS in walk(left) or DOTS in walk(right):
            continue
        (a, a_slack), (b, b_slack) = _measured(left, known), _measured(right, known)
        noise = 1e-9 * max(scale, np.abs(a).max())
        slack = noise + (0 if sign == "=" else a_slack + b_slack)
        gap = np.squeeze(a) - np.squeeze(b)
        verdicts = {"<": gap < slack, "≤": gap <= slack, ">": gap > -slack, "≥": gap >= -slack}
        if not np.all(verdicts.get(sign, np.abs(gap) <= slack)):
            return False
    return True


def _measured(side, known):
    """Its value, and how far the rounding of its numbers could have moved that."""
    value, slack = evaluate(side, known), 0.0
    for number in (part for part in walk(side) if isinstance(part, Number) and part.rounded):
        mantissa, _, exponent = number.digits.partition("e")
        step = 0.6 * 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
        moved = Number(repr(float(number.digits) + step))
        nudged = swapped(side, lambda node, old=number, new=moved: new if node is old else None)
        slack += np.abs(evaluate(nudged, known) - value).max()
    return value, slack


def swapped(node, change):
    if isinstance(node, tuple):
        return tuple(swapped(part, change) for part in node)
    if not isinstance(node, Struct):
        return node
    return change(node) or type(node)(*swapped(astuple(node), change))
