"""The resolver: any quantity from the givens, by way of the steps."""

import json
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Self

from eigenpaper.pca.arithmetic import Arithmetic
from eigenpaper.pca.quantities import STEPS, Rule, full_name, needs, split
from eigenpaper.pca.rectangles import covariance_by_gram
from eigenpaper.pca.steps import eigenvector_pointed, prepared_by_scaling

SETTINGS = frozenset({"divide_by", "standardize", "opposite"})  # the givens that are not numbers


@dataclass(frozen=True, eq=False)
class Chain:
    """`chain["pc1"]` works out PC1, and each quantity on the way once."""

    arithmetic: Arithmetic
    givens: Mapping[str, Any]
    swaps: Mapping[str, Rule] = field(default_factory=dict)
    _found: dict[str, Any] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def of(cls, givens: Mapping[str, Any], arithmetic: Arithmetic) -> Self:
        """From plain values, as a problem or a paper holds them."""
        values = {
            full_name(name): value if name in SETTINGS else arithmetic.numbers(value)
            for name, value in givens.items()
        }
        swaps: dict[str, Rule] = (
            {"prepared": prepared_by_scaling} if givens.get("standardize") else {}
        )
        if givens.get("opposite"):
            swaps["eigenvector"] = eigenvector_pointed
        return cls(arithmetic, values, swaps)

    def __getitem__(self, quantity: str) -> Any:
        name = full_name(quantity)
        if name in self.givens:
            return self.givens[name]
        if name not in self._found:
            family, k = split(name)
            rule = _rule(family, self.givens, self.swaps)
            self._found[name] = rule(*[self._argument(need, k) for need in needs(rule)])
        return self._found[name]

    def having(self, values: Mapping[str, Any]) -> Self:
        """The chain in which these quantities have these values, such as a student's own."""
        taken = {full_name(name): value for name, value in values.items()}
        return type(self)(self.arithmetic, {**self.givens, **taken}, self.swaps)

    def starting_from(self, quantities: Iterable[str]) -> Self:
        """The chain in which these quantities count as given, as when a question prints them."""
        started = self.having({name: self[name] for name in quantities})
        started._found.update(self._found)  # no value has changed, so none is worked out again
        return started

    def swapping(self, rules: Mapping[str, Rule]) -> Self:
        """The chain in which these steps are done another way, such as by a known mistake."""
        swapped = type(self)(self.arithmetic, self.givens, {**self.swaps, **rules})
        givens, swaps = frozenset(self.givens), tuple(self.swaps.items())
        for name, value in list(self._found.items()):
            if _steps_behind(name, givens, swaps).isdisjoint(rules):  # so its value still holds
                swapped._found[name] = value
        return swapped

    def route(self, quantity: str, known: Iterable[str] = ()) -> list[str]:
        """The steps to a quantity from the givens and the `known` quantities, in order.

        `KeyError` names a missing given.
        """
        starts = frozenset(self.givens).union(map(full_name, known))
        return list(_route(full_name(quantity), starts, tuple(self.swaps.items())))

    def _argument(self, need: str, k: int) -> Any:
        if need == "arithmetic":
            return self.arithmetic
        return k if need == "k" else self[full_name(need, k)]


def _rule(family: str, givens: Container[str], swaps: Mapping[str, Rule]) -> Rule:
    if family == "covariance" and "rectangle" in givens:
        return covariance_by_gram
    return swaps.get(family) or STEPS[family].rule


@lru_cache(maxsize=8192)
def _route(
    name: str, givens: frozenset[str], swaps: tuple[tuple[str, Rule], ...]
) -> tuple[str, ...]:
    """A route depends only on names, so every set of a paper has the same ones."""
    if name in givens or name in ("arithmetic", "k"):
        return ()
    family, k = split(name)
    rule = _rule(family, givens, dict(swaps))
    routes = [_route(full_name(need, k), givens, swaps) for need in needs(rule)]
    return (*dict.fromkeys(earlier for route in routes for earlier in route), name)


@lru_cache(maxsize=8192)
def _steps_behind(
    name: str, givens: frozenset[str], swaps: tuple[tuple[str, Rule], ...]
) -> frozenset[str]:
    return frozenset(split(step)[0] for step in _route(name, givens, swaps))


def question_chain(givens: Mapping[str, Any], told: Iterable[str], arithmetic: Arithmetic) -> Chain:
    """One chain for a question's drawing, solution and key, so each quantity is worked out once."""
    return _recent_chains(arithmetic)(json.dumps(givens), tuple(told))


@cache
def _recent_chains(arithmetic: Arithmetic) -> Callable[[str, tuple[str, ...]], Chain]:
    """Each arithmetic has its own, so that rejected draws, in floats, push out no exact chain."""

    @lru_cache(maxsize=1024)
    def chain(givens: str, told: tuple[str, ...]) -> Chain:
        return Chain.of(json.loads(givens), arithmetic).starting_from(told)

    return chain
