"""What a question has a student do, whatever its story: to tell repeats, and unequal choices."""

from dataclasses import dataclass

from eigenpaper.generator.papers.recipe import Recipe
from eigenpaper.generator.papers.work import LEEWAY, worth
from eigenpaper.pca import FLOATING, Chain
from eigenpaper.pca.quantities import split
from eigenpaper.pca.scheme import is_written_down
from eigenpaper.question_bank.schema import BankQuestion

# With three variables, these steps are of another order of work.
_LONG_IN_THREE = frozenset({"covariance", "determinant", "charpoly", "eigenvalues", "eigenvector"})


@dataclass(frozen=True)
class Exercise:
    steps: frozenset[str]  # without their numbers, since PC2 is found just as PC1 is
    is_large: bool  # it works through a 3×3 matrix
    work: float  # in marks
    has_plot: bool
    has_table: bool  # each step on a table is repeated for every observation

    def repeats(self, other: "Exercise") -> bool:
        """Whether the two are the same, or one is the other with a single step more."""
        if not (self.steps and other.steps) or self.is_large != other.is_large:
            return False
        is_long = len(self.steps & other.steps) > 1
        return len(self.steps ^ other.steps) <= (1 if is_long else 0)

    def is_as_hard_as(self, other: "Exercise") -> bool:
        is_alike = (self.is_large, self.has_table) == (other.is_large, other.has_table)
        return is_alike and abs(self.work - other.work) <= LEEWAY


def exercise_of(entry: BankQuestion) -> Exercise:
    recipe = Recipe(entry)
    chain = Chain(FLOATING, dict.fromkeys([*recipe.given, *recipe.seen]))
    parts = [part for part in entry.parts if not part.alternative]
    steps = {step for part in parts if part.ask for step in _steps_to(part.ask, chain)}
    families = frozenset(split(step)[0] for step in steps)
    if families & {"charpoly", "correlation_eigenvalues"}:  # to a student, the same exercise
        families |= {"eigenvalues"}
    is_large = recipe.size == 3 and not families.isdisjoint(_LONG_IN_THREE)
    writing = sum(part.marks for part in parts if not part.ask)
    has_plot = not {"scatter", "scree"}.isdisjoint(recipe.printed)
    has_table = "data" in recipe.printed
    return Exercise(families, is_large, worth(steps, recipe) + writing, has_plot, has_table)


def _steps_to(quantity: str, chain: Chain) -> list[str]:
    try:
        return [step for step in chain.route(quantity) if is_written_down(chain, step, quantity)]
    except KeyError:  # a faulty question, which is explained if it comes to be drawn
        return [quantity]
