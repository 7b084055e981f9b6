"""The ways in: a problem and its answers, or a question from a stored paper."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from eigenpaper.errors import UserError
from eigenpaper.grader.judge.choices import choices_in, mark_choice
from eigenpaper.grader.judge.comparers import typed_values
from eigenpaper.grader.judge.key import Key
from eigenpaper.grader.judge.marker import Marker
from eigenpaper.grader.judge.numerical import ONE_NUMBER, mark_number
from eigenpaper.grader.read import Expected, Names, read
from eigenpaper.grader.verdict import Echo, Status, Verdict, blank, say, unreadable
from eigenpaper.notation.parser import NotationError
from eigenpaper.paper import Part, Question, name_options
from eigenpaper.pca import FLOATING, Chain, Kind, Problem, kind_of
from eigenpaper.pca.mistakes import value_if_any
from eigenpaper.pca.quantities import split
from eigenpaper.pca.sameness import unit
from eigenpaper.pca.scheme import steps_to

USUAL_PARTS = "means, covariance, charpoly, eigenvalues, pc1, pc2, scores or explained"
# The steps that feedback.toml has a name for. Any other is called by its number in the solution.
NAMED_STEPS = frozenset(
    {"means", "centred", "variances", "covariance", "charpoly", "eigenvalues", "eigenvector"}
    | {"pc", "scores", "explained", "length"}
)


def check(problem: Problem, answers: Mapping[str, object], lang: str = "en") -> dict[str, Verdict]:
    """Judge one student's answers, by part. A later part may be carried from an earlier one."""
    small = len(problem.data or ()) <= 50  # hashing a long table costs more than it saves
    keys = _kept_keys(problem) if small else _Keys(problem)
    asked = {part: (keys[part], _typed(answer)) for part, answer in answers.items()}
    return Marker((problem.variables, problem.labels), {}, lang).mark(asked)


def mark_question(
    question: Question, answers: Mapping[str, str], lang: str = "en"
) -> dict[str, Verdict]:
    """A verdict for every part, by its label. A written answer is left for the teacher."""
    texts = {part.label: _typed(answers.get(part.label)) for part in question.parts}
    worked = [p for p in question.parts if p.ask and not p.options and texts[p.label].strip()]
    verdicts = _worked_verdicts(question, worked, texts, lang) if worked else {}
    return {
        part.label: verdicts.get(part.label) or _unworked(question, part, texts[part.label], lang)
        for part in question.parts
    }


def _worked_verdicts(
    question: Question, parts: list[Part], texts: Mapping[str, str], lang: str
) -> dict[str, Verdict]:
    chain = question.chain(FLOATING)
    keys = {part.label: Key(chain, part.ask) for part in parts}

    def steps_of(key: Key) -> list[str]:
        part = next(part for part in parts if keys[part.label].quantity == key.quantity)
        return steps_to(chain, [part.ask], question.shown_before(chain)[part.label])

    marker = Marker(
        _names(question), question.roots, lang, steps_of if question.step_marks else None
    )
    verdicts = marker.mark({label: (key, texts[label]) for label, key in keys.items()})
    return {part.label: _naming_lost_step(verdicts[part.label], part, lang) for part in parts}


def _naming_lost_step(verdict: Verdict, part: Part, lang: str) -> Verdict:
    if not verdict.slip or not verdict.marks(part.marks):
        return verdict
    names = []
    for step in verdict.slip.lost_steps:
        family = split(step)[0]
        number = verdict.slip.steps.index(step) + 1
        names.append(say(lang, f"step.{family if family in NAMED_STEPS else 'other'}", n=number))
    lost = say(lang, "step-lost", steps=", ".join(names))
    return replace(verdict, feedback=f"{verdict.feedback} {lost}")


def opposite_components(question: Question, answers: Mapping[str, str]) -> list[int]:
    """The numbers of the components that a student has pointed the other way from the key."""
    opposite: dict[int, bool] = {}
    for part in question.parts:
        if split(part.ask)[0] in ("eigenvector", "pc", "loadings") and not part.options:
            key = Key(question.chain(FLOATING), part.ask)
            with suppress(NotationError):
                reading = read(answers.get(part.label, ""), key.expected(_names(question)))
                if reading.fits and not reading.hedged:
                    cosine = unit(typed_values(reading.claims[-1])) @ unit(key.array)
                    opposite[key.k] = float(cosine) < -0.99
    return [k for k, is_opposite in opposite.items() if is_opposite]


def echo(question: Question, label: str, text: str, lang: str = "en") -> Echo:
    """How an answer is being read. It says nothing of whether the answer is right."""
    part = next(part for part in question.parts if part.label == label)
    expected = _expected(question, part)
    try:
        if text.strip() and part.options:
            return Echo(name_options(choices_in(text, part, expected)))
        return Echo(str(read(text, expected).shown) if expected and text.strip() else "")
    except NotationError as error:
        return Echo(problem=unreadable(lang, error).feedback)


def values_read(question: Question, part: Part, text: str) -> tuple[tuple[float, ...], ...] | None:
    """What an answer comes to, however it is spaced or spelt. None if it cannot be read."""
    key = Key(question.chain(FLOATING), part.ask)
    try:
        claims = read(text, key.expected(_names(question))).claims
    except NotationError:
        return None
    values = ([round(entry.value, 9) for entry in claim] for claim in claims)
    return tuple(tuple(sorted(one) if key.kind is Kind.VALUES else one) for one in values)


def _unworked(question: Question, part: Part, text: str, lang: str) -> Verdict:
    if not text.strip():
        return blank(lang)
    if part.options:
        return mark_choice(text, part, _expected(question, part), lang)
    if part.number:
        return mark_number(text, part.number, lang)
    return Verdict(Status.UNREADABLE, feedback=say(lang, "written"), review=True)


def _expected(question: Question, part: Part) -> Expected | None:
    if part.number:
        return ONE_NUMBER
    return Key(question.chain(FLOATING), part.ask).expected(_names(question)) if part.ask else None


def _names(question: Question) -> Names:
    return (*question.variables.values(), question.labels)


def _typed(answer: object) -> str:
    """A number, a list or an array is read as it prints."""
    if isinstance(answer, str):
        return answer
    if hasattr(answer, "tolist"):
        answer = answer.tolist()
    return "" if answer is None else str(answer)


class _Keys(dict[str, Key]):
    """A problem's keys, each worked out when first asked for."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.chain = problem, problem.chain()

    def __missing__(self, part: str) -> Key:
        _require(self.problem, self.chain, part)
        return self.setdefault(part, Key(self.chain, part))


_kept_keys = lru_cache(maxsize=128)(_Keys)


def _require(problem: Problem, chain: Chain, part: str) -> None:
    if not isinstance(part, str) or kind_of(part) is None:
        raise UserError(f'There is no part "{part}"; use one such as {USUAL_PARTS}.')
    size = len((problem.data or problem.matrix or ())[0])
    k = split(part)[1]
    if k > size or (not k and part[-1].isdecimal()):
        raise UserError(f'There is no "{part}" with {size} variables; number it from 1 to {size}.')
    if value_if_any(chain, part) is None:
        raise UserError(
            f'"{part}" does not follow from this {"table" if problem.data else "matrix"} alone; '
            "leave that part out, or give what it needs."
        )
