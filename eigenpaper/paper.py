"""The frozen record of a batch of papers. Reprinting and marking read this and never redraw."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from string import ascii_uppercase
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import force_setattr

from eigenpaper.errors import UserError
from eigenpaper.notation.blocks import Blocks, Paragraph, Spans, Table, as_text
from eigenpaper.pca import FLOATING, Arithmetic, Chain, Kind, kind_of
from eigenpaper.pca.chain import question_chain
from eigenpaper.pca.scheme import shown_before

FORMAT = 1
OPTION_LETTERS = ascii_uppercase  # by place, from 0

T = TypeVar("T")

# Wording is held by language code. "en" is always there.
Phrase = dict[str, Spans]
Passage = dict[str, Blocks]


class _Record(Struct, frozen=True, kw_only=True, omit_defaults=True):
    def __post_init__(self) -> None:
        """Most wording is the same in every set, so hundreds of sets share one copy of it.

        Only the wording, which cannot change, is shared. Each record has dictionaries of its own.
        """
        for name in _WORDED.intersection(self.__struct_fields__):
            versions = getattr(self, name).items()
            force_setattr(self, name, {lang: _first_seen(wording) for lang, wording in versions})


_WORDED = frozenset({"text", "why", "key", "explanation", "variables"})


@lru_cache(maxsize=16384)
def _first_seen(wording: Any) -> Any:
    """Where a passage differs from set to set, its sentences and its table's cells still recur."""
    if isinstance(wording, Table):
        return Table(_first_seen(wording.header), _first_seen(wording.rows), wording.prose)
    if isinstance(wording, Paragraph):
        return Paragraph(_first_seen(wording.spans), wording.aside)
    return tuple(map(_first_seen, wording)) if isinstance(wording, tuple) else wording


class Option(_Record, frozen=True, kw_only=True):
    text: Phrase
    right: bool = False
    mistake: str = ""  # the id of the known mistake that leads here
    why: Phrase = {}  # what to tell a student who chose it


class Criterion(_Record, frozen=True, kw_only=True):
    """A line of a rubric."""

    text: Phrase
    marks: float


class Numerical(_Record, frozen=True, kw_only=True):
    """An answer that the bank states, where no step works it out."""

    value: float
    range: tuple[float, float] | None = None  # any answer within it is right, ends included


class Part(_Record, frozen=True, kw_only=True):
    """A choice if it has options; else typed if it has a quantity or a number; else written."""

    label: str  # Q1, Q3(b), Q21A, Q36(c)A: the same in every set and language
    letter: str = ""  # the b of Q3(b)
    alternative: str = ""  # the A of Q36(c)A
    marks: float
    text: Passage = {}
    ask: str = ""
    options: tuple[Option, ...] = ()  # in their printed order
    key: Phrase  # the answer in brief; a typed value's reads back as correct
    explanation: Passage = {}  # the reason or the model answer, where no step derives it
    rubric: tuple[Criterion, ...] = ()
    hints: tuple[Phrase, ...] = ()  # the bank's own; a quantity's hints come from its step
    number: Numerical | None = None
    multiple: bool = False  # every right option must be chosen, and no other
    third_off: bool = False  # a wrong option costs a third of the marks
    rests_on: tuple[str, ...] | None = None  # letters; None if the paper does not record them

    @property
    def written(self) -> bool:
        return not (self.ask or self.options or self.number)

    @property
    def is_mcq(self) -> bool:
        return bool(self.options) and not self.multiple

    @property
    def typed_kind(self) -> Kind | None:
        """Of the value that a student types. None for a choice or a written answer."""
        if self.options:
            return None
        return Kind.NUMBER if self.number else kind_of(self.ask)

    @property
    def least_marks(self) -> float:
        return -self.marks / 3 if self.third_off else 0.0

    @property
    def option_letters(self) -> tuple[str, ...]:
        """A, B, C and D, as a student types them."""
        return tuple(OPTION_LETTERS[: len(self.options)])

    @property
    def option_labels(self) -> tuple[str, ...]:
        """(A), (B), (C) and (D), as a page shows them."""
        return tuple(map(_option_label, range(len(self.options))))

    @property
    def right_places(self) -> list[int]:
        """Of the right options, from 0."""
        return [place for place, option in enumerate(self.options) if option.right]


class Question(_Record, frozen=True, kw_only=True):
    id: str  # its name in the bank
    number: int
    alternative: str = ""  # the A of Q21A
    section: str = ""
    topic: str
    level: str
    kind: str
    givens: dict[str, Any] = {}  # integers, text such as "8/3", and lists of them
    told: tuple[str, ...] = ()  # quantities that the text prints, which working starts from
    roots: dict[int, str] = {}  # square roots that the text prints: {5: "2.236"}
    variables: dict[str, tuple[str, ...]] = {}  # the columns' names, by language
    labels: tuple[str, ...] = ()  # the rows' names
    text: Passage
    parts: tuple[Part, ...]
    step_marks: bool = True  # a slip costs only its own step

    def shown_before(self, chain: Chain) -> dict[str, frozenset[str]]:
        """By each part's label, the steps that the marking scheme has worked in earlier parts."""
        shown = shown_before(chain, [(part.letter, part.ask) for part in self.parts])
        return dict(zip((part.label for part in self.parts), shown, strict=True))

    def chain(self, arithmetic: Arithmetic) -> Chain:
        return question_chain(self.givens, self.told, arithmetic)

    def value_of(self, part: Part) -> Any:
        """The right answer to a typed part, in floats."""
        return part.number.value if part.number else self.chain(FLOATING)[part.ask]


class Set(_Record, frozen=True, kw_only=True):
    name: str
    questions: tuple[Question, ...]  # alternatives stand next to each other, with one number

    def parts(self) -> Iterator[tuple[Question, Part]]:
        return ((question, part) for question in self.questions for part in question.parts)

    @property
    def marks(self) -> float:
        return self.total({part.label: part.marks for _, part in self.parts()})

    def counted(self, marks: dict[str, float]) -> list[Part]:
        """The parts that count, given marks by label: of two alternatives, the better, once."""

        def earned(parts: list[Part]) -> float:
            return sum(marks.get(part.label, 0) for part in parts)

        routes: dict[int, list[list[Part]]] = {}
        for question in self.questions:
            rivals: dict[str, list[list[Part]]] = {}
            for part in question.parts:
                rivals.setdefault(part.letter, []).append([part])
            best = [part for choice in rivals.values() for part in max(choice, key=earned)]
            routes.setdefault(question.number, []).append(best)
        return [part for choice in routes.values() for part in max(choice, key=earned)]

    def total(self, marks: dict[str, float]) -> float:
        return exact_marks(sum(marks.get(part.label, 0) for part in self.counted(marks)))


class Section(_Record, frozen=True, kw_only=True):
    name: str  # A, B, …
    title: Phrase = {}


class Student(_Record, frozen=True, kw_only=True):
    roll: str  # as the roster spells it
    name: str = ""
    email: str = ""
    set: str


class Header(_Record, frozen=True, kw_only=True):
    title: dict[str, str]  # by language
    school: str = ""
    subject: str = ""
    grade: str = ""  # the class, such as XII-B
    date: str = ""
    minutes: int = 0
    calculator: bool = False  # students may use one


class Paper(_Record, frozen=True, kw_only=True):
    format: int
    blueprint: str
    seed: int  # provenance only
    lang: str = "en"  # as first printed: a language code, or "both"
    space: bool = False  # leave room for working
    header: Header
    sections: tuple[Section, ...] = ()
    sets: tuple[Set, ...]
    students: tuple[Student, ...] = ()

    def to_json(self) -> bytes:
        return msgspec.json.encode(self)


def name_options(places: Iterable[int]) -> str:
    """Such as "(A), (C)", for the places 0 and 2."""
    return ", ".join(map(_option_label, places))


def _option_label(place: int) -> str:
    return f"({OPTION_LETTERS[place]})"


def exact_marks(marks: float) -> float:
    """Halves and thirds add up to sixths. This takes off the error of adding them as floats."""
    return round(6 * marks) / 6


def parts_of(paper: Paper) -> list[Part]:
    """One part for each label, in order. In a retry, no set has them all."""
    places = {
        (question.number, question.alternative, part.letter, part.alternative): part
        for set_ in paper.sets
        for question, part in set_.parts()
    }
    return [places[place] for place in sorted(places)]


def key_of(set_: Set) -> dict[str, str]:
    return {part.label: key_text(part) for _, part in set_.parts()}


def key_text(part: Part) -> str:
    """The right answer as a student would type it."""
    if part.options:
        return ", ".join(OPTION_LETTERS[place] for place in part.right_places)
    if part.number:  # its key may also state a range
        return f"{part.number.value:.12g}"
    return as_text(part.key["en"])


class _Stamp(Struct):
    format: int


def paper_file(folder: Path) -> Path:
    return folder / "teacher" / "paper.json"


def read_paper(folder: Path) -> Paper:
    path = paper_file(folder)
    if not path.is_file():
        raise UserError(f"{folder} has no teacher/paper.json; name a folder that `make` wrote.")
    return _checked_paper(path, hash(path.read_bytes()))


@lru_cache(maxsize=2)
def _checked_paper(path: Path, _hash_of_content: int) -> Paper:
    """The browser asks for a paper on every click, so it is read again only if it has changed."""
    paper = read_stored(path, Paper, FORMAT)
    try:
        _require_answerable(paper)
    except (LookupError, ValueError, TypeError, ZeroDivisionError) as error:
        raise _damaged(path, f"at {error}") from None
    return paper


def read_stored(path: Path, shape: type[T], newest_format: int) -> T:
    """Read JSON that has a format number."""
    stored = path.read_bytes()
    try:
        if (found := msgspec.json.decode(stored, type=_Stamp).format) > newest_format:
            raise UserError(
                f"{path} is in the newer format {found}; upgrade eigenpaper to open it."
            )
        return msgspec.json.decode(stored, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise _damaged(path, str(error)) from None


def _damaged(path: Path, where: str) -> UserError:
    return UserError(f"{path} is damaged ({where}); restore it from a copy.")


def _require_answerable(paper: Paper) -> None:
    """Every student has a set, and every quantity asked follows from its question's givens."""
    names = {set_.name for set_ in paper.sets}
    if not names or not names.issuperset(student.set for student in paper.students):
        raise LookupError("its list of sets")
    traced = set()
    for question in (question for set_ in paper.sets for question in set_.questions):
        chain = Chain.of(question.givens, FLOATING)
        wanted = (*question.told, *(part.ask for part in question.parts if part.ask))
        if (pattern := (wanted, *chain.givens)) not in traced:
            traced.add(pattern)
            for quantity in wanted:
                chain.route(quantity)
