"""Habits of programs and of prose, each with the plain notation that it stands for."""

import re
from collections.abc import Callable
from functools import cached_property

from eigenpaper.grader.vocabulary import SIGNS
from eigenpaper.pca import Kind

# Markers that `clauses` acts on. The tokenizer gives any odd character a token of its own.
AGAIN, EACH = "\ue020", "\ue021"
_ROUNDED = str.maketrans("<>", "()")


class Rewrite:
    """It is compiled and tried only for a text with one of its cues, which spaces part."""

    def __init__(self, cues: str, source: str, to: str | Callable[[re.Match[str]], str] = " "):
        self.cues, self.source, self.to = cues.split(" "), source, to

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.source, re.IGNORECASE)


def _repeats(found: re.Match[str]) -> str:
    words = found[0].lower()
    count = re.search("[1-9]", words)
    return AGAIN * (int(count[0]) - 1 if count else 2 if re.search("thr|tri|तीन", words) else 1)


def _scaled(found: re.Match[str]) -> str:
    return re.sub(r"\d\.\d+", rf"\g<0>{found[1]}", found[2])


def _dash(found: re.Match[str]) -> str:
    """A word and a dash start a line of notes, but "is - 5" is negative."""
    word = found[1].lower().rstrip(" 0123456789")
    maths = word in SIGNS or word in ("sqrt", "root") or word.startswith("lam")
    numbered = (
        word != found[1].lower() and found.string[: found.start()].strip(" ")[-1:] not in ",;\n"
    )
    return found[0] if maths or numbered else f"{found[1]}: "


_PROGRAMS = (
    Rewrite("p. py. math.", r"\b(?:np|numpy|math|sp|sympy)\.(?:linalg\.)?", ""),
    Rewrite(
        "array matrix tensor float int64 dtype",
        r"\b(?:array|matrix|tensor|float(?:32|64)?|int64)(?=[(\[])"
        r"|(?:\bname: \w+)?,? ?dtype[=:] ?[\w.]+",
        "",
    ),
    Rewrite("pow(", r"\bpow\(([^(),]+),([^(),]+)\)", r"(\1)^(\2)"),
    Rewrite("poly(", r"^(?:pure)?poly\((.*), \w+, domain='\w+'\)$", r"\1"),
    Rewrite("eq(", r"^eq\(([^,]*), (.*)\)$", r"\1 = \2"),
)
_PROSE = (
    Rewrite("pc-", r"\bpc-(?=\d ?[=:]|\d [a-z])", "pc"),
    Rewrite("/", r"(?<=\d) ?[a-z]{1,8}/(?:h|hr|hour|s|min|day|week|month|year|ha|kg|l)\b", ""),
    Rewrite(
        "-",
        r"(\bans|answer|values?|vector|means?|scores?|matrix|pc\d)(?: - |- ?)",
        r"\1: ",
    ),
    Rewrite("root", r"\b(?:square|sq\.?|under) ?root(?: of)?|\broot of\b", "√"),
    Rewrite("square", r" ?\bsquared?\b(?! units?)", "^2"),
    Rewrite("cube", r" ?\bcubed?\b", "^3"),
    Rewrite(
        "square think sure come get", r"\b(?:square|i think|not sure|comes out to be|we get)\b"
    ),
    Rewrite(
        "matrix divid where",
        r"\b\d ?[x×] ?\d(?= matrix)|\(divid\w+ by n(?: ?- ?1)?\)|\bwhere \w is .{0,40}value$",
    ),
    Rewrite("well", r"\bas well as\b", ","),
    Rewrite("divided out", r"\b(?:divided by|out of)\b", "/"),
    Rewrite("plus", r"\bplus(?: or |[ /-])minus\b", "±"),
    Rewrite("cent %age", r"\bper[ -]cent\b|%age\b", "%"),
    Rewrite("which that equal ie", r"\b(?:(?:which|that) is|equals? to|ie)\b", "="),
    Rewrite(". -", r"\b(approx|ans|sol|eqn?|resp|sq|rs)\b ?[.-](?![\d(])", r"\1 "),
    Rewrite(
        "dp d. decimal rounded",
        r"\b(?:(?:correct|rounded(?: off)?) )?(?:(?:up ?)?to )?(?:\d|two|three|four) ?"
        r"(?:d\.? ?p\b\.?|decimals?(?: places?)?)|\brounded(?: off)?\b",
    ),
    Rewrite(
        "neg opp sign",
        r"\b(?:or (?:(?:its|the|their) )?(?:negatives?|opposite(?: signs?)?)(?! ?[\d(\[])"
        r"|or (?:with )?(?:all )?(?:the )?signs (?:reversed|flipped|changed)|up ?to (?:a )?sign)\b",
    ),
    Rewrite("normal", r"(?<=[)\]]),? (?:after |on )?normali[sz]\w+ ?[:=]?(?= ?[-(\[\d±])", "⇒"),
    Rewrite("by", r"\bby (?=pc|the |first)", ""),
    Rewrite("pc lam comp", r"\b(pc|lambda|lamda|component) (\d)(?= ?[=:]| [a-z]{2})", r"\1\2"),
    Rewrite("cap hat", r"(?<![a-z])([ijk])[ -]?(?:cap|hat)\b", r"\1"),
    Rewrite("bar", r"\b([xyz])[ _-]bar\b", "\\1\u0304"),
    Rewrite("1st 2nd 3rd th", r"\b([1-9])(?:st|nd|rd|th)\b", r"component\1"),
    Rewrite("cos sin", r"\b(cos|sin) ?(?:\((\d\d)\)|(\d\d)(?![\d.]| ?(?:°|\^|deg)))", r"\1(\2\3°)"),
    Rewrite("both each all दोनों", r"\b(?:both|each|all|दोनों)\b", EACH),
    Rewrite(
        "-",
        r"(?<![\d*×·])(?<![\d*×·] )\b([a-z]{3,}(?: ?\d{1,3}(?= - ))?)(?: - |- ?)(?=-?\d)",
        _dash,
    ),
)
_SIGNS = (
    Rewrite("i.e", r"\bi\.e\b\.?,?", "="),
    Rewrite("°c °f", r" ?°[CF]\b", ""),
    Rewrite("c(", r"\bc(?=\()", ""),
    Rewrite("j", r"(?<=[\d.]) ?[+-] ?0\.0*j|(?<=\d)\+0j(?=\))", ""),
    Rewrite("[1] ,] [,", r"(?m)^ ?\[\d{1,3}\] (?= *[-\d])|\[\d,\]|\[,\d\]"),
    Rewrite("*\n", r"(?s)\b1\.0(e[-+]\d\d) \*\n(.*)", _scaled),  # MATLAB's common factor
    Rewrite("|\n", r"(?m)^ ?\| ?([^|\n]*)\| *$|(?<==) ?\|([^|\n]*)\| *(?=\n)", r"\1\2"),
    Rewrite("\n·", r"(?m)^ ?· ", ""),
    Rewrite("\n-", r"^(?:- .*\n+)+- .*$", lambda lines: re.sub("(?m)^- ", "", lines[0])),
    Rewrite("]\n", r"(?m)^\[ \]$"),
    Rewrite("·", r"^(\d+)·(\d+ ?%?)$", r"\1.\2"),
    Rewrite("■", r"■\(([^■]*)\)", lambda word: word[1].replace("@", ";")),  # from Word
    Rewrite("v", r"(?<=[\d/])(?-i:V)(?=\d)", "√"),
    Rewrite("i^ j^ k^", r"(?<=[ijk])\^(?= ?(?:[-+)]|$))", ""),
    Rewrite("|", r"^(?:[^|\n]+ \| ){2,}[^|\n]+$", lambda row: row[0].replace("|", ";")),
    Rewrite("|", r"^([^|]*)\|([^|]*)$", r"\1;\2"),
    Rewrite("1, 2, 1), 2),", r"\b([^\W\d_]+)_?\(?(\d)\)?, ?(?:_\()?(\d)\)?(?= ?=)", r"\1\2 = \1\3"),
    Rewrite(">>", r"(?m)^ ?>>+", ""),  # a prompt
    Rewrite("<", r"<(?:[^<>=]|<[^<>=]+>)+>", lambda angled: angled[0].translate(_ROUNDED)),
    Rewrite(":", r":-(?= )|:=", ":"),
    Rewrite(".. ./ .* .'", r"(?<=\d)\.{2,}(?!\d)|\.(?=[/*'])", ""),
    Rewrite(")t ]t ^t .t", r"(?<=[)\]])[.^]?T\b", "'"),
    Rewrite("%", r"^%(?= [a-z])"),
    Rewrite("%", r"^%([\d.]+)$", r"\1%"),
)
_STOPS = (
    Rewrite(".", r"(?<=[a-z])\.(?=\s|$)", ""),
    Rewrite(".", r"(?<=[^\n]{3}[\d)\]])\. (?=(?-i:[A-Zλ∴]))", "\n"),  # a sentence ends
    Rewrite("(", r"\( *\)"),
)
WORDY = (*_PROGRAMS, *_PROSE, *_STOPS)

_TIMES = Rewrite("x", r"(?<=[\d)]) ?x(?!\d ?[=:]) ?(?=[\d(\[√])", "×")
_TIMES_NOT_AXIS = Rewrite("x", _TIMES.source.replace("x", r"x(?![1-4](?![\d./]))"), "×")
_WEIGHTED = Rewrite(
    "+ -",
    r"(?:^|(?<=[=:])) ?[-+]?[\d.]+ ?[*×·]? ?[a-z]{4,}(?: ?[-+] ?[\d.]+ ?[*×·]? ?[a-z]{4,})+$",
    lambda terms: re.sub(r"([-+]?) ?([\d.]+)\W*(\w+)", r"\3: \1\2,", terms[0]),
)
_PLUS_MINUS = Rewrite("+", r"\+-|\+ - ", "±")
# Said of a vector, its eigenvalue is a step on the way to it.
_ITS_EIGENVALUE = Rewrite(
    "λ lambda value",
    r"(?s)^(.*?)(?:(?:for|corresponding to|when|with) (?:the )?)?(?:eigen ?value |(?:λ|\blambda) ?"
    r"(?:_?\(?\d\)?)? ?= ?)(-?\d{1,9}(?:\.\d{1,20})?)(?![\d/])",
    r"λ = \2 ⇒ \1",
)
_ANY_MULTIPLE = Rewrite(
    "any ≠ !=",
    r"\bor any (?:non.?zero |scalar )*multiple(?: of it)?|\bany (?:non.?zero |scalar )*multiple of"
    r"|(?:where |for )?\b[ktc] ?(?:≠|!=) ?0",
)
_OWN = {
    Kind.POLYNOMIAL: (
        Rewrite("o", r"(?<==) ?o$", "0"),
        Rewrite(".", r"(?<=[^\W\d])\.(?=[^\W\d])|(?<=\))\.(?=\()", "×"),
    ),
    Kind.SHARE: (Rewrite(":", r"^(\d+) ?: ?(\d+)$", r"\1/\2"), _TIMES),
    Kind.VECTOR: (
        Rewrite("%", "%"),  # the unit of a column
        Rewrite("mean", r"(?<=\d) (?=[xyz] mean)", ", "),
        Rewrite("(x (y (z", r"(?:(?<=[a-z]{3})|(?<=\d ))\(([xyz])\)", r" of \1"),
        _TIMES,
    ),
    Kind.VALUES: (
        Rewrite("i j", r"(?<=\d)[ij]\b", "√(-1)"),
        Rewrite("> ≥", r"(?<=\d) ?[>≥] ?(?=\w{1,7} ?=)", ","),
        Rewrite(
            "{",
            r"^\{(?:[^:{},]{1,40}: ?[1-9](?:, ?|\}$))+$",
            lambda counted: re.sub(": ?(.)", r"(x\1)", counted[0]),
        ),
        Rewrite(
            "{ (x (× am mult ice times repeat ble ple बार",
            r"\([x×] ?[1-9]\)|(?:algebraic )?\b(?:multiplicity|mult\.?|a\.?m\.?) ?(?:of |[=:] ?)?"
            r"(?:[1-9]|two|three)\b"
            r"|\b(?:repeated |occurs )?(?:twice|thrice|(?:[23]|two|three) times\b(?! ?[\d(√]))"
            r"|\b(?:repeated|double|triple)(?: roots?)?\b(?! ?\d)|(?:दो|तीन) बार",
            _repeats,
        ),
        _TIMES,
        _PLUS_MINUS,
    ),
    Kind.EIGENVECTOR: (_ITS_EIGENVALUE, _ANY_MULTIPLE, _WEIGHTED, _TIMES_NOT_AXIS, _PLUS_MINUS),
    Kind.COMPONENT: (_ITS_EIGENVALUE, _WEIGHTED, _TIMES_NOT_AXIS, _PLUS_MINUS),
    Kind.SCORES: (
        Rewrite("\n(", r"(?m)^\([-\d., ]+\) ?(?:->|=>|⇒|:)"),  # each point before its score
        _TIMES,
        _PLUS_MINUS,
    ),
}
BY_KIND = {kind: (*_SIGNS, *_OWN.get(kind, (_TIMES, _PLUS_MINUS))) for kind in Kind}
