"""What the columns and summary rows of a school's sheets are called."""

import re
import unicodedata
from collections.abc import Sequence

# Best first: a sheet with both "Roll No." and "S. No." is keyed by the roll.
_NUMBER = r"( ?(no|nos|num|number|id))?"
ROLL_HEADERS = (
    rf"(?!.*\b(name|names)\b(?!.*\broll))(\w+ ){{0,4}}roll{_NUMBER}( .*)?|r no|रोल.*|अनुक्रमांक",
    rf"(student |school )?(admission|adm|enroll?ment|registration|regn?|scholar|usn|prn){_NUMBER}",
    r"(student|candidate|seat) ?(id|no|number)",
)
SERIAL_HEADERS = (r"id|(s|sl|sr|serial)? ?(no|number)|क्रमांक|क्र सं",)
NAME_HEADERS = (
    r"((enter |what is )?your |student ?s? ?|candidate s? ?|pupil s? ?)?(full ?)?name( ?\d)?"
    r"|name (of|in) (the )?(student|candidate|pupil|full|capitals|block letters)"
    r"|((छात्र|छात्रा|विद्यार्थी) का )?नाम",
    r"student|(first|given) ?name",
)
SURNAME_HEADERS = (r"(last|family|sur) ?name",)
_SUMMARY = (
    r"(grand )?total( .*)?|(class |subject )?(average|mean|highest|lowest|maximum|minimum)( marks)?"
    r"|(max|full) marks|m m|out of|median|standard deviation"
)


def plain_header(header: str) -> str:
    """In lower case, with a single space for each run of punctuation."""
    text = unicodedata.normalize("NFKC", header[:200]).casefold()
    return " ".join(
        "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()
    )


def columns_headed(headers: Sequence[str], patterns: Sequence[str]) -> list[int]:
    """The columns that fit the first pattern that any column fits."""
    plain = list(map(plain_header, headers))
    for pattern in patterns:
        if found := [i for i, header in enumerate(plain) if re.fullmatch(pattern, header)]:
            return found
    return []


def is_summary(first_cell: str) -> bool:
    return bool(re.fullmatch(_SUMMARY, plain_header(first_cell)))
