"""Tables held as text: CSV and its kin, and rows typed on one line."""

import csv
import io
import re
from collections import Counter

from eigenpaper.errors import UserError
from eigenpaper.tables.spaced import NUMBER_STARTS, named_lists, spaced_cells
from eigenpaper.tables.table import Converted, Table, check_size

# On a tie the earlier wins, since commas may be decimal ones.
DELIMITERS = "\t;,|"
SAMPLE = 100_000  # characters that show how a text is laid out

_MARKDOWN_RULE = re.compile(r"(?m)^(```\w*|\|[ :]*---[-|: ]*)\r?$")  # around a table from a chat
_ERROR = re.compile(r"#(NAME\?|VALUE!|DIV/0!|REF!|NUM!|NULL!|N/A|ERROR!|SPILL!)|Err:\d{3}")
_SPACED_NUMBERS = re.compile(rf"(?<![^ ]){NUMBER_STARTS}([\d.,/√()]|sqrt)*(?<!,) +{NUMBER_STARTS}")


def decode(content: bytes, name: str) -> str:
    """The text of a file saved as UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    # Mathematics looks like noise to the detector: sampling one character leaves the choice to
    # which encoding is valid.
    found = from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=10,
        preemptive_behaviour=False,
    ).best()
    if found is None or "\0" in str(found):
        raise UserError(f"{name} is not text in a known encoding; save it as UTF-8.")
    return str(found).removeprefix("\ufeff")


def delimited(text: str, name: str) -> Table:
    if "```" in text or "|" in text:
        text = _MARKDOWN_RULE.sub("", text)
    if hint := re.match(r'"?sep=(.)"?\s*?[\r\n]+', text):
        text = text[hint.end() :]
    elif len(text) < SAMPLE and (lists := named_lists(text.splitlines())):
        return Table.of(name, lists, " ")
    delimiter = hint[1] if hint else _delimiter(text[:SAMPLE])
    check_size(name, text.count(delimiter or "\n"))
    if delimiter == " ":
        return Table.of(name, spaced_cells(text.splitlines(), name), delimiter)
    # Strictly, or a stray quotation mark would swallow the rows after it.
    lines = map(_without_trailing_spaces, io.StringIO(text, newline=None))
    reader = csv.reader(lines, delimiter=delimiter or "\t", skipinitialspace=True, strict=True)
    grid: list[list[str]] = []
    try:
        for cells in reader:
            grid.append(list(map(str.strip, cells)))
    except csv.Error as error:
        cause = "an overlong cell" if "limit" in str(error) else "an unmatched quotation mark"
        raise UserError(f"Row {len(grid) + 1} of {name} has {cause}; correct that row.") from None
    if "#" in text or "Err:" in text:
        grid = [[Converted(c, "error") if _ERROR.fullmatch(c) else c for c in row] for row in grid]
    return Table.of(name, grid, delimiter)


def typed(text: str, name: str) -> Table:
    """`5 4; 4 5`, `[[5, 4], [4, 5]]`, or lines pasted from a spreadsheet or a page."""
    text = text.strip("\ufeff\r\n ")
    if text.startswith(("[", "(")):
        text = re.sub(r"(?:sqrt|√)\(([\d.]+)\)", r"√\1", text)  # the other brackets end rows
        text = re.sub(r"[\[(]", "", re.sub(r"[\])][\s\]),;]*|;\s*", "\n", text))
    elif "\n" not in text:
        # In "x = 1, 2 and y = 3, 4", a new name starts a new row.
        text = re.sub(r";|(?<=[\d)\]}])(,? and|,)? +(?=[^\W\d]\w* ?[:=])", "\n", text)
    return delimited(re.sub(r"(?m);[ \r]*$", "", text), name)


def _without_trailing_spaces(line: str) -> str:
    return line.rstrip(" \n") + "\n"


def _delimiter(sample: str) -> str:
    """The mark that most lines hold equally often; a space between bare numbers; or nothing."""
    lines = [line.strip(" ") for line in re.sub(r'"[^"]*"', "_", sample).splitlines()]
    lines = list(filter(None, lines))[:100]

    def agreeing(mark: str) -> int:
        return max(Counter(line.count(mark) for line in lines if mark in line).values(), default=0)

    best = max(DELIMITERS, key=agreeing)
    spaced = sum(bool(_SPACED_NUMBERS.search(line)) for line in lines)
    # In "1,5 2,5" the spaces part the numbers; in "1, 2 3/4" or beside a timestamp they do not.
    if best in "\t," and agreeing(best) <= spaced and not re.search(r"\t|\D,|,\D|:", sample):
        return " " if spaced else ""
    if 2 * agreeing(best) >= len(lines) or agreeing(best) > max(1, spaced):
        return best
    return " " if spaced else ""
