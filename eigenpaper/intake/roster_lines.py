"""A roster with no header: a line for each student, and perhaps a title above them."""

import re
from collections.abc import Sequence

from eigenpaper.errors import UserError
from eigenpaper.tables import Row, Table
from eigenpaper.tables.headers import is_summary, plain_header
from eigenpaper.tables.patterns import has_digit, is_email, is_mostly

Lines = dict[int, list[str]]  # the filled cells of each row, by its number

FEWEST_IN_ORDER = 5  # fewer initials than this may be in alphabetical order by chance

_HEADING_WORD = re.compile(
    r"\b(class|section|std|grade|batch|semester|year|list|roster|register|students|names|school"
    r"|college|vidyalaya|convent|academy|institute|university|department|attendance|boys|girls"
    r"|teacher|roll (no )?name)\b|कक्षा|सूची"
)
# These suggest a title, but less surely, so the teacher is asked.
_TITLE_WORD = re.compile(
    r"\b(maths?|mathematics|algebra|statistics|physics|chemistry|biology|science|commerce|computer"
    r"|engineering|test|exam|quiz|homework|group|team|club|house|lab|tutorial|course|division)\b"
)
# A number such as 12 or XII, but not the last 1 or 2 of "Asha Rao 2", which tells namesakes apart.
_CLASS_NUMBER = re.compile(r"\d(?<![ (][12])|\d(?!\)?$)|\b(IX|XII?|VII?I?)\b")
_CAPITALS = re.compile(r"\b[A-Z]{3}")
_ROLL_FIRST = re.compile(r"(?P<roll>[^\s@]*\d\w*)(?:[-.):\s]+(?P<name>.*))?")
_ROLL_LAST = re.compile(r"(?P<name>[^\d]+?)[-:\s(]+(?P<roll>[^\s@]*\d\w*)\)?")


def is_heading(text: str) -> bool:
    """Such as "Class XII B" or "Girls", where a student's name or roll might stand."""
    return not is_email(text) and bool(_HEADING_WORD.search(plain_header(text)))


def with_header(table: Table) -> Table:
    """The students' lines in columns, under a header of our own."""
    lines = {row.number: _cells(row) for row in table.rows}
    if all(len(cells) == 1 for cells in lines.values()):
        lines = _rolls_split_off(lines)
    lines = _without_headings(lines, table)
    rows = [Row(number, _roll_name_email(cells, table)) for number, cells in lines.items()]
    return Table(table.name, [Row(0, ["Roll", "Name", "Email"]), *rows], {}, sheet=table.sheet)


def _cells(row: Row) -> list[str]:
    filled = [j for j, cell in enumerate(row.cells) if cell] or [0]
    cells = row.cells[filled[0] : filled[-1] + 1]
    # As a mail program lists people: Asha Rao <asha@example.org>
    if len(cells) == 1 and (found := re.fullmatch(r"(.+?)\s+<?(\S+@[^\s>]+)>?", cells[0][:400])):
        return [found[1], found[2]]
    return cells


def _rolls_split_off(lines: Lines) -> Lines:
    """Lines such as "1. Asha Rao" or "Asha Rao 2101", if most are like that."""
    for pattern in (_ROLL_FIRST, _ROLL_LAST):
        found = {n: pattern.fullmatch(cells[0][:400]) for n, cells in lines.items()}
        split = {n: [match["roll"], match["name"] or ""] for n, match in found.items() if match}
        # In "Student 1" and "Student 2", the number is part of the name.
        has_one_name = len(split) > 1 and len({name for _, name in split.values() if name}) == 1
        if 2 * len(split) >= len(lines) and not (has_one_name and pattern is _ROLL_LAST):
            return {n: split.get(n, cells) for n, cells in lines.items()}
    return lines


def _without_headings(lines: Lines, table: Table) -> Lines:
    def is_note(cells: list[str]) -> bool:
        if len(cells) > 1 and all(is_heading(cell) for cell in cells if cell):
            raise _unclear(table)  # "Boys" and "Girls", over two lists
        if len(cells) == 1:
            return ":" in cells[0] or is_heading(cells[0]) or is_summary(cells[0])
        return is_summary(cells[0]) or (is_heading(cells[0]) and not has_digit(cells[0]))

    kept = {number: cells for number, cells in lines.items() if not is_note(cells)}
    if any(len(cells) > 1 for cells in kept.values()):
        return kept
    # Among bare names, a title is a first line that is unlike the rest.
    while len(kept) > 2:
        first, *others = kept
        [text], names = kept[first], [kept[number][0] for number in others]
        if is_mostly([bool(_CLASS_NUMBER.search(name)) or is_email(name) for name in names]):
            break
        if _CLASS_NUMBER.search(text):
            del kept[first]
            continue
        has_only_gap = first + 1 not in lines and others[-1] - others[0] + 1 == len(others)
        if has_only_gap or _may_be_title(text, names):
            raise UserError(
                f'"{text}" in row {first} of {table.name} could be a title or a student; put a '
                'row that says "Name" above the first student.'
            )
        break
    return kept


def _may_be_title(text: str, names: list[str]) -> bool:
    """It names a subject, or it alone has capitals, or it alone breaks the alphabetical order."""
    if _TITLE_WORD.search(plain_header(text)):
        return True
    if _CAPITALS.search(text) and not any(map(_CAPITALS.search, names)):
        return True
    own, *initials = (name[:1].casefold() for name in (text, *names))
    return (
        len(set(initials)) >= FEWEST_IN_ORDER and initials == sorted(initials) and own > initials[0]
    )


def _roll_name_email(cells: Sequence[str], table: Table) -> list[str]:
    emails = [cell for cell in cells if is_email(cell)]
    rolls = [cell for cell in cells if has_digit(cell) and cell not in emails]
    names = [cell for cell in cells if cell and cell not in rolls + emails]
    if len(cells) == 1 and " " in cells[0]:
        return ["", cells[0], ""]
    # A first name and a surname may have a column each, but a whole name needs no second one.
    is_one_name = len(names) < 2 or (len(cells) == 2 and not any(" " in name for name in names))
    if len(rolls) > 1 or len(emails) > 1 or not is_one_name:
        raise _unclear(table)
    # The roll stays the same object, which knows whether a spreadsheet made a date of it.
    return [rolls[0] if rolls else "", " ".join(names), "".join(emails)]


def _unclear(table: Table) -> UserError:
    return UserError(
        f"It is not clear which column of {table.name} holds what; add a header row with Roll "
        "and Name."
    )
