"""A bank entry made ready to draw: its full wording, what it prints and what it must be given."""

from dataclasses import dataclass
from functools import cached_property

from eigenpaper.generator.papers.givens import EXTRAS
from eigenpaper.generator.papers.values import DISPLAYS, SLIPPED
from eigenpaper.pca import FLOATING, Chain
from eigenpaper.pca.quantities import full_name, split
from eigenpaper.question_bank.schema import BankQuestion, Part
from eigenpaper.wording.words import Source, phrase, placeholders

_GIVES = {
    "data": ("data", "divide_by"),
    "matrix": ("covariance",),
    "deviations": ("covariance", "variances"),
    "eigenvalues": ("eigenvalues",),
    "standardised-eigenvalues": ("eigenvalues",),
    "rectangle": ("rectangle",),
    "nothing": (),
}


def names_in(*sources: Source) -> tuple[str, ...]:
    texts = (text for s in sources for text in ([s] if isinstance(s, str) else s.values()))
    return tuple(dict.fromkeys(name for text in texts for name in placeholders(text)))


def wording_of(part: Part) -> Source:
    return part.text or (part.ask and phrase(f"questions.ask.{split(part.ask)[0]}"))


@dataclass(frozen=True)
class Recipe:
    entry: BankQuestion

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
    def columns(self) -> tuple[Source, ...]:
        """Their names, unless a story gives them."""
        return self.entry.columns or tuple("xyz"[: self.size] if self.size <= 3 else ())

    @cached_property
    def stem(self) -> Source:
        """The question's own text or, if it has none, a plain statement of what is given."""
        starts = ("data", "covariance", "eigenvalues", "rectangle")
        stated = [name for name in starts if name in self.start]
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
    def varies(self) -> bool:
        return self.entry.draw.given != "nothing" or bool(self.extras)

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
    def tested(self) -> tuple[str, ...]:
        """Where a mistake should show: in a slip that is printed, or else in what is asked."""
        slips = (name.removeprefix(SLIPPED) for name in self.printed if name.startswith(SLIPPED))
        return tuple(slips) or self.asked

    @cached_property
    def mistakes(self) -> tuple[str, ...]:
        """Those that must change an answer in every draw."""
        return (*self.entry.catches, *filter(None, [self.entry.slip]))

    @cached_property
    def face(self) -> list[Source]:
        """Every text of the question as a student is handed it."""
        wrong = [w if isinstance(w, str) else w.text for p in self.entry.parts for w in p.wrong]
        right = [text for part in self.entry.parts for text in part.rights]
        return [self.stem, *self._statements, *right, *wrong]

    @cached_property
    def rests_on(self) -> list[tuple[str, ...]]:
        """For each part, the letters of the earlier ones that a retry must set with it."""
        lettered = list(zip(self.entry.letters, self.entry.parts, strict=True))
        return [
            tuple(
                dict.fromkeys(
                    before
                    for before, earlier in lettered
                    if before < letter and self._leans_on(part, earlier, before)
                )
            )
            for letter, part in lettered
        ]

    def _leans_on(self, part: Part, earlier: Part, letter: str) -> bool:
        # Words of its own may speak of any earlier part, unless it declares which.
        if part.rests_on is None and (part.text or not part.ask):
            return True
        if letter in (part.rests_on or ()):
            return True
        if not part.ask:
            return False
        route = Chain(FLOATING, dict.fromkeys([*self.given, *self.seen])).route(part.ask)
        # An earlier part may also print numbers, such as a new point, that this one goes on using.
        brought_in = set(names_in(wording_of(earlier))) - {"k", *names_in(self.stem)}
        return full_name(earlier.ask) in route or bool(brought_in)

    @property
    def _statements(self) -> list[Source]:
        return [text for p in self.entry.parts for text in (p.text, p.assertion, p.reason)]
