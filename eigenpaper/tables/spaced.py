"""Rows typed with spaces between the cells, where a name may have spaces of its own."""

import re
from collections.abc import Sequence
from itertools import groupby

from eigenpaper.errors import UserError

NUMBER_STARTS = r"[-−+.]*(?:\d|√|sqrt)"

# A unit in brackets belongs to the word before it.
_WORD = re.compile(r"\S+(?:\s+(?:\([^()]*\)|\[[^][]*\])(?!\S))*")
_RULE = re.compile(r"[-=_\s]{3,}")
_NUMBERS = rf"{NUMBER_STARTS}[\d.,/√%\s+−-]*"
_NAMED_LIST = re.compile(
    rf"(?P<name>[^\W\d][^,;|\t:=]{{0,60}}?)(?P<sign> *[:=] *| +(?=[^\s,]+,))"
    rf"(?:c?\(|[\[{{])? *(?P<numbers>{_NUMBERS})[\])}}]?"
)


def named_lists(lines: Sequence[str]) -> list[list[str]] | None:
    """The cells of lines such as `x: 4, 8, 13` or `X = [4 8 13]`, if every line is one."""
    grid: list[list[str]] = []
    has_signs = True
    for line in map(str.strip, lines):
        if not line:
            grid.append([])
            continue
        if not (found := _NAMED_LIST.fullmatch(line)):
            return None
        numbers = found["numbers"].strip(", ")
        # In "1,5 2,5" the spaces part the numbers.
        between = r"\s+" if re.search(r"\d\s+[-−+]?\d", numbers) else r"\s*,\s*"
        grid.append([found["name"], *(cell.rstrip(",") for cell in re.split(between, numbers))])
        has_signs = has_signs and bool(found["sign"].strip())
    names = [cells[0] for cells in grid if cells]
    # In "Plot 1, 4, 8" over "Plot 2, 5, 7", the first number is part of the name.
    return grid if has_signs or len(set(names)) == len(names) else None


def spaced_cells(lines: Sequence[str], name: str) -> list[list[str]]:
    grid = [[] if _RULE.fullmatch(line) else _words(line) for line in lines]
    start = next((i for i, words in enumerate(grid) if any(map(_is_number, words))), 0)
    above = [i for i in range(start) if grid[i]]
    width = len(grid[above[-1]]) if above else 0
    body = [_with_whole_names(words) if len(words) > width else words for words in grid[start:]]
    top = [[" ".join(words)] for words in grid[:start]]
    if above:
        top[above[-1]] = _header(lines[above[-1]], body[0], f"Row {above[-1] + 1} of {name}")
    return top + body


def _words(line: str) -> list[str]:
    return _WORD.findall(line) if "(" in line or "[" in line else line.split()


def _is_number(word: str) -> bool:
    return bool(re.match(NUMBER_STARTS, word))


def _with_whole_names(words: list[str]) -> list[str]:
    cells: list[str] = []
    for are_numbers, run in groupby(words, _is_number):
        alike = list(run)
        cells += alike if are_numbers else [" ".join(alike)]
    return cells


def _header(line: str, first_row: list[str], place: str) -> list[str]:
    """The first way of cutting the line that gives a name to each column."""
    line, words = line.strip(), _words(line)
    cuts = (re.split(r"\s*,\s*|\s{2,}", line), words, re.split(r"\s+(?=[A-Z])", line))
    for names in cuts:
        if len(names) == len(first_row):
            return names
        if len(names) == len(first_row) - 1 and not _is_number(first_row[0]):
            return ["", *names]  # nothing stands over the rows' names
    if len(words) <= len(first_row):
        return words
    raise UserError(
        f"{place} has {len(words)} words for {len(first_row)} columns; put commas between the "
        "columns' names, or delete the row if it is a title."
    )
