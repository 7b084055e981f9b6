"""When two rolls are the same."""

import re
import unicodedata

from eigenpaper.tables.patterns import is_email

MAX_LENGTH = 120  # of a roll or a name

_ROLL_WORDS = r"^(roll|r(?=\W*no)|रोल)\W*(number|no|नंबर|नं)?|^no\b"  # Roll no., R.No, No.
_POINT_ZERO = r"(?<=\d)[.,]0$"  # which a spreadsheet adds to a whole number


def roll_key(roll: str) -> str:
    """Equal for the ways of writing one roll: 7, 07, 7.0, ७, Roll no. 7; or 12-A-07 and 12a7."""
    text = unicodedata.normalize("NFKC", roll).casefold().strip()
    if is_email(text):
        return text  # a.rao and arao are two people
    text = re.sub(f"{_ROLL_WORDS}|{_POINT_ZERO}", "", text)
    runs = re.findall(r"\d+|[^\W\d_]", text[: 2 * MAX_LENGTH])
    return " ".join(str(int(run)) if run.isdecimal() else run for run in runs)
