"""A problem from a student's own book, as a question with the usual parts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from eigenpaper.errors import UnusableProblem
from eigenpaper.generator.exact import EXACT
from eigenpaper.generator.formulas import formula
from eigenpaper.generator.working import data_table
from eigenpaper.notation.blocks import Blocks, Paragraph
from eigenpaper.paper import Part, Question
from eigenpaper.pca import FLOATING, Problem
from eigenpaper.pca.mistakes import value_if_any
from eigenpaper.pca.problem import HAND_SIZE
from eigenpaper.pca.quantities import split
from eigenpaper.practice.attempt import Attempt, Progress
from eigenpaper.practice.languages import blocks_in
from eigenpaper.practice.problems import read_problem
from eigenpaper.practice.solving import solve
from eigenpaper.tables import read_text
from eigenpaper.wording.words import Words, languages, phrase

MOST_ROWS = 30
MOST_CHARACTERS = 2000


@dataclass(frozen=True)
class OwnProblem:
    rows: str  # as typed. It is never taken for the name of a file
    is_matrix: bool = False
    divisor: str = "n"
    standardize: bool = False  # for a table

    def attempt(self, progress: Progress, lang: str) -> Attempt:
        return Attempt(
            self._question, progress, lang, in_order=False, helped=False, working_apart=True
        )

    def working(self, lang: str) -> Blocks:
        return blocks_in(lang, lambda words: solve(self._problem, lang=words.lang).blocks[1:])

    @cached_property
    def _problem(self) -> Problem:
        if not self.rows.strip():
            raise UnusableProblem("There are no numbers; type the table.", "too-small")
        if len(self.rows) <= MOST_CHARACTERS:
            table = read_text(self.rows)
            if self.is_matrix:
                problem = read_problem(matrix=table, divisor=self.divisor)
            else:
                problem = read_problem(table, divisor=self.divisor, standardize=self.standardize)
            rows = problem.data or problem.matrix or ()
            if len(rows) <= MOST_ROWS and len(rows[0]) <= HAND_SIZE:
                return problem
        raise UnusableProblem("This is too large; type fewer rows or columns.", "too-large")

    @cached_property
    def _question(self) -> Question:
        parts = (
            Part(label=ask, letter=letter, marks=1, ask=ask, key={}, text=_part_text(ask))
            for letter, ask in zip(ascii_lowercase, self._asked(), strict=False)
        )
        return Question(
            id="own",
            number=1,
            topic="pca",
            level="medium",
            kind="long",
            givens=self._problem.givens,
            variables={"en": self._problem.variables},
            labels=self._problem.labels,
            text={code: self._statement(Words(code)) for code in languages()},
            parts=tuple(parts),
        )

    def _asked(self) -> Iterator[str]:
        chain = self._problem.chain()
        components = (f"pc{k}" for k in range(1, len(chain["covariance"]) + 1))
        for ask in ("means", "covariance", "charpoly", "eigenvalues", *components):
            if ask not in chain.givens and value_if_any(chain, ask) is not None:
                yield ask
        yield from (ask for ask in ("scores", "explained") if value_if_any(chain, ask) is not None)

    def _statement(self, words: Words) -> Blocks:
        problem = self._problem
        chain = problem.chain(EXACT if problem.by_hand else FLOATING)
        if problem.matrix:
            matrix = formula(chain["covariance"], decimals="." in self.rows)
            return (Paragraph(words.say("questions.given.covariance", covariance=matrix)),)
        rules = [f"questions.divisor.{self.divisor}"]
        if self.standardize:
            rules.append("practice.own.scaled")
        return (
            data_table(chain, problem.variables, problem.labels),
            *(Paragraph(words.say(rule)) for rule in rules),
        )


def _part_text(ask: str) -> dict[str, Blocks]:
    family, k = split(ask)
    source = phrase(f"questions.ask.{family}")
    return {code: Words(code).blocks(source, {"k": k}) for code in languages()}
