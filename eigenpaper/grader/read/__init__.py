"""Text to a value, blind to the key. A reading is `Sure` or a `Guess`, or there is none."""

import re
from collections.abc import Sequence
from contextlib import suppress

from eigenpaper.grader.read import pasted
from eigenpaper.grader.read.grammar import read_formula, read_statements
from eigenpaper.grader.read.labels import own_words, question_words
from eigenpaper.grader.read.prose import is_symbol, require_understood, sorted_out
from eigenpaper.grader.read.reading import Expected, Guess, Names, Reading, Sure, Working
from eigenpaper.grader.read.statements import Cutter
from eigenpaper.grader.read.tidy import interpreted, respelt, tidy, tokens_of
from eigenpaper.grader.read.vocabulary import DENIALS, PLAIN
from eigenpaper.notation.parser import NotationError

__all__ = ["Expected", "Guess", "Names", "Reading", "Sure", "read"]


# Where a dash may be a bullet or a pause, and not a minus sign.
_DOUBTFUL_DASH = re.compile(
    r"""(?mx) ^\ ?-\  | [:-]- | \bso\ ?-
    | (?<!\^)(?<!\^\(\d)[\d)\]%"]\ -\ \d[\d./]*(?:[\])"]|\ [a-z]{2}|$)"""
)


def read(answer: str, expected: Expected) -> Reading:
    """Raises `NotationError` if there is no reading. A guess always has the expected shape."""
    text = tidy(answer)
    reading = read_formula(text, expected) or _read_pasted(text, expected)
    if "-" in text and _DOUBTFUL_DASH.search(text):
        return _as_guess(reading)
    return reading


def _read_pasted(text: str, expected: Expected) -> Reading:
    text = pasted.from_program(text, expected)
    on_one_line = pasted.unstacked(text)
    if on_one_line != text:  # it may have lost its roots and bars
        return _as_guess(_read_text(on_one_line, expected))
    text = pasted.from_layout(text, expected)
    try:
        reading = _read_text(text, expected)
    except NotationError as error:
        if not error.reason.startswith("too-") and (guess := _in_another_sense(text, expected)):
            return guess
        raise
    if reading.fits and not reading.hedged:
        return reading
    return _in_another_sense(text, expected) or reading


def _read_text(text: str, expected: Expected) -> Reading:
    literal = respelt(text, expected)
    text = interpreted(literal, expected)
    cutter = Cutter(expected)
    tokens = tokens_of(text, expected)
    statements = cutter.cut(tokens)
    if not statements:
        raise NotationError("unclear" if re.search(r"\d", literal) else "no-value")
    theirs = question_words(expected.names)
    if any(token.text.lower() in DENIALS - theirs and not token.subscript for token in tokens):
        raise NotationError("denial")
    answer, working = sorted_out(statements, expected)
    reading = read_statements(answer, expected)
    known = PLAIN | own_words(expected) | theirs
    unknown = [word for word in cutter.words if word not in known and not is_symbol(word)]
    if unknown:
        require_understood(answer, expected)
    is_literal = text.lower() == literal.lower() and not cutter.interpreted
    if working or unknown or not is_literal:
        return _as_guess(reading, working)
    return _as_guess(reading) if isinstance(reading, Guess) else reading


def _as_guess(reading: Reading, working: Sequence[Working] = ()) -> Guess:
    if not reading.fits:
        raise NotationError("unclear")
    if isinstance(reading, Guess) and not working:
        return reading
    return Guess(reading.claims, reading.shown, True, reading.hedged, reading.steps, working)


def _in_another_sense(text: str, expected: Expected) -> Guess | None:
    guesses = []
    for sense in set(pasted.other_senses(text, expected)) - {text}:
        with suppress(NotationError):
            guesses.append(_as_guess(_read_text(sense, expected)))
    return guesses[0] if len(guesses) == 1 else None
