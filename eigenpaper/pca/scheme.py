"""The marking scheme: the steps that a person takes, and the marks that each line of them earns.

The printed solution and the grader's step marks both come from here.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import cycle, groupby, islice
from typing import NamedTuple

from eigenpaper.pca.chain import Chain
from eigenpaper.pca.quantities import full_name, kind_of, split

# These steps earn marks for a line of method, as well as for their result.
WITH_METHOD = frozenset(
    {
        "covariance",
        "charpoly",
        "eigenvalues",
        "eigenvector",
        "scores",
        "rebuilt_matrix",
        "point_rebuilt",
        "point_error",
        "determinant",
        "rescaled_covariance",
        "correlation_eigenvalues",
        "k_by_threshold",
        "k_by_elbow",
        "k_by_kaiser",
    }
)


class Line(NamedTuple):
    step: str
    is_result: bool


def steps_to(chain: Chain, quantities: Iterable[str], shown: Set[str]) -> list[str]:
    """The steps that a person writes down to reach these quantities, except those `shown`."""
    steps: list[str] = []
    for quantity in quantities:
        _add_steps_to(full_name(quantity), chain, shown, steps)
    return steps


def _add_steps_to(quantity: str, chain: Chain, shown: Set[str], steps: list[str]) -> None:
    for name in chain.route(quantity, known=(*shown, *steps)):
        if name not in steps and is_written_down(chain, name, quantity):
            for earlier in _worked_first(chain, name, {*chain.givens, *shown, *steps}):
                _add_steps_to(earlier, chain, shown, steps)
            steps.append(name)


def is_written_down(chain: Chain, step: str, goal: str) -> bool:
    """A value that has two names on the way to the goal is written, and earns its marks, once."""
    if step == "covariance" and "rectangle" in chain.givens:  # it is AᵀA
        return False
    if (split(step)[0], split(goal)[0]) == ("pc", "loadings"):
        return False
    return bool(kind_of(step)) and step != "leading_eigenvalues"


def _worked_first(chain: Chain, step: str, known: Set[str]) -> list[str]:
    """What a person works out before a step, though the step's function can do without it."""
    family, k = split(step)
    if family == "reconstruction":
        return [f"scores{n}" for n in range(1, k + 1)]
    if family != "eigenvector" or f"eigenvalue{k}" in known:
        return []
    is_last = k == len(chain[step])
    by_shortcut = is_last and not known.isdisjoint({"last_by_trace", "last_by_determinant"})
    return [] if by_shortcut or is_known_to_be_zero(chain, k, known) else ["eigenvalues"]


def is_known_to_be_zero(chain: Chain, k: int, known: Set[str]) -> bool:
    """Whether the determinant alone has shown that this eigenvalue is 0."""
    if "determinant" not in known or "eigenvalues" in known:
        return False
    return chain.arithmetic.is_zero(chain[f"eigenvalue{k}"])


def shown_before(chain: Chain, parts: Sequence[tuple[str, str]]) -> Iterator[frozenset[str]]:
    """For each part, as its letter and what it asks, the steps that earlier parts have worked."""
    shown: frozenset[str] = frozenset()
    for _, grouped in groupby(parts, lambda part: part[0]):
        asks = [ask for _, ask in grouped]
        yield from [shown] * len(asks)
        # Alternatives share a letter. Later parts may lean only on what each of them shows.
        shown |= set.intersection(*(set(steps_to(chain, filter(None, [a]), shown)) for a in asks))


def marks_by_line(steps: Sequence[str], marks: float) -> dict[Line, float]:
    """In the order of the working. Halves go to the answer, then other results, then method."""
    return dict(_marks_by_line(tuple(steps), marks))


@lru_cache(maxsize=1024)
def _marks_by_line(steps: tuple[str, ...], marks: float) -> dict[Line, float]:
    last, *earlier = reversed(steps)
    in_turn = [last, *sorted(earlier, key=lambda step: not has_method(step))]
    results = [Line(step, True) for step in in_turn]
    methods = [Line(step, False) for step in in_turn if has_method(step)]
    halves = Counter(islice(cycle(results + methods), round(2 * marks)))
    lines = (Line(step, is_result) for step in steps for is_result in (False, True))
    return {line: halves[line] / 2 for line in lines if line.is_result or has_method(line.step)}


def has_method(step: str) -> bool:
    return split(step)[0] in WITH_METHOD
