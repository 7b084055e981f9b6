"""The boxes that check a part's answer on the sheet for home, and what they say of it."""

import numpy as np

from eigenpaper.boxes import boxes_of
from eigenpaper.documents.lesson.links import reference, section_for
from eigenpaper.grader import Status
from eigenpaper.grader.ranges import Known, known_answers, leeway
from eigenpaper.grader.verdict import advice
from eigenpaper.notation.blocks import Blocks, Space, as_text
from eigenpaper.notation.checking import Captions, Checker, Outcome
from eigenpaper.paper import Part, Question
from eigenpaper.pca import FLOATING, Kind
from eigenpaper.pca.mistakes import MISTAKES, phrase_key
from eigenpaper.wording.words import Words


def answer_boxes(question: Question, part: Part, words: Words) -> Blocks:
    """A part gets no boxes if its right answers cannot be listed as ranges of numbers."""
    known = known_answers(question, part)
    if not known:
        return ()
    boxes = boxes_of(part.ask, np.shape(question.chain(FLOATING)[part.ask]))
    ranges = tuple(dict.fromkeys(entry for answer in known for entry in answer.entries))

    def outcome(answer: Known) -> Outcome:
        is_right = answer.status is Status.CORRECT
        section = "" if is_right else section_for(question, part, answer.mistakes)
        return Outcome(
            answer.status,
            tuple(map(ranges.index, answer.entries)),
            answer.direction,
            verdict_title(answer.status, answer.mistakes, words),
            advice(words.lang, answer.mistakes),
            as_text(reference(section, words)) if section else "",
        )

    checker = Checker(
        boxes,
        Captions(*(words.text(f"practice.boxes.{name}") for name in Captions.__struct_fields__)),
        ranges,
        tuple(map(outcome, (*known, Known(Status.WRONG, ("no-match",))))),
        any_order=boxes.kind is Kind.VALUES,
        leeway=leeway() if any(answer.direction for answer in known) else None,
    )
    return (Space(0, checker),)


def verdict_title(status: Status, mistakes: tuple[str, ...], words: Words) -> str:
    """Such as "Not yet · Did not centre the data"."""
    names = (words.text(f"{phrase_key(id)}.name") for id in mistakes if id in MISTAKES)
    return " · ".join([words.text(f"practice.status.{status}"), *names])
