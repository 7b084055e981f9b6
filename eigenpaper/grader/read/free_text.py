"""Any answer but a bare formula: labelled values, pasted output, working and prose."""

import re
from contextlib import suppress

from eigenpaper.grader.read import pasted
from eigenpaper.grader.read.known import are_plain_labels
from eigenpaper.grader.read.prose import read_prose
from eigenpaper.grader.read.reading import Expected, Guess, Reading
from eigenpaper.grader.read.spelling import interpreted, respelt
from eigenpaper.grader.read.statements import statements_in
from eigenpaper.grader.read.tidy import tokens_of
from eigenpaper.grader.read.words import with_words_marked
from eigenpaper.notation.parser import NotationError
from eigenpaper.pca import Kind

# Maths that may instead be a value with a note beside it.
_MAY_BE_A_NOTE = re.compile(
    r"""(?x) (?:[\d%)]\ ?[(\[] | \]\ ?\() (?=[^)\]]*\d) [^,;\n()]* [)\]]  # 9 (1), but not 9 (1, 2)
    | [)\]]\ ?\.?\d                                                   # (2) 0.9
    | \|\ ?-?[\d.]+\ ?\|                                               # |9|, as in a table"""
)


def read_free_text(text: str, expected: Expected) -> Reading:
    tokens_of(text, expected)  # an oversized text stops here, before any search
    text = pasted.from_program(text, expected)
    if on_one_line := pasted.unstacked(text):  # it may have lost its roots and bars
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
    literal = respelt(text, expected.kind)
    text = interpreted(literal, expected.kind)
    tokens = tokens_of(text, expected)
    marked = with_words_marked(tokens, expected.kind)
    statements = statements_in(marked, expected.kind)
    if not any(statement.links for statement in statements):
        raise NotationError("unclear" if re.search(r"\d", literal) else "no-value")
    reading = read_prose(statements, expected)
    gained_or_lost = {token.text for token in marked} ^ {token.text for token in tokens}
    is_sure = (
        text.lower() == literal.lower()
        and gained_or_lost.issubset("()[]{},")  # a label such as Cov(x, y) loses only these
        and all(are_plain_labels(s, expected) and not s.is_doubtful for s in statements)
        and (expected.kind is Kind.POLYNOMIAL or not _MAY_BE_A_NOTE.search(text))
    )
    return reading if is_sure else reading.as_guess()


def _in_another_sense(text: str, expected: Expected) -> Guess | None:
    guesses = []
    for sense in set(pasted.other_senses(text, expected)) - {text}:
        with suppress(NotationError):
            guesses.append(_read_text(sense, expected).as_guess())
    return guesses[0] if len(guesses) == 1 else None
