"""A bank entry made ready to draw: its full wording, what it prints and what it must be given."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from eigenpaper.errors import UserError
from eigenpaper.generator.papers.givens import EXTRAS
from eigenpaper.generator.papers.values import DISPLAYS, SLIPPED
from eigenpaper.pca import FLOATING, STEPS, Chain, Problem, kind_of
from eigenpaper.pca.mistakes import MISTAKES
from eigenpaper.pca.quantities import full_name, split
from eigenpaper.question_bank.reading import suggestion
from eigenpaper.question_bank.rules import located, wordings
from eigenpaper.question_bank.schema import Entry, Part
from eigenpaper.question_bank.wording import Source, phrase, placeholders

_GIVES = {
    "data": ("data", "divide_by"),
    "matrix": ("covariance",),
    "deviations": ("covariance", "variances"),
    "eigenvalues": ("eigenvalues",),
    "standardised-eigenvalues": ("eigenvalues",),
    "nothing": (),
}
_FIXABLE = ("data", "covariance", "eigenvalues", "standardize", *EXTRAS)


def names_in(*sources: Source) -> tuple[str, ...]:
    texts = (text for s in sources for text in ([s] if isinstance(s, str) else s.values()))
    return tuple(dict.fromkeys(name for text in texts for name in placeholders(text)))


def wording_of(part: Part) -> Source:
    return part.text or (part.ask and phrase(f"questions.ask.{split(part.ask)[0]}"))


@dataclass(frozen=True)
class Recipe:
    entry: Entry

    @cached_property
    def start(self) -> frozenset[str]:
        """The givens that are drawn as a whole, or fixed."""
        fixed = self.entry.givens
        return frozenset([*_GIVES["data" if "data" in fixed else self.entry.draw.given], *fixed])

    @cached_property
    def size(self) -> int:
        fixed = self.entry.givens
        rows = fixed.get("data") or fixed.get("covariance") or [fixed.get("eigenvalues")]
        return len(rows[0]) if rows[0] else self.entry.draw.size

    @cached_property
    def stem(self) -> Source:
        """The question's own text or, if it has none, a plain statement of what is given."""
        stated = [name for name in ("data", "covariance", "eigenvalues") if name in self.start]
        if self.entry.text or not stated or names_in(*self._statements):
            return self.entry.text
        return phrase(f"questions.given.{stated[0]}")

    @cached_property
    def printed(self) -> tuple[str, ...]:
        """The placeholders that a student sees before answering, options aside."""
        sources = (self.stem, *map(wording_of, self.entry.parts), *self._statements)
        return tuple(name for name in names_in(*sources) if name != "k")

    @cached_property
    def fixed(self) -> bool:
        """Whether the teacher chose the table or the matrix."""
        return not self.entry.givens.keys().isdisjoint(("data", "covariance", "eigenvalues"))

    @cached_property
    def decimals(self) -> bool:
        """Whether the givens are decimals, so that 2.4 is not to be shown as 12/5."""
        return self.entry.draw.given == "standardised-eigenvalues" or "." in str(self.entry.givens)

    @cached_property
    def extras(self) -> tuple[str, ...]:
        settled = self.start | ({"count", "means"} if "data" in self.start else set())
        return tuple(name for name in EXTRAS if name in self.printed and name not in settled)

    @cached_property
    def divides(self) -> bool:
        return "data" in self.start or "count" in (*self.extras, *self.start)

    @cached_property
    def given(self) -> frozenset[str]:
        return self.start | {*self.extras} | ({"divide_by"} if self.divides else set())

    @cached_property
    def seen(self) -> tuple[str, ...]:
        """The quantities that a student can read off the question."""
        told = (DISPLAYS[name].tells if name in DISPLAYS else (name,) for name in self.printed)
        return tuple(full_name(n) for names in told for n in names if not n.startswith(SLIPPED))

    @cached_property
    def told(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for name in self.seen if name not in self.given))

    @cached_property
    def has_story(self) -> bool:
        return bool(self.entry.draw.story) or (
            not (self.fixed or self.entry.columns)
            and not {"story", "x", "y", "z", "data"}.isdisjoint(self.printed)
        )

    @cached_property
    def asked(self) -> tuple[str, ...]:
        return tuple(part.ask for part in self.entry.parts if part.ask)

    @cached_property
    def mistakes(self) -> tuple[str, ...]:
        """Those that must change an answer in every draw."""
        return (*self.entry.catches, *filter(None, [self.entry.slip]))

    @property
    def _statements(self) -> list[Source]:
        return [text for p in self.entry.parts for text in (p.text, p.assertion, p.reason)]

    def check(self) -> None:
        """Refuse an entry that names something unknown, or asks what its text does not settle."""
        with located("givens"):
            self._check_givens()
        for place, source in wordings(self.entry):
            with located(place):
                for name in names_in(source):
                    self._check_placeholder(name)
        for number, part in zip(count(1), self.entry.parts):
            with located(f"part {number}, ask"):
                self._check_ask(part.ask)
        for field in ("catches", "slip"):
            for id in self.entry.catches if field == "catches" else self.mistakes[-1:]:
                if id not in MISTAKES:
                    with located(field):
                        raise UserError(f'"{id}" is no known mistake; {suggestion(id, MISTAKES)}.')

    def _check_givens(self) -> None:
        fixed = self.entry.givens
        for name in fixed:
            if name not in _FIXABLE:
                raise UserError(f'"{name}" cannot be fixed; {suggestion(name, _FIXABLE)}.')
        for name in self.entry.draw.pick:
            if name not in EXTRAS:
                raise UserError(f'"{name}" cannot be picked; {suggestion(name, EXTRAS)}.')
        picks = [(name, value) for name, some in self.entry.draw.pick.items() for value in some]
        for name, value in [*fixed.items(), *picks]:
            if name != "standardize":
                self._check_value(name, value)
        if "data" in fixed or "covariance" in fixed:
            Problem(fixed.get("data"), fixed.get("covariance"))
        if self.entry.columns and len(self.entry.columns) != self.size:
            raise UserError(f"There are {self.size} columns; give `columns` a name for each.")

    def _check_value(self, name: str, value: Any) -> None:
        depth = 2 if name in ("data", "covariance") else int(name in _LISTS)
        try:
            shape = np.shape(FLOATING.numbers(value))
        except (ValueError, TypeError, ZeroDivisionError):
            shape = (0,) * 3
        if len(shape) != depth or 0 in shape:
            example = ("9/10", "[3, 4]", "[[5, 4], [4, 5]]")[depth].replace("9/10", '3 or "9/10"')
            raise UserError(f"`{name}` is not of the right form; write it like {example}.")
        if depth == 1 and name != "eigenvalues" and shape != (self.size,):
            raise UserError(f"`{name}` is of the wrong length; give it {self.size} entries.")

    def _check_placeholder(self, name: str) -> None:
        if name in DISPLAYS:
            if name == "z" and self.size < 3:
                raise UserError("There is no third column for {{ z }}; remove it.")
            for need in (*DISPLAYS[name].needs, *DISPLAYS[name].tells):
                self._check_quantity(need)
        elif name.startswith(SLIPPED) and not self.entry.slip:
            raise UserError(f"{{{{ {name} }}}} needs a mistake; name one in `slip`.")
        elif name != "k":
            self._check_quantity(name.removeprefix(SLIPPED))

    def _check_quantity(self, name: str) -> None:
        family, k = split(name)
        if name not in self.given and not kind_of(name) and name not in ("count", "divisor"):
            known = [*filter(kind_of, STEPS), *DISPLAYS, *EXTRAS]
            if name not in known:
                raise UserError(f'Nothing is called "{name}"; {suggestion(name, known)}.')
        if k > self.size:
            raise UserError(f"There are only {self.size} components; write {family}{self.size}.")
        if missing := _missing(name, self.given):
            mend = f"print {{{{ {missing} }}}}" if missing in EXTRAS else "change `draw.given`"
            raise UserError(f'"{name}" cannot be worked out without {missing}; {mend}.')

    def _check_ask(self, ask: str) -> None:
        if not ask:
            return
        if not kind_of(ask):
            askable = [name for name in STEPS if kind_of(name)]
            raise UserError(f'"{ask}" cannot be asked for; {suggestion(ask, askable)}.')
        self._check_quantity(ask)
        if full_name(ask) in self.seen:
            raise UserError(f"The text prints {ask}, which gives it away; remove one of them.")
        # The step for the eigenvalues leans on the matrix, but a person needs only the equation.
        solvable = ["eigenvalues"] if "charpoly" in self.seen else []
        if missing := _missing(ask, frozenset([*self.seen, *solvable, "divide_by"])):
            shown = "covariance" if missing == "data" and "data" not in self.start else missing
            raise UserError(f"A student cannot find {ask} from the text; print {{{{ {shown} }}}}.")


_LISTS = ("eigenvalues", "means", "point", "direction", "other_direction")


def _missing(quantity: str, known: frozenset[str]) -> str:
    try:
        Chain(FLOATING, dict.fromkeys(known)).route(quantity)
    except KeyError as absent:
        return str(absent.args[0])
    return ""
