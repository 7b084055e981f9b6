"""One attempt in a Moodle quiz's Responses download. `Question N` only says which question it was.

Moodle cuts a response short at a "<", and says nothing. What may have been lost goes to review.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from eigenpaper.errors import UserError
from eigenpaper.gradebook.sets import find_set
from eigenpaper.intake.labelled_text import Answers, parts_under, split_answers
from eigenpaper.intake.moodle_layout import HEADING, boxes_for, cloze_parts, label_of
from eigenpaper.paper import Paper, Part, Question, Set, parts_of
from eigenpaper.pca import Kind

LOST = "…"  # stands for an answer that came after a cut

_BLANK = re.compile(r"(?:^|; )part ([0-9]{1,3}):")
_OWN_LABEL = re.compile(r"\W*(?:Set \w+\W+)?(Q[0-9]+[AB]?(?:\([a-z]\)[AB]?)?)")
_OWN_SET = re.compile(r"\W*(?:Q\S+\W+)?Set (\w+)")


@dataclass
class QuizAttempt:
    answers: Answers = field(default_factory=Answers)
    asked: list[str] = field(default_factory=list)  # labels
    variants: dict[str, str] = field(default_factory=dict)  # by label: the set that it came from
    stamps: set[str] = field(default_factory=set)  # of the papers that its questions came from
    unused: set[str] = field(default_factory=set)  # headers


class QuizReader:
    def __init__(self, paper: Paper, file: str, responses: dict[int, list[str]]) -> None:
        """`responses` holds every cell of each column `Response N`, by N."""
        self.paper, self.file, self.parts = paper, file, parts_of(paper)
        self.is_one_box = len(responses) == 1
        self.most_blanks = {
            number: max((max(_blanks(cell), default=0) for cell in cells), default=0)
            for number, cells in responses.items()
        }

    def attempt(self, cells: dict[int, tuple[str, str]]) -> QuizAttempt:
        """`cells` holds, by N, the text of the question and the response."""
        attempt = QuizAttempt()
        headings = (HEADING.match(text) for text, _ in cells.values())
        attempt.stamps = {heading["stamp"] for heading in headings if heading}
        for number, (text, response) in cells.items():
            label, set_ = self._identify(text)
            # Among our questions, one with no label is the teacher's own addition.
            if not label and not attempt.stamps:
                label = f"Q{number}"
            asked = parts_under(label, self.parts) if label else []
            if not asked:
                attempt.unused.add(f"Response {number}")
                continue
            if blanks := _blanks(response):
                found = self._from_blanks(blanks, number, text, label, set_)
            else:
                if self.is_one_box and not HEADING.match(text):
                    asked = self.parts  # the one box holds the answers to the whole paper
                found = _from_text(response, asked, label)
            attempt.asked += [part.label for part in asked]
            attempt.variants |= {part.label: set_.name for part in asked if set_}
            for own, answer in found.texts.items():
                attempt.answers.add(own, answer, found.spoilt.get(own, ""))
        return attempt

    def _identify(self, text: str) -> tuple[str, Set | None]:
        """A question that the teacher wrote in Moodle may give neither its label nor its set."""
        if ours := HEADING.match(text):
            return ours["label"], find_set(self.paper, ours["set"])
        label, set_ = _OWN_LABEL.match(text), _OWN_SET.match(text)
        return label[1] if label else "", find_set(self.paper, set_[1]) if set_ else None

    def _from_blanks(
        self, blanks: dict[int, str], number: int, text: str, label: str, set_: Set | None
    ) -> Answers:
        """Our cloze has a blank for each entry. A teacher's own may have one for each part."""
        if not text:
            raise UserError(
                f"{self.file} does not say which question each student was given; download the "
                'responses again with "question text" ticked.'
            )
        asked, count = parts_under(label, self.parts), self.most_blanks[number]
        question = next((q for q in set_.questions if label_of(q) == label), None) if set_ else None
        if question and HEADING.match(text):
            return _from_entries(blanks, question)
        answers = Answers()
        if count == len(asked):
            for place, part in enumerate(asked, 1):
                answers.add(part.label, *_checked(blanks.get(place, ""), blanks, place, count))
        elif question and count == sum(_counts(question).values()):
            return _from_entries(blanks, question)
        else:
            for part in asked:
                answers.add(part.label, "; ".join(filter(None, blanks.values())), "unlabelled")
        return answers


def _blanks(response: str) -> dict[int, str]:
    """By number, from "part 1: 16; part 2: -4". Moodle lists the empty ones too."""
    before, *pieces = _BLANK.split(response)
    if before:
        return {}
    return {int(n): text.strip() for n, text in zip(pieces[::2], pieces[1::2], strict=True)}


def _counts(question: Question) -> dict[str, int]:
    """By label: how many blanks each part has in our own cloze."""
    return {
        part.label: 1 if part.options else len(boxes_for(question, part).entries)
        for part in cloze_parts(question)
    }


def _from_entries(blanks: dict[int, str], question: Question) -> Answers:
    answers, counts, first = Answers(), _counts(question), 1
    for part in cloze_parts(question):
        last = first + counts[part.label] - 1
        typed = [blanks.get(place, "") for place in range(first, last + 1)]
        text = typed[0].partition(" ")[0] if part.options else _as_text(question, part, typed)
        answers.add(part.label, *_checked(text, blanks, last, sum(counts.values())))
        first = last + 1
    return answers


def _as_text(question: Question, part: Part, typed: Sequence[str]) -> str:
    boxes = boxes_for(question, part)
    if boxes.kind is Kind.SHARE:
        typed = [text and f"{text.removesuffix('%')}%" for text in typed]
    return boxes.text({names[0]: text for names, text in zip(boxes.entries, typed, strict=True)})


def _checked(text: str, blanks: dict[int, str], last: int, count: int) -> tuple[str, str]:
    """A part's text and its doubt. It is whole only if the blank after its `last` is listed too."""
    is_whole = all(place in blanks for place in range(1, min(last + 1, count) + 1))
    return (text, "") if is_whole else (text or LOST, "cut")


def _from_text(response: str, asked: list[Part], label: str) -> Answers:
    """A text that stops before its last part was either left unfinished or cut short."""
    answers = split_answers(response, asked, label if parts_under(label, asked) else "")
    answered = [place for place, part in enumerate(asked) if part.label in answers.texts]
    if answered:
        last, *later = asked[answered[-1] :]
        later = [part for part in later if not _are_alternatives(last, part)]
        if later:
            for part in (last, *later):
                answers.texts.setdefault(part.label, LOST)
                answers.spoilt[part.label] = "cut"
    return answers


def _are_alternatives(one: Part, other: Part) -> bool:
    """Such as Q3A(b) and Q3B(a), or Q4(c)A and Q4(c)B."""
    shared = re.match(r"(.*)A", one.label)
    return bool(shared and other.label.startswith(f"{shared[1]}B"))
