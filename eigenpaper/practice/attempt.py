"""The practice loop, free of I/O: the browser and the terminal only show it and pass on keys.

A student's `Progress` on a question makes an `Attempt`. Its `steps` are the parts that the student
has reached, each with only what they may see so far.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Annotated, Self

import numpy as np
from msgspec import Meta, Struct
from msgspec.structs import replace

from eigenpaper.documents import frame
from eigenpaper.documents.bilingual import STROKE
from eigenpaper.documents.checkers import verdict_title
from eigenpaper.documents.lesson.links import reference, section_for
from eigenpaper.documents.practice import staged_hints
from eigenpaper.documents.solution import marking_schemes, unmarked
from eigenpaper.documents.terms import other_names
from eigenpaper.errors import UserError
from eigenpaper.generator import formulas
from eigenpaper.generator.exact import EXACT
from eigenpaper.grader import Status, Verdict, echo, mark_question, opposite_components
from eigenpaper.notation.blocks import Blocks, Item, Paragraph, Spans, Strong
from eigenpaper.paper import Part, Question
from eigenpaper.pca import kind_of
from eigenpaper.pca.sameness import DIRECTIONS
from eigenpaper.practice.languages import blocks_in, practice_phrase
from eigenpaper.wording.words import Words, codes


def _wording(part: Part, words: Words) -> Blocks:
    """A multiple-select part is answered by typing letters, so its options are part of its text."""
    return (*words.stored(part.text), *(frame.choices(part, words) if part.multiple else ()))


class Progress(Struct, frozen=True, omit_defaults=True):
    """What a student has done on one question, by part. It holds nothing that they did not give."""

    answers: dict[str, str] = {}  # those that they have asked to be checked
    drafts: dict[str, str] = {}  # typed, and not yet checked
    hints: dict[str, Annotated[int, Meta(ge=0)]] = {}
    shown: frozenset[str] = frozenset()

    def typed(self, label: str) -> str:
        return self.drafts.get(label, self.answers.get(label, ""))

    def drafting(self, typed: Mapping[str, str]) -> Self:
        """A verdict belongs to the answer that it judged, so a changed answer is a draft again."""
        answers = {
            label: text for label, text in self.answers.items() if typed.get(label, text) == text
        }
        texts = {**self.drafts, **typed}.items()
        drafts = {label: text for label, text in texts if text and label not in answers}
        return replace(self, answers=answers, drafts=drafts)

    def checking(self, label: str) -> Self:
        if label not in self.drafts:
            return self
        drafts = dict(self.drafts)
        return replace(self, answers={**self.answers, label: drafts.pop(label)}, drafts=drafts)

    def answering(self, answers: Mapping[str, str]) -> Self:
        progress = self.drafting(answers)
        for label in answers:
            progress = progress.checking(label)
        return progress

    def hinting(self, label: str) -> Self:
        return replace(self, hints={**self.hints, label: self.hints.get(label, 0) + 1})

    def showing(self, label: str) -> Self:
        return replace(self, shown=self.shown | {label})


@dataclass(frozen=True)
class PartView:
    """A part, as the student may see it now."""

    label: str
    letter: str  # as printed; empty for a question's only part
    text: Blocks
    options: dict[str, Spans]  # by printed letter
    written: bool
    how_to_type: str  # empty unless a value is to be typed
    answer: str
    unmarked: str  # why it gets no verdict, if it does not
    verdict: Verdict | None
    feedback: Blocks
    section: str  # of the lesson, if the answer is wrong and one explains it
    hints: tuple[Blocks, ...]
    hints_left: bool
    working: Blocks
    done: bool


@dataclass(frozen=True)
class Attempt:
    question: Question
    progress: Progress = field(default_factory=Progress)
    lang: str = "en"
    in_order: bool = True  # a part waits until the one before is right, or has been shown
    helped: bool = True  # with hints and working
    working_apart: bool = False  # it has a page of its own, which the student may have seen
    unmarked: Mapping[str, str] = field(default_factory=dict)  # by label: a phrase that says why
    tries_left: Mapping[str, int] = field(default_factory=dict)  # by label, where they are counted

    @property
    def text(self) -> Blocks:
        return blocks_in(self.lang, lambda words: words.stored(self.question.text))

    @cached_property
    def steps(self) -> list[PartView]:
        steps = []
        for part in self.question.parts:
            steps.append(self._step(part))
            if self.in_order and not steps[-1].done:
                break
        return steps

    @property
    def finished(self) -> bool:
        return all(step.done for step in self.steps)

    @property
    def terms(self) -> Blocks:
        """What other books call the question's terms."""
        asked = (block for step in self.steps for block in step.text)
        return other_names((*self.text, *asked), Words(codes(self.lang)[0]))

    def reference(self, step: PartView) -> Blocks:
        """The sentence that sends the student to the step's section of the lesson."""
        if not step.section:
            return ()
        return blocks_in(self.lang, lambda words: (Paragraph(reference(step.section, words)),))

    def reading(self, label: str, text: str) -> tuple[str, str]:
        """How a half-typed answer is being read, or else why it cannot be. It is not judged."""
        if all(part.label != label for part in self.question.parts):
            raise UserError("The question has no such part; load the page again.")
        echoes = [echo(self.question, label, text, code) for code in codes(self.lang)]
        read_as = echoes[0].read_as
        if read_as:
            read_as = practice_phrase(self.lang, "read_as", answer=read_as)
        return read_as, " ".join(dict.fromkeys(one.problem for one in echoes))

    @cached_property
    def _answers(self) -> dict[str, str]:
        """Nothing is carried from an answer that is not to be marked."""
        given = self.progress.answers.items()
        return {label: text for label, text in given if label not in self.unmarked}

    @cached_property
    def _verdicts(self) -> dict[str, dict[str, Verdict]]:
        """By language, then label."""
        return {code: self._marked(code) for code in codes(self.lang)}

    def _marked(self, lang: str) -> dict[str, Verdict]:
        question = replace(self.question, step_marks=False)  # practice has no marks to lose
        verdicts = mark_question(question, self._answers, lang)
        has_had_help = self.helped and (self.progress.shown or self.progress.hints)
        if not (has_had_help or self.working_apart):
            return verdicts
        # A page of working shows the key's sign, as does a hint before the student's own vector.
        # So a later part is right if it follows either their sign or the key's.
        vectors = {part.label for part in question.parts if kind_of(part.ask) in DIRECTIONS}
        others = {label: text for label, text in self._answers.items() if label not in vectors}
        with_keys_sign = mark_question(question, others, lang)
        return {
            label: with_keys_sign[label]
            if with_keys_sign[label].full and not verdict.full
            else verdict
            for label, verdict in verdicts.items()
        }

    @cached_property
    def _with_students_signs(self) -> Question:
        """For hints and working: the question with each component pointing as the student's."""
        opposite = opposite_components(self.question, self._answers)
        if not opposite:
            return self.question
        return replace(self.question, givens={**self.question.givens, "opposite": opposite})

    @cached_property
    def _schemes(self) -> dict[str, dict[str, Blocks]]:
        return {
            code: marking_schemes(self._with_students_signs, Words(code))
            for code in codes(self.lang)
        }

    def _step(self, part: Part) -> PartView:
        label, lang = part.label, self.lang
        answer = self.progress.answers.get(label, "").strip()
        judged = answer and not part.written and label not in self.unmarked
        verdict = self._verdicts[codes(lang)[0]][label] if judged else None
        shown = self.helped and label in self.progress.shown
        asked = self.progress.hints.get(label, 0) if self.helped else 0
        hints = self._hints(part) if asked else []
        has_hints = self.helped and bool(part.ask or part.hints)
        typed = "letters" if part.multiple else part.typed_kind
        return PartView(
            label=label,
            letter=frame.part_label(part) if part.letter else "",
            text=blocks_in(lang, partial(_wording, part)),
            options=self._options(part) if part.is_mcq else {},
            written=part.written,
            how_to_type=practice_phrase(lang, f"typing.{typed}") if typed else "",
            answer=answer,
            unmarked=practice_phrase(lang, self.unmarked[label]) if label in self.unmarked else "",
            verdict=verdict,
            feedback=blocks_in(lang, lambda words: self._feedback(part, words)) if verdict else (),
            section=self._section(part, verdict),
            hints=tuple(hints[:asked]),
            hints_left=asked < len(hints) if asked else has_hints,
            working=blocks_in(lang, lambda words: self._working(part, words)) if shown else (),
            done=shown or bool(verdict and verdict.full),
        )

    def _section(self, part: Part, verdict: Verdict | None) -> str:
        if verdict is None or verdict.status not in (Status.WRONG, Status.PARTIAL):
            return ""
        return section_for(self.question, part, verdict.mistakes)

    def _options(self, part: Part) -> dict[str, Spans]:
        def versions(text: Mapping[str, Spans]) -> Spans:
            each = dict.fromkeys(Words(code).stored(text) for code in codes(self.lang))
            joined: Spans = ()
            for spans in each:
                joined += (STROKE, *spans) if joined else spans
            return joined

        return dict(zip(part.option_labels, (versions(o.text) for o in part.options), strict=True))

    def _hints(self, part: Part) -> list[Blocks]:
        """Each hint is wrapped in an item, so that its two languages stay together."""

        def staged(words: Words) -> Blocks:
            return tuple(
                Item("", hint) for hint in staged_hints(self._with_students_signs, part, words)
            )

        return [item.blocks for item in blocks_in(self.lang, staged) if isinstance(item, Item)]

    def _feedback(self, part: Part, words: Words) -> Blocks:
        verdict = self._verdicts[words.lang][part.label]
        blocks = [Paragraph((Strong(verdict_title(verdict.status, verdict.mistakes, words)),))]
        if verdict.feedback != words.text("feedback.correct"):
            blocks.append(Paragraph((verdict.feedback,)))
        if verdict.read_as and not part.options:
            read_as = words.say("practice.read_as", answer=verdict.read_as)
            blocks.append(Paragraph(read_as, aside=True))
        return tuple(blocks)

    def _working(self, part: Part, words: Words) -> Blocks:
        scheme = unmarked(self._schemes[words.lang][part.label])
        if part.options or not part.ask:
            return scheme
        key = words.stored(part.key)
        value = self._with_students_signs.chain(EXACT)[part.ask]
        if np.any(value != self.question.chain(EXACT)[part.ask]):
            key = (formulas.answer(part.ask, value),)
        return (*scheme, Paragraph(words.say("sheets.solution.answer", answer=key)))
