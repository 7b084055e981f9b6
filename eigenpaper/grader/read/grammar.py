"""The strict grammar: statements as a number, a list, a vector or a matrix.

`x = 310/5 = 62, y = 55` is two chains of links. It gives the answer in two forms, (310/5, 55) and
(62, 55), and each form is a claim.
"""

import math
from collections.abc import Iterator

from msgspec import Struct

from eigenpaper.grader.read.equations import read_equation
from eigenpaper.grader.read.labels import placed_by_labels
from eigenpaper.grader.read.reading import AsRead, Claim, Expected, Guess, Reading, Sure
from eigenpaper.grader.read.statements import Statement, letters
from eigenpaper.grader.read.values import Nested, leaves, shaped, value_of_formula
from eigenpaper.grader.read.vocabulary import FORMULAS, WORDS
from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.parser.pratt import parse_tokens
from eigenpaper.notation.tree import Grid, Node
from eigenpaper.pca import Kind

# What a space may mean: the depths of brackets at which it parts entries, and whether it may still
# join a mixed number. `1 -2` and `8 1/2` are one number or two, and only the shape can tell.
Spacing = tuple[range, bool]
SPACINGS = ((range(0), True), (range(1, 99), True), (range(99), True), (range(99), False))


class _Link(Struct, frozen=True):
    statement: Statement
    node: Node
    values: list[Nested]  # one, or one for each meaning of its ±
    open_signs: int  # how many ± it has that no ∓ settles


def read_statements(statements: list[Statement], expected: Expected) -> Reading:
    """With the first meaning of a space that gives the expected shape, or else the plainest."""
    links = [link for statement in statements for link in statement.links]
    if expected.kind is Kind.POLYNOMIAL and any(map(letters, links)):
        return read_equation(statements, expected)
    spaced = any(token.spaced for link in links for token in link[1:])
    misfits: list[Reading] = []
    errors: list[NotationError] = []
    for spacing in SPACINGS if spaced else SPACINGS[:1]:
        try:
            chains = [list(_links(statement, spacing, expected)) for statement in statements]
            reading = _read_forms(_forms(chains, expected), expected)
        except NotationError as error:
            errors.append(error)
            continue
        if reading.fits:
            return reading
        misfits.append(reading)
        if len(reading.claims[-1]) > 3 * math.prod(expected.shape):
            break  # parting it would only give more
    doubts = [error for error in errors if error.reason.startswith(("ambiguous", "too-"))]
    if doubts or not misfits:
        raise (doubts or errors)[-1]
    return misfits[0]


def _links(statement: Statement, spacing: Spacing, expected: Expected) -> Iterator[_Link]:
    for tokens in statement.links:
        node = parse_tokens(tokens, *spacing)
        if type(node) is Grid and tokens[0].kind == "|" and expected.shape:
            node = Grid(node.rows)  # bars may stand for the brackets of a matrix
        signs = [token.text if token.text == "Σ" else token.kind for token in tokens]
        turns = (1, -1) if "±" in signs or "∓" in signs else (1,)
        try:
            values = [value_of_formula(node, expected, turn) for turn in turns]
        except NotationError as error:
            is_its_formula = FORMULAS.get(expected.family, set(signs)).intersection(signs)
            if error.reason == "unknown" and is_its_formula and tokens is not statement.links[-1]:
                continue  # a formula in letters, such as Σx/n, only names the value
            raise
        if values[1:] and expected.kind is Kind.VALUES:  # 5 ± 4 lists two eigenvalues
            upper, lower = map(leaves, values)
            values = [[*upper, *(b for a, b in zip(upper, lower, strict=True) if a != b)]]
        yield _Link(statement, node, values, signs.count("±") - signs.count("∓"))


def _forms(chains: list[list[_Link]], expected: Expected) -> list[list[_Link]]:
    for index, links in enumerate(chains[:-1]):
        before, after = [*chains[:index], links[:-1]], [links[-1:], *chains[index + 1 :]]
        # In `5 ± 4 = 9, 1` the = stands between two whole lists.
        leads_list = links[1:] and not after[1][0].statement.labels
        if leads_list and shaped([chain[-1].values[0] for chain in before], expected):
            return _forms(before, expected) + _forms(after, expected)
    longest = max(map(len, chains))
    return [[links[min(n, len(links) - 1)] for links in chains] for n in range(longest)]


def _read_forms(forms: list[list[_Link]], expected: Expected) -> Reading:
    """A form with a ± is two claims, which are alternatives."""
    claims: list[Claim] = []
    shown: list[AsRead] = []
    fits = sure = placed = True
    for links in forms:
        statements = [link.statement for link in links]
        has_both_signs = any(len(link.values) > 1 for link in links)
        if has_both_signs and sum(link.open_signs for link in links) > 1:
            raise NotationError("ambiguous-signs")
        upper, lower = [link.values[0] for link in links], [link.values[-1] for link in links]
        for values in (upper, lower) if has_both_signs else (upper,):
            by_labels = placed_by_labels(statements, values, expected)
            as_typed = _as_typed(statements, values, expected)
            claim = by_labels or shaped(as_typed, expected)
            claims.append(claim or leaves(as_typed))
            fits, placed = fits and claim is not None, by_labels is not None
        if expected.kind is not Kind.VALUES:  # these alone may be in any order, or parted by "or"
            fits &= not any(statement.after == "or" for statement in statements[1:])
            sure &= placed or not any(s.labels or s.after == "⇒" for s in statements[1:])
        nodes = [link.node for link in links]
        shown.append(AsRead(nodes, expected, claims[-1] if fits else [], has_both_signs))
    chain = " = ".join(map(str, shown)) if shown[1:] else shown[0]
    return (Sure if sure else Guess)(claims, chain, fits, len(claims) > len(forms), placed=placed)


def _as_typed(statements: list[Statement], values: list[Nested], expected: Expected) -> Nested:
    """The values line by line, each as often as it counts: `3 (twice)`, `both 65`."""
    size = max(expected.shape, default=0)
    typed = [entry.value for entry in leaves(values)]
    times = {"thrice": 3, "twice": 2, "each": size}
    lines: list[list[Nested]] = []
    for statement, value in zip(statements, values, strict=True):
        if not lines or statement.after in (";", "\n"):
            lines.append([])
        lines[-1].append(value)
        words, last = set(statement.words), leaves(value)[-1]
        counts = [count for name, count in times.items() if WORDS[name] & words]
        # "3, 3 (twice)" has its repeat already, but "9 twice and 1" is one value too many.
        is_counted = {"twice", "thrice"} & words and typed.count(last.value) == 1
        if counts and (len(typed) < size or is_counted):
            lines[-1] += [last] * (counts[0] - 1)
    return list(lines)
