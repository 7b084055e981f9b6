"""The grader's verdicts as they are stored, so that an upgrade changes no mark by itself.

A verdict is filed under a digest of all that decides it: the set, the part, the answer, and the
answers that the part may rest on. Change one of those and there is no verdict, so it is judged.
"""

import re
from collections.abc import Mapping
from hashlib import blake2b

import msgspec
from msgspec import Struct

from eigenpaper.dates import may_be_day_count
from eigenpaper.grader import Verdict, mark_question
from eigenpaper.paper import Part, Question, key_text
from eigenpaper.pca import FLOATING

# What saving as Windows-1252 leaves of √, λ and −.
_LOST_SYMBOL = re.compile(r"[?\ufffd]|/v\d")


class StoredVerdict(Struct, frozen=True, kw_only=True, omit_defaults=True):
    status: str
    marks: float = 0.0
    doubt: str = ""  # why a person should look: a key under `why` in results.toml
    mistakes: tuple[str, ...] = ()
    feedback: str = ""  # in English
    read_as: str = ""  # kept only where marks were lost, or a person should look


BLANK = StoredVerdict(status="blank")


class Judge:
    """Gives the stored verdict where there is one, and else asks the grader."""

    def __init__(self, stored: dict[bytes, StoredVerdict]) -> None:
        self._known = stored
        self.unsaved: dict[bytes, StoredVerdict] = {}
        self._distinct: dict[StoredVerdict, StoredVerdict] = {}  # one copy of each, to save memory
        self._carry_from: dict[object, dict[str, list[str]]] = {}

    def verdicts(
        self, set_name: str, question: Question, answers: Mapping[str, str]
    ) -> dict[str, StoredVerdict]:
        """For each part of the question, by its label."""
        found = {}
        fresh: dict[str, Verdict] = {}
        for part in question.parts:
            if not (text := answers.get(part.label)):
                found[part.label] = BLANK
                continue
            earlier = [answers.get(k, "") for k in self.may_carry_from(question)[part.label]]
            decisive = msgspec.json.encode([set_name, part.label, text, earlier])
            digest = blake2b(decisive, digest_size=16).digest()
            if digest not in self._known:
                fresh = fresh or mark_question(question, answers)
                verdict = _to_store(part, text, fresh[part.label])
                verdict = self._distinct.setdefault(verdict, verdict)
                self._known[digest] = self.unsaved[digest] = verdict
            found[part.label] = self._known[digest]
        return found

    def may_carry_from(self, question: Question) -> dict[str, list[str]]:
        """For each part, the labels of the parts whose errors may be carried into it."""
        if len(question.parts) == 1:
            return {question.parts[0].label: []}
        key = (question.id, *(part.label for part in question.parts))  # the same in every set
        if key not in self._carry_from:
            self._carry_from[key] = _parts_with_no_more_steps(question)
        return self._carry_from[key]


def _parts_with_no_more_steps(question: Question) -> dict[str, list[str]]:
    """For each part that asks for a value, the other such parts that take no more steps."""
    chain = question.chain(FLOATING)
    values = (part for part in question.parts if part.ask and not part.options)
    steps = {part.label: len(chain.route(part.ask)) for part in values}
    found: dict[str, list[str]] = {part.label: [] for part in question.parts}
    for label in steps:
        found[label] = [other for other in steps if other != label and steps[other] <= steps[label]]
    return found


def _to_store(part: Part, text: str, verdict: Verdict) -> StoredVerdict:
    doubt = _doubt(part, text, verdict)
    return StoredVerdict(
        status=str(verdict.status),
        marks=verdict.marks(part.marks),
        doubt=doubt,
        mistakes=verdict.mistakes,
        feedback=verdict.feedback,
        read_as="" if verdict.full and not doubt else verdict.read_as,
    )


def _doubt(part: Part, text: str, verdict: Verdict) -> str:
    if part.written:
        return "written"
    if _LOST_SYMBOL.search(text):
        return "symbol"
    if not verdict.full and text.isdecimal() and len(text) > 3:
        # 120,130 is saved as 120130, and a date without its format as a count of days.
        if text == re.sub(r"\D", "", key_text(part)):
            return "commas"
        if may_be_day_count(text):
            return "date"
    if verdict.status == "unreadable":
        return "unreadable"
    return "close" if verdict.review else ""


def feedback_in(
    lang: str, question: Question, answers: Mapping[str, str], stored: Mapping[str, StoredVerdict]
) -> dict[str, str]:
    """Each part's feedback in a language. It stays English if today's grader would disagree."""
    feedback = {part.label: stored[part.label].feedback for part in question.parts}
    if lang != "en":
        fresh = mark_question(question, answers, lang)
        for part in question.parts:
            old, new = stored[part.label], fresh[part.label]
            if (old.marks, old.mistakes) == (new.marks(part.marks), new.mistakes):
                feedback[part.label] = new.feedback
    return feedback
