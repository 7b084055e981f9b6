"""Any answer but a bare formula: labelled values, pasted output, working and prose."""

import re
from contextlib import suppress

from eigenpaper.grader.read import pasted
from eigenpaper.grader.read.labels import own_words, question_words
from eigenpaper.grader.read.prose import read_prose
from eigenpaper.grader.read.reading import Expected, Guess, Reading
from eigenpaper.grader.read.spelling import interpreted, respelt
from eigenpaper.grader.read.statements import Cutter, is_symbol
from eigenpaper.grader.read.tidy import tokens_of
from eigenpaper.grader.read.vocabulary import WORDS
from eigenpaper.grader.read.words import WordSorter
from eigenpaper.notation.parser import NotationError


def read_free_text(text: str, expected: Expected) -> Reading:
    text = pasted.from_program(text, expected)
    on_one_line = pasted.unstacked(text)
    if on_one_line != text:  # it may have lost its roots and bars
        return _read_text(on_one_line, expected).as_guess()
    text = pasted.from_layout(text, expected)
    try:
        reading = _read_text(text, expected)
    except NotationError as error:
        if not error.reason.startswith("too-") and (guess := _in_another_sense(text, expected)):
            return guess
        raise
    may_be_thousands = reading.working and pasted.THOUSANDS.search(text)  # x = 1,200, y = 360
    if reading.fits and not (reading.hedged or may_be_thousands):
        return reading
    return _in_another_sense(text, expected) or reading


def _read_text(text: str, expected: Expected) -> Reading:
    literal = respelt(text, expected)
    text = interpreted(literal, expected)
    tokens = tokens_of(text, expected)
    sorter, cutter = WordSorter(expected.kind), Cutter(expected.kind)
    statements = cutter.cut(sorter.sort(tokens))
    if not statements[0].links:
        raise NotationError("unclear" if re.search(r"\d", literal) else "no-value")
    theirs = question_words(expected.names)
    typed = {token.text.lower() for token in tokens if not token.subscript}
    if WORDS["denials"] & (typed - theirs):
        raise NotationError("denial")
    labels = WORDS["plain"] | own_words(expected) | theirs
    is_plain = all(word in labels or is_symbol(word) for s in statements for word in s.words)
    is_literal = text.lower() == literal.lower() and not (sorter.interpreted or cutter.interpreted)
    reading = read_prose(statements, expected)
    return reading if is_plain and is_literal else reading.as_guess()


def _in_another_sense(text: str, expected: Expected) -> Guess | None:
    guesses = []
    for sense in set(pasted.other_senses(text, expected)) - {text}:
        with suppress(NotationError):
            guesses.append(_read_text(sense, expected).as_guess())
    return guesses[0] if len(guesses) == 1 else None
