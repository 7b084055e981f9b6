"""Checks a step's working line by line, with its letters standing for values found by NumPy."""

import re
from itertools import combinations_with_replacement, pairwise
from string import ascii_uppercase

import msgspec
import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from eigenpaper.generator.working.layouts import Setup
from eigenpaper.generator.working.symbols import bar, hat, sigma, summed
from eigenpaper.notation.blocks import Formulas, Table
from eigenpaper.notation.build import ZERO
from eigenpaper.notation.evaluate import evaluate
from eigenpaper.notation.tree import Number, Relation, Symbol, Text
from eigenpaper.notation.walk import walk
from eigenpaper.notation.writers.plain import plain

LAMBDA = Symbol("λ")


def lines_of(step):
    for line in step.lines:
        block = line.block if isinstance(line, Setup) else line
        if not isinstance(block, Table):
            items = block.items if isinstance(block, Formulas) else block.spans
            stated = (item for item in items if isinstance(item, Relation))
            yield from (item for item in stated if item.sides[-1] != Text("?"))


class Oracle:
    """Only the choice of eigenvectors comes from the product, and Cv = λv is checked for them."""

    def __init__(self, problem, work):
        self.symbols, self.known, self.data = work.symbols, {}, problem.data
        matrix = self._moments(problem) if problem.data else np.array(problem.matrix, dtype=float)
        if problem.standardize:
            matrix = matrix / np.sqrt(np.outer(matrix.diagonal(), matrix.diagonal()))
        self.roots = np.linalg.eigvalsh(matrix)[::-1]
        self.vectors = work["eigensystem"].vectors.astype(float)
        self.units = self.vectors / np.linalg.norm(self.vectors, axis=1)[:, None]
        scale, minors = abs(matrix).max(), np.poly(-self.roots)
        assert abs(self.units @ matrix - self.roots[:, None] * self.units).max() < 1e-8 * scale
        self.known |= {"C": matrix, "I": np.eye(len(matrix)), "scale": scale}
        for k, value in enumerate(self.roots, 1):
            self.known |= {_numbered("λ", k): value, _numbered("v", k): self.vectors[k - 1]}
            self.known |= {f"PC{k}": self.units[k - 1], _numbered("S", k): minors[k]}
        for i, j in combinations_with_replacement(range(len(matrix)), 2):
            self.known[f"Cov({_numbered('z', i + 1)}, {_numbered('z', j + 1)})"] = matrix[i, j]

    def _moments(self, problem):
        data, names = np.array(problem.data, dtype=float), list(map(plain, self.symbols))
        matrix = np.cov(data.T, ddof=int(problem.divisor == "n-1"))
        self.means, spreads = data.mean(axis=0), np.sqrt(matrix.diagonal())
        self.scales = spreads if problem.standardize else 1
        self.table = (data - self.means) / self.scales
        singular = [*np.linalg.svd(self.table, compute_uv=False), 0.0, 0.0]
        for j, x in enumerate(self.symbols):
            self.known |= {plain(bar(x)): self.means[j], plain(sigma(x)): spreads[j]}
            self.known |= {names[j]: data[0, j], f"Var({names[j]})": matrix[j, j]}
            self.known[_numbered("z", j + 1)] = self.table[0, j]
            self.known[_numbered("s", j + 1)] = singular[j]
            self.known |= {f"Cov({names[i]}, {names[j]})": matrix[i, j] for i in range(j)}
        return matrix

    def letters(self, work):
        """What the letters stand for in this step, and the eigenvalues."""
        k = work.k
        known = self.known | dict(zip("abc", self.vectors[k - 1], strict=False))
        known |= {"E": self.roots[k:].sum(), "k": work.value}
        if work.name.startswith("scores"):
            count = len(self.table)
            names = ascii_uppercase if count <= 12 else map(str, range(1, count + 1))
            for name, score in zip(names, self.table @ self.units[k - 1], strict=False):
                known[plain(Symbol("t", name))] = score
        if self.data and work.name.startswith("reconstruction"):
            rebuilt = self.means + self.table[0] @ self.units[:k].T @ self.units[:k] * self.scales
            known |= dict(zip(map(plain, map(hat, self.symbols)), rebuilt, strict=True))
        return known, self.roots


def _numbered(letter, k):
    return plain(Symbol(letter, str(k)))


def is_true(line, known, roots):
    """A line with λ in it is an identity, but where it ends in 0 or starts with λ: then it holds
    at the roots. Each side that is written in full is compared with the next."""
    if "⇒" in line.signs:
        return all(is_true(side, known, roots) for side in line.sides)
    text = plain(line)
    if "Σλ" in text:
        total = Number(repr(float(roots.sum())))
        line = swapped(line, lambda node: total if node == summed(LAMBDA) else None)
    if not re.search("(?<!Σ)λ(?![₁-₉])", text):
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
    return all(_holds(identity, known | {"λ": trial}) for trial in (-1.7, 11.9))


def _holds(line, known, scale=0.0):
    scale = max(scale, known["scale"])
    values = [None if _is_abridged(side) else evaluate(side, known) for side in line.sides]
    for sides, (a, b), sign in zip(pairwise(line.sides), pairwise(values), line.signs, strict=True):
        if a is None or b is None:
            continue
        if sign == "=" and isinstance(a, float) and abs(a - b) < 1e-9 * scale:
            continue
        gap = np.squeeze(a) - np.squeeze(b)
        miss = {"<": gap, "≤": gap, ">": -gap, "≥": -gap}.get(sign, abs(gap)).max()
        miss -= 1e-9 * max(scale, np.abs(a).max())
        if not (miss <= 0 or (sign != "=" and miss <= sum(_slack(side, known) for side in sides))):
            return False
    return True


def _is_abridged(side):
    return "…".encode() in msgspec.json.encode(side)


def _slack(side, known):
    """How far the rounding of its numbers could have moved its value."""
    value, slack = evaluate(side, known), 0.0
    for number in (part for part in walk(side) if isinstance(part, Number) and part.rounded):
        mantissa, _, exponent = number.digits.partition("e")
        step = 0.6 * 10.0 ** (int(exponent or 0) - len(mantissa.partition(".")[2]))
        moved = Number(repr(float(number.digits) + step))
        nudged = swapped(side, lambda node, old=number, new=moved: new if node is old else None)
        slack += np.abs(evaluate(nudged, known) - value).max()
    return slack


def swapped(node, change):
    if isinstance(node, tuple):
        return tuple(swapped(part, change) for part in node)
    if not isinstance(node, Struct):
        return node
    return change(node) or type(node)(*swapped(astuple(node), change))
