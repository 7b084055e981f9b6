"""What the reader is told of a part, and what it gives back."""

from collections.abc import Sequence

from msgspec import Struct

from eigenpaper.notation.parser import NotationError
from eigenpaper.notation.tree import MINUS, Node
from eigenpaper.notation.writers.plain import plain
from eigenpaper.pca import Kind

Names = tuple[tuple[str, ...], ...]  # a question's names for its columns and rows, in each language


class Expected(Struct, frozen=True):
    """A part's kind, shape and name. The reader never learns its value."""

    kind: Kind
    shape: tuple[int, ...]
    family: str = ""  # the "pc" of pc2
    k: int = 0  # the 2 of pc2
    names: Names = ()
    standardised: bool = False  # so that its covariances are correlations too


class TypedNumber(Struct, frozen=True, gc=False):
    value: float
    places: int | None = None  # as typed, for a bare decimal or whole number
    worked: bool = False  # a formula with a decimal in it, such as 1/1.414
    percent: bool = False  # it was typed with its % sign
    in_full: bool = False  # 1.110e+02 has dropped no zeros, and shows figures enough

    def as_percentage(self) -> "TypedNumber":
        places = None if self.places is None else self.places + 2
        return TypedNumber(self.value / 100, places, self.worked, True, self.in_full)


Claim = list[TypedNumber]  # the entries of one answer, row by row


class AsRead(Struct, frozen=True):
    """An answer as it was read. It is printed only when someone asks to see it."""

    nodes: list[Node]
    expected: Expected
    claim: Claim = []  # the entries in their places, if it has the expected shape
    both_signs: bool = False

    def __str__(self) -> str:
        is_equation = self.expected.kind is Kind.POLYNOMIAL and not self.claim
        typed = (" = " if is_equation else ", ").join(map(plain, self.nodes))
        if not (self.claim and self.expected.shape):
            return typed
        worked = self.both_signs or any(entry.places is None for entry in self.claim)
        values = self._values().replace("-", MINUS)
        return f"{typed} ≈ {values}" if worked else values

    def _values(self) -> str:
        figures = [
            format(entry.value * 100, ".10g") + "%"
            if entry.percent
            else format(entry.value + 0.0, ".5g" if entry.places is None else ".12g")
            for entry in self.claim
        ]
        if len(self.expected.shape) == 2:
            width = self.expected.shape[1]
            rows = (", ".join(figures[n : n + width]) for n in range(0, len(figures), width))
            return f"[{'; '.join(rows)}]"
        listed = ", ".join(figures)
        return listed if self.expected.kind is Kind.VALUES else f"({listed})"


Shown = str | AsRead


class Working(Struct, frozen=True):
    """Something said beside the answer that may be true or false, such as `trace = 10`."""

    topic: str
    sides: list[Node]


class Reading(Struct, frozen=True):
    """Every link of a chain and every alternative is a claim, and each must be right."""

    claims: list[Claim]
    shown: Shown
    fits: bool = True  # every claim has the expected shape
    hedged: bool = False  # the claims are alternatives
    steps: int = 0  # how many of the first claims are steps on the way to the last
    working: Sequence[Working] = ()
    placed: bool = False  # labels put the entries in their places

    def as_guess(self, working: Sequence[Working] = ()) -> "Guess":
        """Only a value of the expected shape is worth a guess."""
        if not self.fits:
            raise NotationError("unclear")
        working = working or self.working
        return Guess(self.claims, self.shown, True, self.hedged, self.steps, working)


class Sure(Reading, frozen=True):
    """The strict grammar used every character. Only this reading can be marked wrong."""


class Guess(Reading, frozen=True):
    """Something was set aside or interpreted. It earns full marks, or else goes to review."""
