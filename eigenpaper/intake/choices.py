"""The columns that a teacher names with --column, where the headers do not say what they hold."""

from collections.abc import Iterable, Mapping, Sequence

from eigenpaper.errors import UserError
from eigenpaper.tables import column_letters
from eigenpaper.tables.headers import plain_header

# From what a column holds ("roll", "name", "Q3(b)") to its header or letter, or to "none".
Choices = Mapping[str, str]

NO_COLUMN = "none"


def typed_choices(pairs: Iterable[str]) -> dict[str, str]:
    """From texts such as "roll=B"."""
    choices = {}
    for pair in filter(str.strip, pairs):
        kind, _, header = pair.partition("=")
        if not header.strip():
            raise UserError(f'"{pair.strip()}" names no column; write it like roll=B or Q1=D.')
        choices[kind.strip()] = header.strip()
    return choices


def chosen_columns(
    header: Sequence[str], choices: Choices, kinds: Sequence[str]
) -> dict[str, list[int]]:
    """The columns of each of `kinds` that the teacher chose."""
    known = {_squeezed(kind): kind for kind in kinds}
    chosen = {}
    for kind, wanted in choices.items():
        if _squeezed(kind) not in known:
            raise UserError(f'A column cannot hold "{kind}"; choose from {", ".join(kinds)}.')
        chosen[known[_squeezed(kind)]] = _columns_called(header, wanted)
    return chosen


def names_a_header(cells: Sequence[str], choices: Choices) -> bool:
    """Whether the row has a header that the teacher named, and so is the header row."""
    # One or two characters may be a column's letter.
    wanted = {plain_header(header) for header in choices.values() if len(header) > 2} - {NO_COLUMN}
    return any(plain_header(cell) in wanted for cell in cells)


def column_list(header: Sequence[str], columns: Sequence[int]) -> str:
    """For a message: B "Name", C "Class"."""
    return ", ".join(f'{column_letters(j)} "{header[j][:40]}"' for j in columns)


def _squeezed(text: str) -> str:
    return plain_header(text).replace(" ", "")


def _columns_called(header: Sequence[str], wanted: str) -> list[int]:
    plain = plain_header(wanted)
    if plain and (same := [j for j, cell in enumerate(header) if plain_header(cell) == plain]):
        return same
    letters = [column_letters(j) for j in range(len(header))]
    if plain.upper() in letters:
        return [letters.index(plain.upper())]
    if plain == NO_COLUMN:
        return []
    starting = [j for j, cell in enumerate(header) if plain_header(cell).startswith(f"{plain} ")]
    if len(starting) == 1:
        return starting
    headed = [j for j, cell in enumerate(header) if cell][:12]
    raise UserError(
        f'There is no column "{wanted}"; give a header or its letter: '
        f"{column_list(header, headed)}."
    )
