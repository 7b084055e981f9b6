"""What one chain says that a quantity is."""

from functools import cached_property

from eigenpaper.grader.read import Expected, Names
from eigenpaper.pca import Chain, Kind, kind_of
from eigenpaper.pca.quantities import full_name, split
from eigenpaper.pca.sameness import floats


class Key:
    def __init__(self, chain: Chain, quantity: str) -> None:
        self.chain = chain
        self.quantity = full_name(quantity)
        self.kind = kind_of(quantity) or Kind.NUMBER
        self.family, self.k = split(self.quantity)
        self.array = floats(chain[quantity])
        self.values: list[float] = self.array.ravel().tolist()

    def expected(self, names: Names) -> Expected:
        standardised = self.kind is Kind.MATRIX and "standardised" in self.route
        return Expected(self.kind, self.array.shape, self.family, self.k, names, standardised)

    @cached_property
    def route(self) -> list[str]:
        return self.chain.route(self.quantity)

    @property
    def stage(self) -> tuple[int, int]:
        """Later for a quantity that may rest on another."""
        # A vector comes after the equation and its roots, though its route does not pass them.
        return len(self.route) + 3 * (f"eigenvector{self.k}" in self.route), self.k

    @cached_property
    def signed(self) -> bool:
        """Has the student, or the question, settled which way the component points?"""
        givens = self.chain.givens
        if not any(map(is_pc, givens)):
            return False
        loose = Chain(self.chain.arithmetic, {n: v for n, v in givens.items() if not is_pc(n)})
        try:
            rests_on = set(filter(is_pc, loose.route(self.quantity)))
        except KeyError:  # the component is a given, with no matrix behind it
            return True
        return bool(rests_on) and rests_on <= givens.keys()


def is_pc(quantity: str) -> bool:
    return split(quantity)[0] == "pc"
