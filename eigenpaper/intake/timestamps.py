"""When each response was sent, which decides between a student's repeats."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from eigenpaper.dates import MONTHS, may_be_day_count
from eigenpaper.gradebook.entries import Moment

_CLOCK = re.compile(r"(\d+):(\d+)(?::(\d+))?(?:[.,]\d+)?\s*(?:([ap])\.?m)?")


def moments(cells: Sequence[str]) -> list[Moment | None]:
    """A column has one order of day and month, so a 13th anywhere settles it for every row."""
    day_first, month_first = ([_read(cell, order) for cell in cells] for order in (True, False))
    # The order that leaves fewer cells unread is the right one.
    if day_first.count("") < month_first.count(""):
        month_first = day_first
    elif month_first.count("") < day_first.count(""):
        day_first = month_first
    return [(a, b) if a and b else None for a, b in zip(day_first, month_first, strict=True)]


def _read(cell: str, day_first: bool) -> str:
    """Without its time zone: a form has only one, and spreadsheets drop it."""
    text = cell[:80].casefold()
    try:
        if may_be_day_count(text):
            days = timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
            return (datetime(1899, 12, 30) + days).isoformat()
        if not (clock := _CLOCK.search(text)):
            return _day(text, day_first).isoformat()
        hour, minute, second = (int(digits or 0) for digits in clock.groups()[:3])
        if clock[4] == "a":
            hour %= 12
        elif clock[4] == "p":
            hour = hour % 12 + 12
        day = _day(text[: clock.start()], day_first)
        return day.replace(hour=hour, minute=minute, second=second).isoformat()
    except (ValueError, OverflowError):
        return ""


def _day(text: str, day_first: bool) -> datetime:
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    if named := [number for number, name in enumerate(MONTHS, 1) if name in text]:
        month, (day, year) = named[0], numbers
    elif re.match(r"\d{4}", text):
        year, month, day = numbers
    elif day_first:
        day, month, year = numbers
    else:
        month, day, year = numbers
    return datetime(year + 2000 if year < 100 else year, month, day)
