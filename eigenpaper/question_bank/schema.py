"""What a bank file or a blueprint may hold. docs/questions.md explains each field."""

from itertools import accumulate
from string import ascii_lowercase
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

Level = Literal["easy", "medium", "hard"]
Divisor = Literal["n", "n-1"]
Correlation = Literal["any", "positive", "negative"]
Given = Literal[
    "data",
    "matrix",
    "deviations",
    "eigenvalues",
    "standardised-eigenvalues",
    "rectangle",
    "nothing",
]
Keep = Literal["pattern", "marks", "nothing"]
QuestionKind = Literal[
    "mcq", "long-mcq", "assertion", "short", "long", "case", "written", "multiple", "numerical"
]
# In the order that an assertion-reason question prints them.
Outcome = Literal["explains", "both-true", "reason-false", "assertion-false"]

Name = Annotated[str, Meta(min_length=1, max_length=80)]
Marks = Annotated[float, Meta(gt=0, le=100, multiple_of=0.5)]
Count = Annotated[int, Meta(ge=0, le=200)]
_Text = Annotated[str, Meta(max_length=5000)]
Wording = _Text | dict[str, _Text]


class _Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Column(_Table, frozen=True, kw_only=True):
    name: Wording
    range: tuple[int, int]


class Story(_Table, frozen=True, kw_only=True):
    """What the numbers of a table stand for."""

    id: Name
    text: Wording
    columns: Annotated[tuple[Column, ...], Meta(min_length=2, max_length=3)]
    correlation: Correlation = "any"


class Draw(_Table, frozen=True, kw_only=True):
    """How a question gets fresh numbers."""

    given: Given = "nothing"
    size: Annotated[int, Meta(ge=2, le=6)] = 2
    level: Level | None = None  # of the numbers, where it differs from the question's
    divisor: Divisor | None = None  # only where the question is about the divisor
    spectrum: Literal["distinct", "repeated", "singular", "diagonal"] = "distinct"
    correlation: Correlation = "any"
    story: str = ""
    pick: dict[str, Annotated[list[Any], Meta(min_length=1)]] = {}


class Wrong(_Table, frozen=True, kw_only=True):
    text: Wording
    why: Wording = ""


class Criterion(_Table, frozen=True, kw_only=True):
    text: Wording
    marks: Marks


class Part(_Table, frozen=True, kw_only=True):
    marks: Marks = 1
    text: Wording = ""
    ask: str = ""
    mcq: bool = False  # offer the asked quantity among mistaken ones
    right: Wording | tuple[Wording, ...] = ""  # a list for multiple select; a number if no `wrong`
    range: tuple[float, float] | None = None  # of the numbers that are taken for `right`
    wrong: Annotated[tuple[_Text | Wrong, ...], Meta(max_length=5)] = ()
    assertion: Wording = ""
    reason: Wording = ""
    outcome: Outcome | None = None
    answer: Wording = ""  # the model answer, or why the right option is right
    rubric: tuple[Criterion, ...] = ()
    hints: tuple[Wording, ...] = ()
    alternative: bool = False  # an OR for the part before
    rests_on: tuple[str, ...] | None = None  # letters of the earlier parts that its text leans on

    @property
    def rights(self) -> tuple[Wording, ...]:
        listed = self.right if isinstance(self.right, tuple) else (self.right,)
        return tuple(filter(None, listed))

    @property
    def multiple(self) -> bool:
        return isinstance(self.right, tuple)

    @property
    def numerical(self) -> bool:
        return bool(self.right) and not (self.multiple or self.wrong)

    @property
    def shuffled(self) -> bool:
        """Whether it has one right option, which the paper puts in its place."""
        return self.mcq or (bool(self.wrong) and not self.multiple)

    @property
    def written(self) -> bool:
        return not (self.ask or self.right or self.outcome)


class BankQuestion(_Table, frozen=True, kw_only=True):
    """A question as the bank holds it, before its numbers are drawn."""

    id: Name
    topic: Name = "general"
    level: Level = "medium"
    stated_kind: QuestionKind | None = field(default=None, name="kind")
    applied: bool = False  # it uses an idea in a context
    beyond_school: bool = False  # a blueprint for schools takes it only by name
    retired: bool = False  # every blueprint takes it only by name
    draw: Draw = Draw()
    givens: dict[str, Any] = {}
    columns: tuple[Wording, ...] = ()
    only_if: _Text = ""  # a condition that every draw must meet
    catches: tuple[str, ...] = ()
    slip: str = ""  # the known mistake behind each `{{ slipped_… }}`
    clashes: tuple[str, ...] = ()  # a paper holds at most one question with each of these tags
    text: Wording = ""
    parts: Annotated[tuple[Part, ...], Meta(min_length=1, max_length=26)]

    @property
    def condition(self) -> str:
        """`only_if` as a text, which is empty for a draw that fails it."""
        return self.only_if and f"{{% if {self.only_if} %}}met{{% endif %}}"

    @property
    def letters(self) -> tuple[str, ...]:
        """The letter of each part. Two alternatives share one, and a lone part has none."""
        if len(self.parts) == 1:
            return ("",)
        counts = accumulate(not part.alternative for part in self.parts)
        return tuple(ascii_lowercase[count - 1] for count in counts)

    @property
    def split(self) -> tuple[float, ...]:
        """The marks of each part that a student must answer."""
        return tuple(part.marks for part in self.parts if not part.alternative)

    @property
    def marks(self) -> float:
        return sum(self.split)

    @property
    def kind(self) -> QuestionKind:
        if self.stated_kind:
            return self.stated_kind
        if all(part.outcome for part in self.parts):
            return "assertion"
        if len(self.parts) == 1 and self.parts[0].shuffled:
            return "mcq"
        if len(self.parts) == 1 and self.parts[0].multiple:
            return "multiple"
        if len(self.parts) == 1 and self.parts[0].numerical:
            return "numerical"
        if all(part.written for part in self.parts):
            return "written"
        return "short" if self.marks <= 3 else "long"


class BankFile(_Table, frozen=True, kw_only=True):
    question: tuple[BankQuestion, ...] = ()
    story: tuple[Story, ...] = ()


class Slot(_Table, frozen=True, kw_only=True):
    """Places in a paper, and what may fill them."""

    count: Count = 1
    ids: tuple[str, ...] = ()
    kinds: tuple[QuestionKind, ...] = ()
    topics: tuple[str, ...] = ()
    marks: Marks | None = None
    split: tuple[Marks, ...] = ()
    size: int | None = None
    prefer: tuple[str, ...] = ()  # ids; these three are wishes, and the fields above are rules
    level: Level | None = None
    applied: bool | None = None
    choices: Count = 0  # how many of the places offer a second question, after an OR
    repeat: bool = False  # a question may come again, with fresh numbers
    alternative: "Slot | None" = field(default=None, name="or")  # what fills each place's OR


class Section(_Table, frozen=True, kw_only=True):
    name: str = ""
    title: Wording = ""
    questions: Annotated[tuple[Slot, ...], Meta(min_length=1)]


class Blueprint(BankFile, frozen=True, kw_only=True):
    """The pattern of a paper. It may bring questions and stories of its own."""

    name: str = ""  # filled in from the file's name
    title: Wording
    minutes: Annotated[int, Meta(ge=0)] = 0
    calculator: bool = False  # students may use one
    school: bool = False  # it leaves out the questions that are beyond school
    level: Level | None = None
    divisor: Divisor = "n"
    step_marks: bool = True  # whether a wrong answer earns the marks of the steps that it got right
    third_off: bool = False  # a wrong MCQ costs a third of its marks
    keep: Keep = "marks"  # what must hold when the chosen topics cannot fill every place
    section: Annotated[tuple[Section, ...], Meta(min_length=1)]

    @property
    def slots(self) -> list[Slot]:
        firsts = [slot for section in self.section for slot in section.questions]
        return [*firsts, *(slot.alternative for slot in firsts if slot.alternative)]
