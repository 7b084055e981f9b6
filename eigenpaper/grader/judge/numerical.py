"""An answer to a question that states its own number, and perhaps a range."""

import math

from eigenpaper.grader.judge.precision import misses
from eigenpaper.grader.read import Expected, Reading, read
from eigenpaper.grader.read.reading import TypedNumber
from eigenpaper.grader.verdict import Status, Verdict, advice, reviewed_if_unsure, say, unreadable
from eigenpaper.notation.parser import NotationError
from eigenpaper.paper import Numerical
from eigenpaper.pca import Kind

ONE_NUMBER = Expected(Kind.NUMBER, ())


def mark_number(text: str, key: Numerical, lang: str) -> Verdict:
    try:
        reading = read(text, ONE_NUMBER)
    except NotationError as error:
        return unreadable(lang, error)
    if fault := _fault(reading, key):
        mistakes = (fault,)
        review = fault != "no-match"
        verdict = Verdict(Status.WRONG, reading.shown, mistakes, advice(lang, mistakes), review)
    else:
        verdict = Verdict(Status.CORRECT, reading.shown, feedback=say(lang, "correct"))
    return reviewed_if_unsure(lang, reading, verdict)


def _fault(reading: Reading, key: Numerical) -> str:
    if not reading.fits or any(len(claim) != 1 for claim in reading.claims):
        return "hedge" if reading.hedged else "wrong-shape"
    typed = [claim[0] for claim in reading.claims]
    are_right = [_is_right(number, key) for number in typed]
    if all(are_right):
        return ""
    if reading.hedged:
        return "hedge"
    if any(are_right):
        return "broken-chain"
    last = typed[-1]
    # The key may be in per cent with or without its sign, and so may the answer.
    as_meant = 100 * last.value if last.percent else last.value / 100
    if (last.percent or abs(key.value) <= 1) and _is_right(TypedNumber(as_meant), key):
        return "percent-scale"
    # A key such as 3.14 may itself be rounded, so the answer may be the better of the two.
    is_near = math.isclose(last.value, key.value, rel_tol=0.01)
    return "near-miss" if is_near and key.value % 1 and not key.range else "no-match"


def _is_right(number: TypedNumber, key: Numerical) -> bool:
    if not key.range:
        return math.isfinite(number.value) and not misses([number], [key.value])
    low, high = key.range
    return low <= number.value <= high or any(math.isclose(number.value, end) for end in key.range)
