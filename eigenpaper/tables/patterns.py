"""What the cells of a column or a row show about it, whatever it is called."""

import re
from collections.abc import Sequence
from itertools import pairwise

from eigenpaper.dates import may_be_date

_EMAIL = re.compile(r"[^\s@<>]+@[^\s@<>]+\.[^\s@<>]+")


def is_email(cell: str) -> bool:
    return "@" in cell and bool(_EMAIL.fullmatch(cell[:254]))


def has_digit(cell: str) -> bool:
    return bool(re.search(r"\d", cell))


def is_mostly(facts: Sequence[bool]) -> bool:
    return 2 * sum(facts) > len(facts)


def are_dates(cells: Sequence[str]) -> bool:
    return any(cells) and all(may_be_date(cell) for cell in cells if cell)


def counts_up(cells: Sequence[str]) -> bool:
    """1, 2, 3 or 101, 102, 103."""
    digits = [cell.removesuffix(".") for cell in cells]
    if not cells or not all(cell.isdecimal() and len(cell) < 20 for cell in digits):
        return False
    return all(int(after) == int(before) + 1 for before, after in pairwise(digits))


def is_series(labels: Sequence[str]) -> bool:
    """Labels made to one pattern: A, B, C; or 7, 12, 15; or Plot 1, Plot 2."""
    if all(len(label) == 1 and label.isascii() for label in labels):
        return True
    stems = {re.sub(r"\d+|(?<= )[A-Z]$", "#", label) for label in labels}
    return len(stems) == 1 and "#" in stems.pop()


def are_long_codes(cells: Sequence[str]) -> bool:
    """Phone or account numbers: equally long, and too long, or too padded, to be measured."""
    digits = [re.sub(r"[+ ]", "", cell) for cell in cells if cell]
    if not all(map(str.isdecimal, digits)) or len(set(map(len, digits))) != 1:
        return False
    length = len(digits[0])
    padded = length >= 4 and any(cell.startswith("0") for cell in digits)
    rounded = all(cell.endswith("00") for cell in digits)
    return padded or (length >= 10 and not rounded)
