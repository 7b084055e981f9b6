"""Text to a value, blind to the key. A reading is `Sure` or a `Guess`, or there is none."""

import re

from eigenpaper.grader.read.formula import read_formula
from eigenpaper.grader.read.reading import Expected, Guess, Names, Reading, Sure
from eigenpaper.grader.read.tidy import tidy

__all__ = ["Expected", "Guess", "Names", "Reading", "Sure", "read"]

# Where a dash may be a bullet or a pause, or a last bracket a note.
_DOUBTFUL = re.compile(
    r"""(?mx) ^\ ?-\  | [:-]- | \bso\ ?- | [a-zA-Z]\ \d\ -\s  # - 9, Ans:-9, PC 1 - 9
    | (?<!\^)(?<!\^\(\d)[\d)\]%"]\ -\ \d[\d./√]*(?:[\])",;]|\ [\w.]{2}|\ \d|$)  # 90% - 2 marks
    | ^1\ ?-.*[,\n]\ ?2\ ?-       # 1-62, 2-55
    | \ \((?:root\ |√)?\d+\)\Z    # λ² + 7 (2)"""
)


def read(answer: str, expected: Expected) -> Reading:
    """Raises `NotationError` if there is no reading. A guess always has the expected shape."""
    text = tidy(answer)
    reading: Reading | None = read_formula(text, expected)
    if reading is None:
        # Its many patterns are slow to compile, and most answers need none of them.
        from eigenpaper.grader.read.free_text import read_free_text

        reading = read_free_text(text, expected)
    is_doubtful = ("-" in text or " (" in text) and _DOUBTFUL.search(text)
    return reading.as_guess() if is_doubtful else reading
