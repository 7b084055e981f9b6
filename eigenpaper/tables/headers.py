"""What the columns and summary rows of a school's sheets are called."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

# Best first: a sheet with both "Roll No." and "S. No." is keyed by the roll.
_NUMBER = r"( ?(no|nos|num|number|id))"
_YOUR = r"((please )?(enter |write |type |what is )?your )?"
ROLL_HEADERS = (
    rf"(?!.*\b(name|names)\b(?!.*\broll))(\w+ ){{0,4}}roll{_NUMBER}?( .*)?|r no|रोल.*|अनुक्रमांक",
    rf"{_YOUR}(student |school |university )?(admission|adm|enroll?ment"
    rf"|regist(er|ration)|reg[nd]?|scholar|hall ticket|usn|prn){_NUMBER}?",
    rf"{_YOUR}(student|candidate|seat){_NUMBER}{{1,2}}|id number",
)
SERIAL_HEADERS = (r"id|(s|sl|sr|serial)? ?(no|number)|क्रमांक|क्र सं",)
NAME_HEADERS = (
    rf"{_YOUR}(student ?s? ?|candidate s? ?|pupil s? ?)?(full ?)?name( ?\d)?"
    r"|name (of|in) (the )?(student|candidate|pupil|full|capitals|(block|capital) letters)"
    r"|((छात्र|छात्रा|विद्यार्थी) का )?नाम",
    r"student|(first|given) ?name",
)
SURNAME_HEADERS = (r"(last|family|sur) ?name",)
EMAIL_HEADERS = (rf"{_YOUR}(\w+ )?(e ?mail|ईमेल)( address| id)?",)
CATEGORY_HEADERS = ("class|section|group|category|cluster|label|target|species",)
PARTICULAR_HEADERS = (
    r"(.* )?(mobile|phone|contact|whatsapp|aadhaa?r) (no|number)|mobile|phone|date( .*)?|d ?o ?b"
    r"|(pin|zip|post|postal) ?code",
)
CODE_HEADERS = (r"(.* )?(id|no|nr|code)",)

_SOMEONE_ELSE = re.compile(
    r"(?i)father|mother|parent|guardian|teacher|(school|college)\W*(s\W*)?(name|$)|पिता|माता"
)
_SUMMARY = (
    r"(grand )?total( .*)?|(class |subject )?(average|mean|highest|lowest|maximum|minimum)( marks)?"
    r"|(max|full) marks|m m|out of( \d+)?|median|standard deviation|sum|avg|कुल|(कुल )?योग|औसत|पूर्णांक"
)


def plain_header(header: str) -> str:
    """In lower case, with a single space for each run of punctuation."""
    text = unicodedata.normalize("NFKC", header[:200]).casefold()
    return " ".join(
        "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in text).split()
    )


def columns_headed(headers: Sequence[str], patterns: Sequence[str]) -> list[int]:
    """The columns that fit the first pattern that any column fits."""
    if not any(headers):  # this saves compiling the patterns
        return []
    for pattern in patterns:
        fits = re.compile(pattern).fullmatch
        if found := [i for i, header in enumerate(headers) if any(map(fits, _readings(header)))]:
            return found
    return []


@lru_cache(maxsize=4096)
def _readings(header: str) -> tuple[str, ...]:
    """The header whole, with CustomerID as two words, and in each of its two scripts alone."""
    plain = plain_header(header)
    parted = plain_header(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:200]))
    latin = " ".join(word for word in plain.split() if word.isascii())
    other = " ".join(word for word in plain.split() if not word.isascii())
    return tuple({plain, parted, latin, other} - {""})


def about_student(header: str) -> str:
    """A header without its number and aside: "2. Name (in capitals)" is "Name".

    A column about somebody else, such as "Name (father)", gets no header at all.
    """
    if _SOMEONE_ELSE.search(header):
        return ""
    bare = re.sub(r"^\d+[.)]\s*|[(\[].*?[)\]]|(\n|:|\s[-–]\s)(?s:.*)", " ", header[:200]).strip()
    kinds = (*ROLL_HEADERS, *NAME_HEADERS, *SURNAME_HEADERS, *EMAIL_HEADERS)
    return bare if columns_headed([bare], kinds) else header


def is_summary(first_cell: str) -> bool:
    return bool(columns_headed([first_cell], [_SUMMARY]))
