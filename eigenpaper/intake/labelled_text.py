"""One text that holds many answers, split at the parts' labels: "Q1 B  Q2(a) 9, 1  (b) …".

Moodle's downloads turn a line break into spaces, or into nothing, so a label may stand anywhere.
Text that could belong to several parts is never guessed at or dropped: it goes to review.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from eigenpaper.gradebook.scoring import tidy_answer
from eigenpaper.paper import Part

LONGEST_TEXT = 20_000  # characters; a longer text goes to review, and is not split

# A label as its number and its letters: Q36(c)A is ("36", "c", "a").
Key = tuple[str, ...]

# What shows that a number with no Q may be a label: 2. or 2) or 21A: or 2(a).
_AFTER_BARE_NUMBER = r"(?=[ABab]?[.):](?:\s|$)|[AB]? ?\([a-h]\))"
# Where a label may start: at a word and a number, at a bare number, or at a part's letter.
_START = re.compile(
    r"(?P<word>(?:Q|(?<![a-z])q)(?i:uestion|ues)?|\b(?i:answer|ans)|प्रश्न)"
    r"[ .]{0,2}(?i:no\.? ?)?0?(?P<named>[0-9]{1,3})"
    rf"|(?<![0-9.])(?P<bare>[0-9]+){_AFTER_BARE_NUMBER}"
    r"|(?<![A-Za-z]{2})(?=\([A-Za-z]\))"  # (b), but not the end of det(A)
    r"|(?<!\S)(?<!, )(?=[a-z]\))"  # b), but not the end of (a, b)
)
_LETTER = re.compile(r" ?\(([A-Za-z])\)| ?([a-z])\)|([A-Za-z])(?![a-z])")
_AFTER_LABEL = re.compile(r"(?:[:)]|\.(?![0-9]))?")  # not the point of .5


@dataclass
class Answers:
    texts: dict[str, str] = field(default_factory=dict)  # by label
    spoilt: dict[str, str] = field(default_factory=dict)  # as in a `Submission`

    def add(self, label: str, text: str, doubt: str = "") -> None:
        if not text:
            return
        if (earlier := self.texts.get(label, text)) != text:
            text, doubt = f"{earlier} | {text}", doubt or "relabelled"
        self.texts[label] = text
        if doubt:
            self.spoilt[label] = doubt


def _key(label: str) -> Key:
    return tuple(re.findall(r"[0-9]+|[a-z]", label.removeprefix("Q").lower()))


def _question_key(part: Part) -> Key:
    key = _key(part.label)
    return key[: len(key) - len(part.letter + part.alternative)]


def parts_under(label: str, parts: Sequence[Part]) -> list[Part]:
    """Q3 has Q3(a) and Q3B under it, but not Q31."""
    key = _key(label)
    return [part for part in parts if _key(part.label)[: len(key)] == key]


def split_answers(text: str, parts: Sequence[Part], opening: str = "") -> Answers:
    """`opening` is the label that the text stands under, if it is one question's own box."""
    answers, unplaced = Answers(), []
    if len(text) > LONGEST_TEXT:
        stretches = [(parts_under(opening, parts), text, "unlabelled")]
    else:
        stretches = _Splitter(text, parts, _key(opening)).stretches()
    for under, stretch, doubt in stretches:
        if len(under) == 1:
            answers.add(under[0].label, stretch, doubt)
        elif stretch:
            unplaced.append((under, stretch))
    for under, stretch in unplaced:
        # It may answer any of the parts that come before the first one with a label.
        for part in under:
            if part.label in answers.texts and part.label not in answers.spoilt:
                break
            answers.add(part.label, tidy_answer(stretch), "unlabelled")
    return answers


class _Splitter:
    """Walks through a text once, and learns on the way how this student writes labels."""

    def __init__(self, text: str, parts: Sequence[Part], opening: Key) -> None:
        self.text = text
        self.parts = {_key(part.label): part for part in parts}
        self.known = {key[:length] for key in self.parts for length in range(1, len(key) + 1)}
        self.current = opening or self._only_question()
        self.start = 0  # of the text under the current label
        self.seen: set[Key] = set()
        self.uses_words = False  # such as the Q of Q2
        self.uses_bare_numbers = False  # 2. or 2(a)
        self.numbers_each_part = False  # 2(a), 2(b)

    def _only_question(self) -> Key:
        numbers = {key[:1] for key in self.parts}
        return numbers.pop() if len(numbers) == 1 else ()

    def _under(self, key: Key) -> list[Part]:
        return [part for own, part in self.parts.items() if own[: len(key)] == key]

    def stretches(self) -> list[tuple[list[Part], str, str]]:
        """Each stretch of text, with the parts that it may answer and any doubt of its end."""
        found = []
        for start in _START.finditer(self.text):
            if start.start() < self.start or not (label := self._label_at(start)):
                continue
            key, end = label
            stretch = self.text[self.start : start.start()]
            # In "2(a) 1, 22(b)" nobody can tell the answer's last digit from the label's.
            is_unclear = self.numbers_each_part and not start[0] and stretch[-1:].isdigit()
            found.append((self.current, stretch, "unlabelled" if is_unclear else ""))
            self.current, self.start = key, end
            self.seen.add(key)
            self.uses_words |= bool(start["word"])
            self.uses_bare_numbers |= bool(start["bare"])
            if start[0]:
                self.numbers_each_part = bool(start["bare"]) and len(key) > 1
        found.append((self.current, self.text[self.start :], ""))
        return [
            (self._may_answer(key, text), " ".join(text.split()).strip(" ,;"), doubt)
            for key, text, doubt in found
        ]

    def _may_answer(self, key: Key, text: str) -> list[Part]:
        """In "4. 9, 15. 7", the label of Q5 may be hiding, so the text may answer later parts."""
        under = self._under(key)
        if not key or self.uses_words:
            return under
        missing = {own[0] for own in self.parts} - {own[0] for own in self.seen} - {key[0]}
        outside_brackets = re.sub(r"\([^()]{2,}\)", " ", text)
        if any(re.search(number + _AFTER_BARE_NUMBER, outside_brackets) for number in missing):
            parts = list(self.parts.values())
            return parts[parts.index(under[0]) :]
        return under

    def _label_at(self, start: re.Match[str]) -> tuple[Key, int] | None:
        """The label and where it ends, unless this is only a part of some answer."""
        number = start["named"] or start["bare"]
        stem = (number,) if number else self._current_question()
        key, end = stem, start.end()
        while letter := _LETTER.match(self.text, end):
            longer = (*key, "".join(letter.groups("")).lower())
            if longer not in self.known:
                break
            key, end = longer, letter.end()
        if key not in self.known or (not number and (key == stem or self._awaits_option(start))):
            return None
        before = self.text[max(0, start.start() - 2) : start.start()]
        has_gap = len(before) == 2 and before.isspace()  # Moodle turns a line break into spaces
        starts_line = start.start() == 0 or "\n" in before or has_gap
        if key in self.seen and not starts_line:  # "as in (a)"
            return None
        if start["bare"] and not self._is_bare_label(start, key, starts_line):
            return None
        ending = _AFTER_LABEL.match(self.text, end)
        return key, ending.end() if ending else end

    def _current_question(self) -> Key:
        """The key that a lone letter follows: the number, and the A of Q21A."""
        if self.current:
            return self.current[: len(_question_key(self._under(self.current)[0]))]
        lettered = {_question_key(part) for part in self.parts.values() if part.letter}
        return lettered.pop() if len(lettered) == 1 else ()

    def _awaits_option(self, start: re.Match[str]) -> bool:
        """In "(a) (b)", the second is the answer to a multiple-choice part."""
        part = self.parts.get(self.current)
        return bool(part and part.options) and not self.text[self.start : start.start()].strip()

    def _is_bare_label(self, start: re.Match[str], key: Key, starts_line: bool) -> bool:
        """A number is far more often an answer, so it must fit the student's way of labelling."""
        has_letter = len(key) > 1
        stretch = self.text[self.start : start.start()]
        if stretch.count("(") > stretch.count(")"):  # the 3) of (1, 3)
            return False
        if starts_line:
            return has_letter or not (self.uses_words or key in self.seen)
        is_next = bool(self.current) and int(key[0]) == int(self.current[0]) + 1
        if has_letter:
            return self.numbers_each_part or (self.uses_bare_numbers and is_next)
        return self.uses_bare_numbers and is_next and stretch[-1:].isspace()
