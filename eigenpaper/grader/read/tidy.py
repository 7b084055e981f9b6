"""An answer as plain notation, ready to be cut into tokens."""

import re
from collections.abc import Iterable, Iterator

from eigenpaper.grader.read.rewrites import BY_KIND, WORDY, Rewrite
from eigenpaper.grader.read.vocabulary import CHANGES, SIGNS
from eigenpaper.notation.parser import NotationError, normalise
from eigenpaper.notation.parser.errors import MAX_LENGTH
from eigenpaper.pca import Kind

Cued = list[tuple[str, Rewrite]]


def _cued(rewrites: Iterable[Rewrite]) -> Cued:
    return [(cue, rewrite) for rewrite in rewrites for cue in rewrite.cues.split(" ")]


_WORDY = _cued(WORDY)
_BY_KIND = {kind: _cued(rewrites) for kind, rewrites in BY_KIND.items()}
# Figures on one line, which no rewrite of signs would change.
_FIGURES = re.compile(r"(?:[-0-9,;/√()\] ]|(?<=[0-9])e[-+]|\.(?=[0-9])|\[(?!1\])|sqrt)*|[0-9.]+%")
# Most answers have no word but these, and so skip the rewrites of prose.
_HAS_WORD = re.compile(r"(?<![A-Za-z])(?!(?:sqrt|and|or|lambda)(?![A-Za-z]))[A-Za-z][A-Za-z.]|दोनों")
# Copied from a page, a formula has a line for each piece, and no fraction bars or roots.
_STACKED = re.compile(r"\n(?:[-+,=]\n|,|%$)|, ?-\n|\d\n\d+\n(?:[,=]|λ)")
_FLOURISHES = " ✓✔✅☑👍🙏🙂😊\ufe0f"
_BLANKS = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_DATE = re.compile(
    r"\d\d?[-/ ](?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|[a-z]{3}-\d\d$"
    r"|\d{4}-\d\d-\d\d|\d\d?([-/])\d\d?\1(?:19|20)\d\d\b",
    re.IGNORECASE,
)
_PART_LABEL = re.compile(
    r"(?:[Qq](?:ue?s?)? ?\.? ?\d{1,2} ?(?:\([a-h]\))?[.:)]?|\(?[a-h]\)(?![\s\S]*[b-h]\))) "
)
_SERIAL = re.compile(r"(?:^|(?<=[\s,;]))\(?(\d{1,3}|[a-h]|i{1,3}|iv|vi{0,3})(?:\)|[.:] )")
_SERIALS = (
    [str(number) for number in range(1, 1000)],
    list("abcdefgh"),
    ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"],
)
_DECIMAL_COMMA = re.compile(r"(?<![\d.])(?<!\d,)(?!(?<=[(\[])\d+,\d+[)\]])(\d+),(\d+)(?![\d.]|,\d)")
_LOOSE_POINT = re.compile(r"(?<=\d)\. (?=\d)")
_RUN_TOGETHER = re.compile(r"(\.\d+)(?=-\d*\.\d)")
_GROUPED = re.compile(r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?!\d|,\d)")


def tidy(answer: str, kind: Kind) -> str:
    text = normalise(answer.rstrip(_FLOURISHES))
    if len(text) > MAX_LENGTH:  # ½ has become (1/2)
        raise NotationError("too-long")
    if "  " in text or not text.isprintable():
        text = _BLANKS.sub(" ", text)
    if text.startswith("="):  # each cell of a spreadsheet has its own
        text = re.sub(r"(?<=[,;\n]) ?=", " ", text)
    if text.startswith("**"):
        text = text.replace("**", "")
    text = text.lstrip("'=*\"` \n").rstrip('.!?*"` \n')
    if _DATE.match(text):
        raise NotationError("date")
    if kind is Kind.POLYNOMIAL or not _FIGURES.fullmatch(text):
        if part := _PART_LABEL.match(text):
            text = text[part.end() :]
        if "\n" in text and is_stacked(text):
            text = _unstacked(text)
        if _HAS_WORD.search(text):
            text = _rewritten(text, _WORDY).rstrip()
        text = _rewritten(text, _BY_KIND[kind])
    serials = _SERIAL.findall(text) if _SERIAL.match(text) else []
    if len(serials) > 1 and any(serials == counting[: len(serials)] for counting in _SERIALS):
        return _SERIAL.sub("\n", text)
    return text


def _rewritten(text: str, cued: Cued) -> str:
    lowered = text.lower()
    for rewrite in dict.fromkeys([rewrite for cue, rewrite in cued if cue in lowered]):
        text = rewrite.pattern.sub(rewrite.to, text)
    return text


def is_stacked(text: str) -> bool:
    return _STACKED.search(text) is not None


def _unstacked(text: str) -> str:
    text = re.sub(r"(?<=λ)\n(?=\d)", "^", text)
    return text.replace("-\n", "-").replace("\n", " ")


def other_senses(text: str) -> Iterator[str]:
    """What else it may mean: loose signs, headings, rows, other commas."""
    if "- " in text:
        yield text.replace("- ", "-")
    if _LOOSE_POINT.search(text):
        yield _LOOSE_POINT.sub(".", text)
    rows = [line.split() for line in text.splitlines() if line.strip()]
    if len(rows) > 1 and "=" not in rows[-1] and _are_headings([row[0] for row in rows]):
        yield "\n".join(" ".join(row[1:]) for row in rows)
    if len(rows) > 2 and _are_headings(rows[0]) and _are_headings([row[0] for row in rows[1:]]):
        yield "\n".join(" ".join(row[1:]) for row in rows[1:])
    if len(rows) == 2 and _count_up(rows[0]) and not rows[0][0].isdecimal():
        yield " ".join(rows[1])
    if _RUN_TOGETHER.search(text):
        yield _RUN_TOGETHER.sub(r"\1, ", text)
    for bar in (" / ", " // ", " | "):
        if bar in text:
            yield text.replace(bar, ";")
    if "." not in text and _DECIMAL_COMMA.search(text):
        yield _DECIMAL_COMMA.sub(r"\1.\2", text)
    if _GROUPED.search(text):
        yield _GROUPED.sub(lambda found: found[0].replace(",", ""), text)


def _are_headings(cells: list[str]) -> bool:
    """Counting up, or each a different word."""
    words = {cell.lower() for cell in cells if cell.isalpha() and len(cell) > 2}
    return _count_up(cells) or len(words - CHANGES - SIGNS.keys()) == len(cells)


def _count_up(cells: list[str]) -> bool:
    """From 0 or 1, perhaps after a name: X1, X2, X3."""
    name = cells[0].rstrip("01")
    counted = ([f"{name}{first + n}" for n in range(len(cells))] for first in (0, 1))
    return cells in counted and (not name or (name.isalpha() and name.lower() not in CHANGES))
