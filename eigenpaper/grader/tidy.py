"""Habits of programs and of prose, rewritten as plain notation before it is cut into tokens."""

import re
from collections.abc import Callable, Iterator

from eigenpaper.notation.parser import NotationError, normalise
from eigenpaper.pca import Kind

Rewrite = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]

# Markers that `clauses` acts on. The tokenizer gives any odd character a token of its own.
AGAIN, EACH = "\ue020", "\ue021"


def _rewrite(pattern: str, to: str | Callable[[re.Match[str]], str] = " ") -> Rewrite:
    return re.compile(pattern, re.IGNORECASE), to


def _repeats(found: re.Match[str]) -> str:
    words = found[0].lower()
    count = re.search("[2-9]", words)
    thrice = re.search("thr|tri|तीन", words)
    return AGAIN * (int(count[0]) - 1 if count else 2 if thrice else 1)


_NUMERAL = r"-?\d{1,9}(?:\.\d{1,20})?"
_WORDY = (
    _rewrite(r"\b(?:np|numpy|math|sp|sympy)\."),
    _rewrite(r"\b(?:array|matrix|tensor|float(?:32|64)?|int64)(?=[(\[])|,? ?dtype[=:] ?[\w.]+", ""),
    _rewrite(r"^(?:pure)?poly\((.*), \w+, domain='\w+'\)$", r"\1"),
    _rewrite(r"(\bans|answer|values?|vector|means?|scores?|matrix|pc\d)(?: - |- ?)", r"\1: "),
    _rewrite(r"\b(?:square|sq\.?|under) ?root(?: of)?|\broot of\b", "√"),
    _rewrite(r" ?\bsquared?\b(?! units?)", "^2"),
    _rewrite(r" ?\bcubed?\b", "^3"),
    _rewrite(r"\bsquare\b|\bi think\b|\bnot sure\b|\bcomes out to be\b|\bwe get\b"),
    _rewrite(r"\b\d ?[x×] ?\d(?= matrix)|\(divid\w+ by n(?: ?- ?1)?\)|\bwhere \w is .*value$"),
    _rewrite(r"\bas well as\b", ","),
    _rewrite(r"^eq\((.*), (.*)\)$", r"\1 = \2"),
    _rewrite(r"\b(?:divided by|out of)\b", "/"),
    _rewrite(r"\bplus(?: or |[ /-])minus\b", "±"),
    _rewrite(r"\bper cent\b", "%"),
    _rewrite(r"\b(?:(?:which|that) is|equals? to|ie)\b", "="),
    _rewrite(r"\b(approx|ans|sol|eqn?|resp|sq|rs)\b ?[.-](?![\d(])", r"\1 "),
    _rewrite(
        r"\b(?:(?:correct|rounded(?: off)?) )?(?:(?:up ?)?to )?(?:\d|two|three|four) ?"
        r"(?:d\.? ?p\b\.?|decimals?(?: places?)?)|\brounded(?: off)?\b"
    ),
    _rewrite(r"\b(?:or (?:its|the) (?:negative|opposite)|up ?to (?:a )?sign)\b"),
    _rewrite(r"\bby (?=pc|the |first)", ""),
    _rewrite(r"\b(pc|lambda|lamda|component) (\d)(?= ?[=:]| [a-z]{2})", r"\1\2"),
    _rewrite(r"\b([ijk])[ -]?(?:cap|hat)\b|(?<=\d)([ijk])[ -]?(?:cap|hat)\b", r"\1\2"),
    _rewrite(r"\b([xyz])[ _-]bar\b", "\\1\u0304"),
    _rewrite(r"\b[1-9](?:st|nd|rd|th)\b", lambda found: f"component{found[0][0]}"),
    _rewrite(r"\b(cos|sin) ?(?:\((\d\d)\)|(\d\d)\b(?! ?(?:°|\^|deg)))", r"\1(\2\3°)"),
    _rewrite(r"\b(?:both|each|all|दोनों)\b", EACH),
)
# Each with a character without which it cannot match, since most answers need none of them.
_MARKED = (
    ("e", _rewrite(r"\bi\.e\b\.?,?", "=")),
    ("c", _rewrite(r"\bc(?=\()", "")),
    ("j", _rewrite(r"(?<=[\d.]) ?[+-] ?0\.0*j|(?<=\d)\+0j(?=\))", "")),
    ("[", _rewrite(r"(?m)^ ?\[\d{1,3}\] (?= *[-\d])|\[\d,\]|\[,\d\]")),
    ("\n", _rewrite(r"(?m)^ ?\| ?([^|\n]*)\| *$|(?<==) ?\|([^|\n]*)\| *(?=\n)", r"\1\2")),
    ("\n", _rewrite(r"(?m)^ ?· ", "")),
    ("\n", _rewrite(r"^(?:- .*\n+)+- .*$", lambda lines: re.sub("(?m)^- ", "", lines[0]))),
    ("(", _rewrite(r"(?<=\S) ?\( *\)")),
    ("\n", _rewrite(r"(?m)^\[ \]$")),
    ("·", _rewrite(r"^(\d+)·(\d+ ?%?)$", r"\1.\2")),
    ("■", _rewrite(r"■\((.*)\)", lambda word: word[1].replace("@", ";"))),  # from Word
    ("V", _rewrite(r"(?<=[\d/])V(?=\d)", "√")),
    ("^", _rewrite(r"(?<=[ijk])\^(?= ?(?:[-+)]|$))", "")),
    ("|", _rewrite(r"^([^|]*)\|([^|]*)$", r"\1;\2")),
    ("=", _rewrite(r"([^\W\d_]+)_?\(?(\d)\)?, ?(?:_\()?(\d)\)?(?= ?=)", r"\1\2 = \1\3")),
    ("<", _rewrite(r"<([^<>=]+)>", r"(\1)")),
    (":", _rewrite(r":-(?= )|:=", ":")),
    (".", _rewrite(r"(?<=\d)\.{2,}(?!\d)|(?<=[a-z])\.(?= |$)|\.(?=[/*'])", "")),
    ("T", _rewrite(r"(?<=[)\]])T\b", "'")),
    ("%", _rewrite(r"^%(?= [a-z])")),
)
_TIMES = _rewrite(r"(?<=[\d)]) ?x(?!\d ?[=:]) ?(?=[\d(\[√])", "×")
_PLUS_MINUS = _rewrite(r"\+-|\+ - ", "±")
_ITS_EIGENVALUE = _rewrite(
    r"(?:(?:for|corresponding to|when|with) (?:the )?)?(?:eigen ?value |(?:λ|\blambda) ?"
    rf"(?:_?\(?\d\)?)? ?= ?){_NUMERAL}(?![\d/])"
)
_ANY_MULTIPLE = _rewrite(
    r"\bor any (?:non.?zero |scalar )*multiple(?: of it)?|\bany (?:non.?zero |scalar )*multiple of"
    r"|(?:where |for )?\b[ktc] ?(?:≠|!=) ?0"
)
_BY_KIND = {
    Kind.POLYNOMIAL: (_rewrite(r"(?<=[^\W\d])\.(?=[^\W\d])|(?<=\))\.(?=\()", "×"),),
    Kind.SHARE: (_rewrite(r"^(\d+) ?: ?(\d+)$", r"\1/\2"), _TIMES),
    Kind.VECTOR: (_rewrite(r"(?:(?<=[a-z]{3})|(?<=\d ))\(([xyz])\)", r" of \1"), _TIMES),
    Kind.VALUES: (
        _rewrite(r"(?<=\d) ?[>≥] ?(?=\w{1,7} ?=)", ","),
        _rewrite(
            r"^\{(?:[^:{},]{1,40}: ?[1-9],? ?)+\}$", lambda d: re.sub(": ?(.)", r"(x\1)", d[0])
        ),
        _rewrite(
            r"\(x ?[1-9]\)|(?:algebraic )?multiplicity (?:of |= ?)?(?:[1-9]|two|three)\b"
            r"|\b(?:repeated |occurs )?(?:twice|thrice|(?:[23]|two|three) times\b(?! ?[\d(√]))"
            r"|\b(?:repeated|double|triple)(?: roots?)?\b(?! ?\d)|(?:दो|तीन) बार",
            lambda found: "" if found[0].rstrip(")").endswith("1") else _repeats(found),
        ),
        _TIMES,
        _PLUS_MINUS,
    ),
    Kind.EIGENVECTOR: (_ITS_EIGENVALUE, _ANY_MULTIPLE, _TIMES, _PLUS_MINUS),
    Kind.COMPONENT: (_ITS_EIGENVALUE, _TIMES, _PLUS_MINUS),
}
# Most answers have no word but these, and so skip the rewrites of prose.
_HAS_WORD = re.compile(r"(?<![A-Za-z])(?!(?:sqrt|and|or|lambda)(?![A-Za-z]))[A-Za-z][A-Za-z.]|दोनों")
_FLOURISHES = " ✓✔✅☑👍🙏🙂😊\ufe0f"
_BLANKS = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_DATE = re.compile(
    r"\d\d?[-/ ](?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|[a-z]{3}-\d\d$"
    r"|\d{4}-\d\d-\d\d|\d\d?([-/])\d\d?\1(?:19|20)\d\d\b",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"(?:^|(?<=[\s,;]))\(?(\d{1,3}|[a-h]|i{1,3}|iv|vi{0,3})(?:\)|[.:] )")
_SERIALS = (
    [str(number) for number in range(1, 1000)],
    list("abcdefgh"),
    ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"],
)
_DECIMAL_COMMA = re.compile(r"(?<![\d.])(?<!\d,)(?!(?<=[(\[])\d+,\d+[)\]])(\d+),(\d+)(?![\d.]|,\d)")
_GROUPED = re.compile(r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+(?!\d|,\d)")


def tidy(answer: str, kind: Kind) -> str:
    text = (
        _BLANKS.sub(" ", normalise(answer.rstrip(_FLOURISHES)))
        .lstrip("'=*\"` \n")
        .rstrip('.!?*"` \n')
    )
    if _DATE.match(text):
        raise NotationError("date")
    if _HAS_WORD.search(text):
        for pattern, to in _WORDY:
            text = pattern.sub(to, text)
    for mark, (pattern, to) in _MARKED:
        if mark in text:
            text = pattern.sub(to, text)
    for pattern, to in _BY_KIND.get(kind, (_TIMES, _PLUS_MINUS)):
        text = pattern.sub(to, text)
    serials = _SERIAL.findall(text) if _SERIAL.match(text) else []
    if len(serials) > 1 and any(serials == counting[: len(serials)] for counting in _SERIALS):
        text = _SERIAL.sub("\n", text)
    return text


def other_senses(text: str) -> Iterator[str]:
    """What else it may mean: a loose minus, numbered rows, a slash between rows, other commas."""
    if "- " in text:
        yield text.replace("- ", "-")
    rows = [line.split() for line in text.splitlines()]
    if [row[:1] for row in rows] in (
        [[str(n + first)] for n in range(len(rows))] for first in (0, 1)
    ):
        yield "\n".join(" ".join(row[1:]) for row in rows)
    for bar in (" / ", " | "):
        if bar in text:
            yield text.replace(bar, ";")
    if "." not in text and _DECIMAL_COMMA.search(text):
        yield _DECIMAL_COMMA.sub(r"\1.\2", text)
    if _GROUPED.search(text):
        yield _GROUPED.sub(lambda found: found[0].replace(",", ""), text)
