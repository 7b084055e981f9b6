"""What a question has a student do, whatever its story: to tell repeats, and unequal choices."""

from dataclasses import dataclass

from eigenpaper.generator.papers.recipe import Recipe
from eigenpaper.pca import FLOATING, Chain, kind_of
from eigenpaper.pca.quantities import split
from eigenpaper.question_bank.schema import BankQuestion

# How many times as long these steps take with three variables as with two.
_LONGER_IN_THREE = {
    "covariance": 2,
    "determinant": 2,
    "charpoly": 3,
    "eigenvalues": 3,
    "eigenvector": 2,
}
MOST_UNEQUAL = 1.4  # the work of one alternative, over that of the other


@dataclass(frozen=True)
class Exercise:
    steps: frozenset[str]  # without their numbers, since PC2 is found just as PC1 is
    is_large: bool  # it works through a 3×3 matrix
    work: float  # a unit for each ordinary step, and for each mark of writing
    has_plot: bool

    def repeats(self, other: "Exercise") -> bool:
        """Whether the two are the same, or one is the other with a single step more."""
        if not (self.steps and other.steps) or self.is_large != other.is_large:
            return False
        is_long = len(self.steps & other.steps) > 1
        return len(self.steps ^ other.steps) <= (1 if is_long else 0)

    def is_as_hard_as(self, other: "Exercise") -> bool:
        less, more = sorted((self.work, other.work))
        return self.is_large == other.is_large and more <= MOST_UNEQUAL * less


def exercise_of(entry: BankQuestion) -> Exercise:
    recipe = Recipe(entry)
    chain = Chain(FLOATING, dict.fromkeys([*recipe.given, *recipe.seen]))
    parts = [part for part in entry.parts if not part.alternative]
    steps = {step for part in parts if part.ask for step in _steps_to(part.ask, chain)}
    families = [split(step)[0] for step in steps]
    weights = _LONGER_IN_THREE if recipe.size == 3 else {}
    is_large = any(family in weights for family in families)
    work = sum(weights.get(family, 1) for family in families)
    writing = sum(part.marks for part in parts if not part.ask)
    has_plot = not {"scatter", "scree"}.isdisjoint(recipe.printed)
    return Exercise(frozenset(families), is_large, work + writing, has_plot)


def _steps_to(quantity: str, chain: Chain) -> list[str]:
    try:
        return [step for step in chain.route(quantity) if kind_of(step)]
    except KeyError:  # a faulty question, which is explained if it comes to be drawn
        return [quantity]
