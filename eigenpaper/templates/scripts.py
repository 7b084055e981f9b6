"""The scripts of India, each with the bundled font that prints it."""

import re
from collections.abc import Iterator
from typing import NamedTuple


class WritingSystem(NamedTuple):
    name: str  # as Unicode and OpenType call it
    letters: str  # ranges, for a regular expression
    font: str
    lang: str  # the language assumed of it


SCRIPTS = (
    WritingSystem("Devanagari", "\u0900-\u0963\u0966-\u097f", "Noto Serif Devanagari", "hi"),
    WritingSystem("Bengali", "\u0980-\u09ff", "Noto Serif Bengali", "bn"),
    WritingSystem("Gurmukhi", "\u0a00-\u0a7f", "Noto Serif Gurmukhi", "pa"),
    WritingSystem("Gujarati", "\u0a80-\u0aff", "Noto Serif Gujarati", "gu"),
    WritingSystem("Oriya", "\u0b00-\u0b7f", "Noto Sans Oriya", "or"),
    WritingSystem("Tamil", "\u0b80-\u0bff", "Noto Serif Tamil", "ta"),
    WritingSystem("Telugu", "\u0c00-\u0c7f", "Noto Sans Telugu", "te"),
    WritingSystem("Kannada", "\u0c80-\u0cff", "Noto Serif Kannada", "kn"),
    WritingSystem("Malayalam", "\u0d00-\u0d7f", "Noto Serif Malayalam", "ml"),
    WritingSystem("Arabic", "\u0600-\u06ff\u0750-\u077f\ufb50-\ufdff", "Noto Naskh Arabic", "ur"),
    WritingSystem("Ol Chiki", "\u1c50-\u1c7f", "Noto Sans Ol Chiki", "sat"),
    WritingSystem("Meetei Mayek", "\uabc0-\uabff", "Noto Sans Meetei Mayek", "mni"),
)

# Spaces, joiners and the danda, which the scripts share, stay in the run that they follow.
_SHARED = "\u0964\u0965\u200c\u200d"
_RUN = re.compile(
    "|".join(f"([{s.letters}{_SHARED[:2]}](?: *[{s.letters}{_SHARED}])*)" for s in SCRIPTS)
)


def runs(text: str) -> Iterator[tuple[str, WritingSystem | None]]:
    """`text` in pieces, each with its Indian script or with none."""
    done = 0
    for found in () if text.isascii() else _RUN.finditer(text):
        if found.start() > done:
            yield text[done : found.start()], None
        yield found[0], SCRIPTS[(found.lastindex or 1) - 1]
        done = found.end()
    if done < len(text):
        yield text[done:], None
