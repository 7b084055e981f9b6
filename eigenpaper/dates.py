"""Text that is a date. A spreadsheet makes one of 3/5, and a column of them is no variable."""

import re

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_MONTH = f"({'|'.join(MONTHS)})[a-z]*"
_YEAR = r"(19|20)\d\d"
_DATE = re.compile(
    rf"(\d\d?[- /]{_MONTH}([- /]\d+)?"  # 5-Mar
    rf"|{_MONTH}[- /]\d+(, \d+)?"  # Mar-05
    rf"|\d\d?(?P<mark>[-/.])\d\d?(?P=mark)({_YEAR}|\d\d)"  # 3/5/2026
    rf"|{_YEAR}[-/]\d\d?[-/]\d\d?)"  # 2026-03-05
    r"([ T]\d+:[\d:]+( ?[ap]m)?)?",
    re.IGNORECASE,
)
_PERIOD = re.compile(
    rf"(0?[1-9]|1[0-2])[-/]{_YEAR}|(0[1-9]|1[0-2])\.20\d\d"  # 09/2026
    rf"|{_YEAR}[-/](\d\d?|{_YEAR})"  # 2026/09, 2025-26
    rf"|{_YEAR}(0[1-9]|1[0-2])([0-2]\d|3[01])"  # 20260904
)


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def may_be_date(text: str) -> bool:
    """Also 09/2026 or 2025-26. One such cell could be arithmetic, but not a whole column."""
    return is_date(text) or bool(_PERIOD.fullmatch(text))


def may_be_day_count(text: str) -> bool:
    """A date whose format was cleared shows as the days since 1899, with the time as a fraction."""
    return bool(re.fullmatch(r"4\d{4}([.,]\d+)?", text))
